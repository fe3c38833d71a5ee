"""Undoes a spreadsheet's swap of day and month.

A spreadsheet that expects the other order converts the dates up to the 12th, wrongly, and leaves
the later ones as text.
"""

import polars as pl

_CONVERTED = r"^(\d{4})-(\d\d)-(\d\d)"
_LEFT_AS_TEXT = r"^\d\d?[-/.]\d\d?[-/.]"
_MONTHS = 12


def is_half_swapped(times: pl.Series) -> bool:
    """A workbook's other sheets, and a corrected copy, are sound and must stay as they are."""
    texts = times.cast(pl.String)
    converted_days = texts.str.extract(_CONVERTED, 3).cast(pl.Int8)
    return texts.str.contains(_LEFT_AS_TEXT).any() and not (converted_days > _MONTHS).any()


def swapped_back(times: pl.Series) -> pl.Series:
    return times.cast(pl.String).str.replace(_CONVERTED, "${1}-${3}-${2}")
