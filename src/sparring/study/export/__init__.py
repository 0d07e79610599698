"""A study's data as tidy tables with a codebook, a play log and replays."""

from .files import export_study, zipped_export

__all__ = ["export_study", "zipped_export"]
