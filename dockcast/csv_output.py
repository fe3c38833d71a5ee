"""CSV that a spreadsheet opens safely."""

from typing import IO

import polars as pl


def write_csv(table: pl.DataFrame, target: IO[bytes], *, header: bool = True) -> None:
    """Write times as ISO 8601 with an offset, and keep text from running as a formula."""
    text = pl.col(pl.String)
    is_formula = text.str.contains(r"^[=+\-@\t\r]") & ~text.str.contains(r"^-[0-9.]+$")
    content = table.with_columns(
        pl.when(is_formula).then(text.str.replace("^", "'")).otherwise(text).name.keep()
    ).write_csv(include_header=header, datetime_format="%Y-%m-%dT%H:%M:%S%.f%:z")
    # Written by Python, whose error for a closed pipe, as after `| head`, the CLI knows.
    target.write(content.encode())
