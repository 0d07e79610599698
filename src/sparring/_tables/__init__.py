"""Reads tables as people save them (CSV, TSV, JSON Lines), and writes CSV that is safe to open."""

from .read import Row, mentions, read_table
from .write import table_text, write_table

__all__ = ["Row", "mentions", "read_table", "table_text", "write_table"]
