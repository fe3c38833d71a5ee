"""The fast path for the commonest times: ISO 8601, all of one width, read as columns of digits."""

import re

import numpy as np
import polars as pl
from numpy.typing import NDArray

_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d(?:\.(\d{1,6}))?(Z|[+-]\d\d:\d\d)?", re.ASCII)
_FIRST_YEAR, _YEARS = 1900, 200
_MONTH_STARTS = (
    (np.datetime64(f"{_FIRST_YEAR}-01") + np.arange(12 * _YEARS + 1))
    .astype("M8[D]")
    .astype(np.int64)
)
_MONTH_LENGTHS = np.diff(_MONTH_STARTS)


def read_like(example: str, texts: pl.Series) -> pl.Series | None:
    """Microseconds shown by the times spelled like `example`, suffix and all. The rest are null."""
    if not (found := _ISO.fullmatch(example)):
        return None
    width, decimals = len(example), len(found[1] or "")
    fitting = pl.when(texts.str.len_bytes() == width).then(texts).otherwise(pl.lit("?" * width))
    codes = pl.select(fitting.cast(pl.Binary).bin.reinterpret(dtype=pl.Array(pl.UInt8, width)))
    # Less the template, a digit is its value and any other character must be zero.
    is_digit = np.array([c.isdigit() and at < 20 + decimals for at, c in enumerate(example)])
    template = np.where(is_digit, ord("0"), list(example.encode())).astype(np.uint8)
    digits = np.ascontiguousarray(codes.to_series().to_numpy().T) - template[:, None]
    is_sound = (digits <= (9 * is_digit).astype(np.uint8)[:, None]).all(axis=0)

    def number(start: int, length: int) -> NDArray[np.int32]:
        value: NDArray[np.int32] = digits[start].astype(np.int32)
        for row in digits[start + 1 : start + length]:
            value *= 10
            value += row
        return value

    year, month, day = number(0, 4) - _FIRST_YEAR, number(5, 2) - 1, number(8, 2) - 1
    hour, minute, second = number(11, 2), number(14, 2), number(17, 2)
    months = 12 * year + month
    is_sound &= (year >= 0) & (year < _YEARS) & (month >= 0) & (month < 12)
    is_sound &= (day >= 0) & (day < _MONTH_LENGTHS.take(months, mode="clip"))
    is_sound &= (hour < 24) & (minute < 60) & (second < 60)
    shown = _MONTH_STARTS.take(months, mode="clip") * 86_400
    shown += ((day * 24 + hour) * 60 + minute) * 60 + second
    shown *= 10**6
    if decimals:
        shown += number(20, decimals) * 10 ** (6 - decimals)
    return pl.Series(shown).scatter(np.flatnonzero(~is_sound), None)
