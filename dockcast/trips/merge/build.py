"""Makes gated deliveries current.

The work is done without a lock, against the manifest as it was. The operator's lock covers only
the swap and the online write; a run that lost the race splices its days into the winner's result.
"""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from zoneinfo import ZoneInfo

from dockcast.lake.store import Lake
from dockcast.mappings.model import Mapping
from dockcast.trips.history import TripHistory
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.manifest import CurrentFile, Manifest, load_manifest, save_manifest
from dockcast.trips.merge.corrections import Sources, changed_days, sources_by_day
from dockcast.trips.merge.counts import MergedDays, merge_days
from dockcast.trips.merge.database import Connect
from dockcast.trips.merge.months import spliced_month
from dockcast.trips.stations.refresh import refresh_stations

# Longer than any reader holds a snapshot.
_KEEP_RETIRED = timedelta(hours=6)


def build(
    connect: Connect,
    lake: Lake,
    mapping: Mapping,
    deliveries: Sequence[Delivery],
    prepare: Callable[[TripHistory], Callable[[], object]] | None = None,
) -> Manifest:
    """Add the fit deliveries to the current files. `prepare` returns the online write."""
    operator, zone = mapping.operator, ZoneInfo(mapping.timezone)
    additions = {
        d.number: CurrentFile(
            number=d.number,
            name=d.name,
            landed_on=d.landed_at.astimezone(zone).date(),
            gated=d.gated,
        )
        for d in deliveries
        if d.gated and d.is_fit
    }
    merger = _Merger(connect, lake, mapping)
    while True:
        base = load_manifest(lake, operator)
        draft = _draft(lake, mapping, base, additions, merger)
        current = draft or base
        # Also with nothing new: an earlier run may have died between its swap and its write.
        write = prepare(TripHistory(lake, current)) if prepare and current.revision else None
        with lake.lock(operator):
            if load_manifest(lake, operator).revision == base.revision:
                if draft:
                    _swap(lake, operator, base, draft)
                if write:
                    write()
                return current
        added = {key for file in additions.values() for key in file.gated.object_keys}
        lake.delete(current.object_keys - base.object_keys - added)


class _Merger:
    """Remembers its last result, which a second attempt can nearly always use again."""

    def __init__(self, connect: Connect, lake: Lake, mapping: Mapping) -> None:
        self._context = connect, lake, mapping
        self._sources: Sources = {}
        self._days: set[date] = set()
        self._merged: MergedDays | None = None

    def merged(self, sources: Sources, days: set[date]) -> MergedDays | None:
        if not days <= self._days or days & changed_days(self._sources, sources):
            self._merged = merge_days(*self._context, sources, days)
            self._sources, self._days = sources, days
        return self._merged


def _draft(
    lake: Lake, mapping: Mapping, base: Manifest, additions: dict[int, CurrentFile], merger: _Merger
) -> Manifest | None:
    if all(base.files.get(number) == file for number, file in additions.items()):
        return None
    draft = base.model_copy(
        update={
            "revision": base.revision + 1,
            "timezone": mapping.timezone,
            "files": base.files | additions,
            "months": dict(base.months),
        }
    )
    sources = sources_by_day(draft.files.values())
    days = changed_days(sources_by_day(base.files.values()), sources)
    fresh = merger.merged(sources, days)
    for first, in_month in groupby(sorted(days), key=lambda day: day.replace(day=1)):
        stored = draft.months.pop(first, None)
        if month := spliced_month(lake, mapping, stored, fresh, list(in_month)):
            draft.months[first] = month
    refresh_stations(lake, mapping, draft, {day.replace(day=1) for day in days})
    return draft


def _swap(lake: Lake, operator: str, base: Manifest, draft: Manifest) -> None:
    now, in_use = datetime.now(UTC), draft.object_keys
    retired = base.retired | dict.fromkeys(base.object_keys, now)
    retired = {key: since for key, since in retired.items() if key not in in_use}
    expired = {key for key, since in retired.items() if now - since > _KEEP_RETIRED}
    draft.retired = {key: since for key, since in retired.items() if key not in expired}
    save_manifest(lake, operator, draft)
    lake.delete(expired)
