"""Guesses each column's field from its values, its name and the packaged mappings."""

import re
from collections import Counter, defaultdict

import polars as pl

from dockcast.mappings.catalog import packaged_mappings
from dockcast.mappings.layout import ENDS, column_key

_END_WORDS = {
    "start": "start|begin|from|orig|depart|checkout|pickup|unlock|rent|hire|retiro|inicio|abfahrt",
    "end": "(?<![gkv])end|stop|finish|^to|dest|arri[bv]|return|checkin|drop|lock|^fin|ziel|ankunft",
}
_PART_WORDS = {
    "lat": "lat(itude?)?$|^lat|breite",
    "lon": "(lon|lng|long|longitude?)$|^(lon|lng)",
    "station_id": "(id|number|no|nr|code|key)$|^id",
    "station_name": "name|nom|station|estaci|kiosk|hub|place|terminal|stop$|location"
    "|^(from|to|start|end|origin|destination|origen|destino)$",
    "dock": "dock|rack|stand",
}
_OTHER_WORDS = {
    "duration": "dur|dauer|minutes|seconds|secs|mins",
    "distance": "dist|miles|metres|meters|km$",
    "bike_type": "(bike|vehicle|rideable|cycle).*(type|model)",
    "rider_type": "(user|rider|member|customer|account|pass).*type|member",
    "bike_id": "^(bike|bicycle|vehicle|cycle|velo)(id|number|no|nr|code)?$",
    "trip_id": "^(trip|ride|rent|rental|journey|booking|order|hire)?(id|number|no|nr|ref)$",
    "fare": "fare|price|cost",
}
_DATE = r"(\d+[-/.]\d+[-/.]\d+|\d+[- ][A-Za-z]{3,9}[- ,]+\d+|[A-Za-z]{3,9} \d+, \d+)"
_SPELLINGS = {
    "clock": r"^(1899-\S+ )?\d\d?:\d\d[\d:.]*\s*([AaPp][Mm]|\+00)?$",
    "date": rf"^{_DATE}( 00:00:00)?$",
    "moment": rf"{_DATE}.*\d:\d\d|^1[2-9]\d{{8}}(\d{{3}})?([.,]\d+)?$|^20\d{{12}}$",
    "point": r"\d\.\d{3,}[^\d.]+\d+\.\d{3}",
    "number": r"^-?[\d.,]+$",
}


def share_matching(values: pl.Series, pattern: str) -> float:
    return int(values.str.contains(pattern).sum()) / max(values.count(), 1)


def guess_fields(sample: pl.DataFrame) -> dict[str, str | None]:
    known = _known_columns()
    kinds = {values.name: kind_of(values) for values in sample}
    fields: dict[str, str | None] = dict.fromkeys(sample.columns)

    def assign(column: str, field: str | None) -> None:
        if field and not fields[column] and field not in fields.values():
            fields[column] = field

    # Whole timestamps first, so that they win over the same moment split in two columns.
    for column in sorted(sample.columns, key=lambda column: kinds[column] != "moment"):
        assign(column, _checked_against_values(known.get(column_key(column)), kinds[column]))
    for column in sample.columns:
        assign(column, _checked_against_values(_field_by_name(column_key(column)), kinds[column]))
    for end in ENDS:  # With no word to go by, a trip's start is written before its end.
        for column in sample.columns:
            assign(column, f"{end}_time" if kinds[column] == "moment" else None)
    return _consistent(fields, kinds)


def _known_columns() -> dict[str, str]:
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for mapping in packaged_mappings():
        for layout in mapping.layouts:
            for column, field in layout.columns.items():
                # Short names such as `rent` or `number` mean other things in other cities.
                if field and len(column_key(column).encode()) > 6:
                    votes[column_key(column)][field] += 1
    return {key: fields.most_common(1)[0][0] for key, fields in votes.items()}


def kind_of(values: pl.Series) -> str:
    kinds = (kind for kind, pattern in _SPELLINGS.items() if share_matching(values, pattern) > 0.8)
    return next(kinds, "text")


def _field_by_name(key: str) -> str | None:
    if other := next((field for field, words in _OTHER_WORDS.items() if re.search(words, key)), ""):
        return other
    # "Rental end" is an end, though "rent" is a start's word, and "unlock" is no "lock".
    hits = {end: re.findall(words, key) for end, words in _END_WORDS.items()}
    is_start = set(hits["start"]) - {"rent", "hire"} or (hits["start"] and not hits["end"])
    if not is_start and not hits["end"]:
        return None
    parts = (part for part, words in _PART_WORDS.items() if re.search(words, key))
    return f"{'start' if is_start else 'end'}_{next(parts, 'other')}"


def _checked_against_values(field: str | None, kind: str) -> str | None:
    """The field as the values allow it: a `Start date` that holds 08:15 is the start_time."""
    end, _, part = (field or "").partition("_")
    if end not in ENDS:
        return None if kind == "date" or (kind == "moment" and field != "trip_id") else field
    if kind in ("moment", "clock", "date"):
        return f"{end}_{'date' if kind == 'date' else 'time'}"
    # A numbered dock is a slot within a station.
    if (part in ("other", "time", "date") and kind != "point") or (
        part == "dock" and kind == "number"
    ):
        return None
    if kind == "point":
        return f"{end}_point"
    if part in ("station_id_and_name", "station_name_and_id", "dock", "point"):
        part = "station_name"
    if part == "station_name" and kind == "number":
        part = "station_id"
    return None if part in ("lat", "lon") and kind != "number" else f"{end}_{part}"


def _consistent(fields: dict[str, str | None], kinds: dict[str, str]) -> dict[str, str | None]:
    column_of = {field: column for column, field in fields.items()}
    for end in ENDS:
        if f"{end}_date" in column_of and kinds.get(column_of.get(f"{end}_time", "")) != "clock":
            fields[column_of[f"{end}_date"]] = None
        if (
            f"{end}_date" not in column_of
            and kinds.get(column_of.get(f"{end}_time", "")) == "clock"
        ):
            fields[column_of[f"{end}_time"]] = None
        place = [column_of[field] for field in (f"{end}_lat", f"{end}_lon") if field in column_of]
        if len(place) == 1:
            fields[place[0]] = None
    return fields
