"""Saves the rows whose broken bytes leave no doubt about the departure."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

import polars as pl

from dockcast.mappings.model import Mapping
from dockcast.reading.distinct import Distinct
from dockcast.reading.stations import name_beside_id
from dockcast.reading.text import BROKEN, NOT_TEXT

_SHOWN_AS = "\N{REPLACEMENT CHARACTER}"
# The fields that a row can do without.
_DISPENSABLE = re.compile("end_station_.*|(.*_)?(lat|lon|point|type)|distance|fare|capacity")
# What damage may have replaced, inside a name and at its end. A name cut inside a character may
# have lost more after it.
_POSSIBLE = (".{0,2}", r"(.|[^\x00-\x7f].*)?")
# Digits and capitals tell stations apart, as in `W 52 St` and `Gate B`, so are never filled in.
_SAFE = (r"([a-z]|[^\x00-\x7f]{1,2})?", r"([a-z]|[^\x00-\x7f].*)?")


def mended(blocks: Iterable[pl.DataFrame], mapping: Mapping) -> Iterator[pl.DataFrame]:
    """Each block has `line`, `malformed` and fields. A row that is not saved loses its fields."""
    earlier_names: list[pl.Series] = []
    for block in blocks:
        names = [column for column in block if "name" in column.name]
        if (block["malformed"] == NOT_TEXT).any():
            # A table's last block may be a single row, so the one before it lends its names.
            known = _KnownNames(names + earlier_names, mapping)
            block = _without_damage(block.with_columns(known.mend(one, block) for one in names))
        yield block
        earlier_names = names


def _without_damage(fields: pl.DataFrame) -> pl.DataFrame:
    is_damaged = pl.col("malformed").eq_missing(NOT_TEXT)
    cells = [field for field in fields.columns if field not in ("line", "malformed")]
    is_broken = {field: pl.col(field).str.contains(BROKEN, literal=True) for field in cells}
    is_fatal = [is_broken[field] for field in cells if not _DISPENSABLE.fullmatch(field)]
    was_not_split = pl.all_horizontal(pl.col(cells).is_null())
    is_lost = is_damaged & pl.any_horizontal(was_not_split, *is_fatal).fill_null(False)
    return fields.with_columns(
        *(pl.when(~is_lost & ~is_broken[field]).then(field) for field in cells),
        pl.when(is_lost | ~is_damaged).then("malformed"),
    )


class _KnownNames:
    """The sound names of nearby rows, and those that the mapping lists."""

    def __init__(self, columns: list[pl.Series], mapping: Mapping) -> None:
        self._selectors = (mapping.non_public, mapping.away)
        listed = [name for selector in self._selectors for name in selector.named]
        seen = [
            _name_in(column.name, text)
            for column in columns
            for text in column.drop_nulls().unique().sort()
        ]
        self._sound = {
            name.strip().casefold(): name.strip()
            for name in listed + seen
            if name and BROKEN not in name
        }

    def mend(self, names: pl.Series, block: pl.DataFrame) -> pl.Series:
        """A cell stays broken if it would otherwise invent a station or be taken for another."""
        id_field = names.name.removesuffix("name").removesuffix("station_") + "station_id"
        has_id = "_and_" in names.name or id_field in block.columns
        return Distinct(names).map(partial(self._mended, names.name, has_id)).alias(names.name)

    def _mended(self, field: str, has_id: bool, text: str) -> str:
        if BROKEN not in text or not (name := _name_in(field, text)):
            return text
        pieces = re.split(f"{BROKEN}+", name.strip())
        left = _SHOWN_AS.join(filter(None, pieces))
        possible = list(filter(_fitting(pieces, *_POSSIBLE).fullmatch, self._sound.values()))
        if left and len(possible) == 1 and _fitting(pieces, *_SAFE).fullmatch(possible[0]):
            return text.replace(name, possible[0])
        is_only_cut = pieces == [left, ""] and left and left.casefold() not in self._sound
        is_listed = any(selector.includes(left) for selector in self._selectors)
        return text.replace(name, left) if has_id or is_only_cut or is_listed else text


def _name_in(field: str, text: str) -> str | None:
    return name_beside_id(field, text) if "_and_" in field else text


def _fitting(pieces: list[str], inner_gap: str, last_gap: str) -> re.Pattern[str]:
    """Matches the names that have these pieces, in any case."""
    *first, last = (f"(?i:{re.escape(piece)})" for piece in pieces)
    return re.compile(inner_gap.join(first) + (inner_gap + last if pieces[-1] else last_gap))
