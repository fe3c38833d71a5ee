"""Finds a table's header, and the layouts that it could belong to."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from dockcast.errors import UnreadableFileError
from dockcast.mappings.layout import Layout, StationListLayout, column_key
from dockcast.mappings.model import Mapping
from dockcast.reading import limits
from dockcast.reading.table import TopRow
from dockcast.reading.text import BROKEN

_DATE_LIKE = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d{8}")
_TIME_LIKE = re.compile(r"\d:\d\d|\d{10}|^\d{5}[.,]\d")
_NUMBER = re.compile(r"^\d+$")
_MAX_NAMES_LISTED = 40


class UnknownTableError(UnreadableFileError):
    def __init__(self, message: str, may_hold_trips: bool) -> None:
        super().__init__(message)
        self.may_hold_trips = may_hold_trips


@dataclass(frozen=True)
class HeaderMatch:
    """How one row, taken as the header, compares with a layout or station list."""

    shape: Layout | StationListLayout
    top_row: TopRow
    # The position of each field's column.
    positions: dict[str, int]
    extra: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    repeated: tuple[str, ...] = ()

    @property
    def missing_required(self) -> list[str]:
        return [column for column in self.missing if self.shape.columns[column]]

    @property
    def distance(self) -> tuple[int, int]:
        # A point is a latitude and a longitude, so it must not lose to a layout that has both.
        points = sum(field.endswith("point") for field in self.positions)
        return -len(self.positions) - points, len(self.extra) + len(self.missing)

    def fields(self, block: pl.DataFrame) -> pl.DataFrame:
        cells = {field: block[str(position)] for field, position in self.positions.items()}
        return pl.DataFrame({"line": block["line"], "malformed": block["malformed"], **cells})


def closest_matches(top_rows: list[TopRow], mapping: Mapping) -> list[HeaderMatch]:
    """The layouts or station lists that tie for best. Only the rows below can tell them apart."""
    if not top_rows:
        raise UnknownTableError("it is empty. Deliver it again.", may_hold_trips=False)
    shapes: list[Layout | StationListLayout] = [*mapping.layouts, *mapping.station_lists]
    tried = []
    for top_row in top_rows:
        if len(top_row.cells) > limits.COLUMNS and any(top_row.cells[limits.COLUMNS :]):
            raise UnknownTableError(f"it has over the limit of {limits.COLUMNS:,} columns.", True)
        matches = [_match(shape, top_row) for shape in shapes if shape.header]
        tried += matches
        if complete := [match for match in matches if not match.missing_required]:
            best = min(match.distance for match in complete)
            closest = [match for match in complete if match.distance == best]
            _require_unambiguous(closest[0], matches)
            _require_no_trips_above(top_row, top_rows)
            return closest
    headerless = [
        match for shape in shapes if not shape.header and (match := _by_position(shape, top_rows))
    ]
    if not headerless:
        raise _unknown(top_rows, tried, mapping)
    return headerless


def with_repeats_numbered(cells: tuple[str, ...]) -> list[str]:
    """A header's second `Time` is `Time#2`, by which a mapping can tell it from the first."""
    seen: Counter[str] = Counter()
    names = []
    for cell in cells:
        seen[key := column_key(cell)] += 1
        names.append(f"{cell}#{seen[key]}" if key and seen[key] > 1 else cell)
    return names


def _match(shape: Layout | StationListLayout, top_row: TopRow) -> HeaderMatch:
    known = {column_key(column): column for column in shape.columns}
    known |= {column_key(alias): column for alias, column in shape.aliases.items()}
    keys = [
        key if (key := column_key(numbered)) in known else column_key(cell)
        for cell, numbered in zip(top_row.cells, with_repeats_numbered(top_row.cells), strict=True)
    ]
    found = Counter(known[key] for key in keys if key in known)
    return HeaderMatch(
        shape,
        top_row,
        positions={
            field: position
            for position, key in enumerate(keys)
            if key in known and (field := shape.columns[known[key]])
        },
        extra=tuple(
            cell.replace(BROKEN, "?")
            for cell, key in zip(top_row.cells, keys, strict=True)
            if key and key not in known
        ),
        missing=tuple(
            name for key, name in known.items() if key == column_key(name) and name not in found
        ),
        repeated=tuple(name for name, count in found.items() if count > 1 and shape.columns[name]),
    )


