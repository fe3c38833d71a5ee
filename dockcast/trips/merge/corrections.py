"""Which of the current files' trips still stand, and which days a change of files touches."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from dockcast.trips.manifest import CurrentFile

_WHOLE_DAY = datetime.min.replace(tzinfo=UTC)


class Standing(NamedTuple):
    file: CurrentFile
    # By filed day: the moment from which a later file of the same name replaces this one's trips.
    replaced: dict[date, datetime]


# By local start day, the files whose trips can count there.
Sources = dict[date, list[Standing]]


def sources_by_day(files: Iterable[CurrentFile]) -> Sources:
    sources: Sources = defaultdict(list)
    later_files: dict[str, dict[date, datetime]] = defaultdict(dict)
    for file in sorted(files, key=lambda file: -file.number):
        gated, later = file.gated, later_files[file.name]
        covered = set(gated.covered_days)
        # A file cut at UTC midnight spills into the next day. The next file, of the same name,
        # begins after that spill, and does not replace it.
        replaced = {
            day: _WHOLE_DAY if day in covered else later[day]
            for day in gated.rows_by_filed_day
            if day in later
        }
        for day in gated.start_days:
            filed = [near for near in _may_be_filed_on(day) if near in gated.rows_by_filed_day]
            if not filed or any(replaced.get(near) != _WHOLE_DAY for near in filed):
                sources[day].append(Standing(file, replaced))
        if begins := gated.first_filed_at:
            later.update({day: min(begins, later.get(day, begins)) for day in covered})
    return dict(sources)


def changed_days(before: Sources, after: Sources) -> set[date]:
    """Days whose trips may differ. Copies of a trip can straddle midnight, so neighbours count."""
    days = before.keys() | after.keys()
    changed = {day for day in days if _inputs(before, day) != _inputs(after, day)}
    return with_neighbours(changed) & days


def with_neighbours(days: Iterable[date]) -> set[date]:
    return {day + timedelta(days=step) for day in days for step in (-1, 0, 1)}


def _inputs(sources: Sources, day: date) -> list[object]:
    return [
        (file.gated.folder, replaced and [replaced.get(near) for near in _may_be_filed_on(day)])
        for file, replaced in sources.get(day, [])
    ]


def _may_be_filed_on(start_day: date) -> list[date]:
    return [start_day + timedelta(days=step) for step in range(3)]
