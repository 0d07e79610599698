"""The `sparring` command: parse, call, print."""

from .app import main

__all__ = ["main"]
