"""The fast path for the commonest times: ISO 8601, all of one width, through Polars' parser."""

import re

import polars as pl

_ISO = re.compile(
    r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d(?:\.(\d{1,6}))?(Z|[+-]\d\d:\d\d)?", re.ASCII
)
_UP_TO_SECONDS = len("2024-06-14 08:00:00")


def read_like(example: str, texts: pl.Series) -> pl.Series | None:
    """The wall time, in microseconds, of each text spelled like `example`. The rest are null."""
    if not (found := _ISO.fullmatch(example)):
        return None
    separator, fraction, offset = found.groups()
    text = pl.col("text")
    is_alike = text.str.len_bytes() == len(example)
    # Polars is four times slower on a format with a fraction, so that is read apart.
    micros = (
        text.str.head(_UP_TO_SECONDS)
        .str.to_datetime(f"%Y-%m-%d{separator}%H:%M:%S", time_unit="us", strict=False, cache=False)
        .to_physical()
    )
    if fraction:
        is_alike &= text.str.slice(_UP_TO_SECONDS, 1) == "."
        digits = text.str.slice(_UP_TO_SECONDS + 1, len(fraction)).cast(pl.UInt32, strict=False)
        micros += digits * 10 ** (6 - len(fraction))
    if offset:
        is_alike &= text.str.ends_with(offset)
    times = texts.to_frame("text").select(pl.when(is_alike).then(micros)).to_series()
    # Polars also takes " 024" and "-024" for years, which all lie long before 1970.
    return times.set((times < 0).fill_null(False), None)
