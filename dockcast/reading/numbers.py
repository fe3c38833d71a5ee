"""Durations, distances, coordinates and money, as different countries and programs spell them."""

import re
from decimal import Decimal

import polars as pl

from dockcast.reading.distinct import Distinct, patched

_NUMBER = r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
_GROUPED = r"^-?[1-9]\d{0,2}[.,]\d{3}$"
_ACCOUNTING_NEGATIVE = r"^\(([\d.,]+)\)$|^([\d.,]+)-$"
_CLOCK = (
    r"^(?P<sign>-)?(?:(?P<d>\d+) days?,? \+?|(?P<day>1899-12-3\d|1900-\d\d-\d\d) )?"
    r"(?P<h>\d+):(?P<m>[0-5]?\d):(?P<s>[0-5]?\d(?:[.,]\d+)?)$"
)
_WORDS = "^(?P<sign>-)?" + "".join(
    rf"(?:(?P<{u}>[\d.]+) ?{u}(?:[a-rt-z][a-z]*\.?)? ?)?" for u in "dhms"
)
_FARE = re.compile(r"(-?)[^\d-]{0,4}(-?)(\d{0,12})(?:[.,](\d{1,4})\d*)?[^\d]{0,4}")


def read_numbers(cells: pl.Series, comma_groups: bool = False) -> pl.Series:
    """With `comma_groups`, "1,126" means 1126. Otherwise it means 1.126."""
    numbers = cells.cast(pl.Float64, strict=False)
    if 2 * numbers.count() < cells.count() and not comma_groups:
        numbers = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    if numbers.null_count() > cells.null_count():
        failed = numbers.is_null() & cells.is_not_null()
        numbers = patched(numbers, failed, _respelled(cells.filter(failed), comma_groups))
    is_finite = numbers.is_finite()
    return numbers if is_finite.all() else numbers.set(~is_finite, None)


def _respelled(texts: pl.Series, comma_groups: bool) -> pl.Series:
    text = pl.col("text")
    groups = r"^-?[1-9]\d{0,2}(,\d{3})" + ("+" if comma_groups else "{2,}") + r"$|,\d{3}\."
    plain = (
        pl.when(text.str.contains(groups))
        .then(text.str.replace_all(",", "", literal=True))
        .when(text.str.contains(r"^-?\d{1,3}(\.\d{3})+(,\d+)?$") & ~text.str.contains(_GROUPED))
        .then(text.str.replace_all(".", "", literal=True))
        .otherwise(text)
    )
    tidy = texts.str.normalize("NFKC").str.replace_many([" ", "\t", "\u2212"], ["", "", "-"])
    tidy = tidy.str.replace(_ACCOUNTING_NEGATIVE, "-${1}${2}")
    number = plain.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    return tidy.to_frame("text").select(number).to_series()


def read_distances(cells: pl.Series, unit_m: float) -> pl.Series:
    """Metres. No odometer counts millimetres, so "1.313" means 1313."""
    if unit_m == 1 and cells.dtype == pl.String:
        is_grouped = cells.str.contains(_GROUPED).fill_null(False)
        cells = patched(cells, is_grouped, cells.filter(is_grouped).str.replace("[.,]", ""))
    return read_numbers(cells) * unit_m


def read_durations(
    cells: pl.Series, unit_s: float, elapsed_s: pl.Series, tolerance_s: int
) -> pl.Series:
    """Seconds. The trip's own times decide whether "1.126" means 1.126 or 1126."""
    seconds = read_numbers(cells, comma_groups=True) * unit_s
    if cells.dtype != pl.String:
        return seconds
    is_ambiguous = cells.str.contains(_GROUPED) & elapsed_s.is_not_null()
    if is_ambiguous.any():
        small = read_numbers(cells.filter(is_ambiguous)) * unit_s
        large, elapsed = (small * 1000).round(6), elapsed_s.filter(is_ambiguous).abs()
        chosen = seconds.filter(is_ambiguous)
        for reading in (small, large):
            chosen = reading.zip_with((reading.abs() - elapsed).abs() <= tolerance_s, chosen)
        seconds = patched(seconds, is_ambiguous, chosen)
    for pattern in (_CLOCK, _WORDS + "$"):
        if (failed := seconds.is_null() & cells.is_not_null()).any():
            seconds = patched(seconds, failed, _spelled_out(cells.filter(failed), pattern))
    return seconds


def _spelled_out(texts: pl.Series, pattern: str) -> pl.Series:
    parts = texts.str.strip_chars().str.extract_groups(pattern).struct.unnest()
    amounts = [
        pl.col(unit).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False) * seconds
        for unit, seconds in {"d": 86_400, "h": 3600, "m": 60, "s": 1}.items()
    ]
    if "day" in parts.columns:  # A workbook holds a duration as a time on the first days of 1900.
        day = pl.col("day").str.to_date("%Y-%m-%d", strict=False) - pl.date(1899, 12, 31)
        amounts.append(day.dt.total_seconds().clip(lower_bound=0))
    sign = pl.when(pl.col("sign").is_null()).then(1).otherwise(-1)
    total = pl.when(pl.coalesce(amounts).is_not_null()).then(pl.sum_horizontal(amounts) * sign)
    return parts.select(total).to_series()


def read_points(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Latitude and longitude from `lat,lon`, WKT, GeoJSON or an object that names them."""
    pair = rf"(?P<a>{_NUMBER})[^\d-]+(?P<b>{_NUMBER})"
    first, second = (
        column.cast(pl.Float64) for column in texts.str.extract_groups(pair).struct.unnest()
    )
    is_lon_first = texts.str.contains(r"(?i)point|coordinates|(lon|lng).*lat").fill_null(False)
    return second.zip_with(is_lon_first, first), first.zip_with(is_lon_first, second)


def on_earth(lat: pl.Series, lon: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Null both where either is missing or out of range, or where they are 0,0."""
    is_place = ((lat.abs() <= 90) & (lon.abs() <= 180) & ((lat != 0) | (lon != 0))).fill_null(False)
    return (lat, lon) if is_place.all() else (lat.set(~is_place, None), lon.set(~is_place, None))


def read_fares(texts: pl.Series) -> pl.Series:
    return Distinct(texts).map(_fare, pl.Decimal(18, 4))


def _fare(text: str) -> Decimal | None:
    ungrouped = re.sub(r"(?<=\d)[,. \xa0](?=\d{3}[.,])", "", text.strip())
    found = _FARE.fullmatch(re.sub(r"^([^\d.,]*)([.,]\d)", r"\g<1>0\2", ungrouped))
    if not found or not found[3]:
        return None
    sign = "-" if found[1] or found[2] or text.strip().startswith("(") else ""
    return Decimal(f"{sign}{found[3]}.{found[4] or 0}")
