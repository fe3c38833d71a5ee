"""CSV that a spreadsheet opens safely."""

from typing import IO

import polars as pl

from dockcast.times import local_text


def write_csv(
    table: pl.DataFrame, target: IO[bytes], timezone: str = "UTC", *, header: bool = True
) -> None:
    """Write times as ISO 8601 in `timezone`, and keep text from running as a formula."""
    text = pl.col(pl.String)
    is_formula = text.str.contains(r"^[=+\-@\t\r]") & ~text.str.contains(r"^-[0-9.]+$")
    content = table.with_columns(
        pl.when(is_formula).then(text.str.replace("^", "'")).otherwise(text).name.keep(),
        local_text(pl.col(pl.Datetime), timezone),
    ).write_csv(include_header=header)
    # Written by Python, whose error for a closed pipe, as after `| head`, the CLI knows.
    target.write(content.encode())