def _require_unambiguous(match: HeaderMatch, others: list[HeaderMatch]) -> None:
    if match.repeated:
        raise UnreadableFileError(_describe_mismatch(match))
    # A layout without ids also fits a damaged header that has one, and would rename every station.
    used = set(match.positions.values())
    for other in others:
        ids = {at for field, at in other.positions.items() if field.endswith("_station_id")}
        if ids - used and used < set(other.positions.values()):
            raise UnreadableFileError(_describe_mismatch(other))


def _by_position(shape: Layout | StationListLayout, top_rows: list[TopRow]) -> HeaderMatch | None:
    """A headerless match, if the table begins with values and not with an unknown header."""
    positions: dict[str, int] = {
        field: position for position, field in enumerate(shape.columns.values()) if field
    }
    if isinstance(shape, Layout):
        key_column, spelling = positions.get("start_date", positions["start_time"]), _DATE_LIKE
    else:
        key_column, spelling = positions.get("station_id", 0), _NUMBER
    rows = [top_row for top_row in top_rows if top_row.filled > 1]
    if not rows or not any(map(spelling.search, rows[0].cells)):
        return None
    for row in rows[:5]:
        if len(row.cells) == len(shape.columns) and spelling.search(row.cells[key_column]):
            return HeaderMatch(shape, replace(row, position=rows[0].position), positions)
    return None


def _require_no_trips_above(header: TopRow, top_rows: list[TopRow]) -> None:
    for top_row in top_rows[: top_rows.index(header)]:
        if 2 * top_row.filled > header.filled > 4 and any(map(_TIME_LIKE.search, top_row.cells)):
            raise UnreadableFileError(
                f"line {top_row.position + 1} looks like a trip but is above the header. "
                "Move the header to the top."
            )


def _unknown(
    top_rows: list[TopRow], tried: list[HeaderMatch], mapping: Mapping
) -> UnknownTableError:
    has_times = any(_TIME_LIKE.search(cell) for top_row in top_rows for cell in top_row.cells)
    nearest = min(tried, key=lambda match: match.distance, default=None)
    if nearest and len(nearest.positions) > len(nearest.missing_required):
        is_layout = isinstance(nearest.shape, Layout)
        return UnknownTableError(_describe_mismatch(nearest), has_times or is_layout)
    # A title has fewer cells than the header below it.
    widest = max(top_rows[:10], key=lambda top_row: top_row.filled)
    if "".join(widest.cells).count(BROKEN) > 4:
        return UnknownTableError(
            "it is damaged, or is not text in Unicode or the mapping's `encoding`. "
            "Deliver it again.",
            may_hold_trips=True,
        )
    if has_times and sum(bool(re.search(r"\d{3}|\d:\d", cell)) for cell in widest.cells) > 1:
        # Its cells may be a rider's details, which stay in raw.
        columns = "it has no header, and its columns"
    else:
        columns = f"its columns ({_listed(widest.cells)})"
    return UnknownTableError(
        f"{columns} fit no layout of {mapping.operator}. Check the operator, or add the layout "
        "to its mapping.",
        has_times,
    )


def _describe_mismatch(match: HeaderMatch) -> str:
    missing = _listed(tuple(match.missing_required))
    if match.repeated:
        fix = "Remove the wrong one."
        if missing:
            alias = f"{match.repeated[0]}#2: {match.missing_required[0]}"
            fix = f"If the second stands for a missing column, add an alias such as `{alias}`."
        return f"more than one column is called {_listed(match.repeated)}. {fix}"
    unknown = f" and has the unknown {_listed(match.extra)}" if match.extra else ""
    return (
        f"its header is unknown. Compared with the layout {match.shape.name}, it lacks the columns "
        f"{missing}{unknown}. Add a layout or an alias to the mapping."
    )


def _listed(names: tuple[str, ...]) -> str:
    printable = ("".join(filter(str.isprintable, name[:60])) for name in names[:_MAX_NAMES_LISTED])
    return ", ".join(filter(None, printable)) + (", ..." if len(names) > _MAX_NAMES_LISTED else "")
