"""When the next rush or shift is."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from dockcast.errors import DockcastError
from dockcast.settings.weekly import Rush, WeeklyHours

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


@dataclass(frozen=True, order=True)
class Period:
    """From `start` up to `end`, in UTC, where arithmetic is right across a clock change."""

    start: datetime
    end: datetime


def local_time(moment: datetime, zone: ZoneInfo) -> datetime:
    """To the second, with a fixed offset: times in one zone would compare by the clock alone."""
    local = moment.astimezone(zone).replace(microsecond=0)
    return local.replace(tzinfo=timezone(local.utcoffset() or timedelta()))


def periods_around(weekly: Sequence[WeeklyHours], zone: ZoneInfo, at: datetime) -> list[Period]:
    """Every occurrence that starts from the day before `at` to a week after it, in order."""
    today = at.astimezone(zone).date()
    return sorted(
        Period(
            datetime.combine(day, hours.start, zone).astimezone(UTC),
            datetime.combine(day + DAY * (hours.end <= hours.start), hours.end, zone).astimezone(
                UTC
            ),
        )
        for day in (today + DAY * ahead for ahead in range(-1, 8))
        for hours in weekly
        if hours.starts_on(day)
    )


def next_rush(rushes: Sequence[Rush], zone: ZoneInfo, at: datetime) -> Period:
    """The first rush that has not begun before `at`."""
    if not rushes:
        raise DockcastError("There is no rush to plan for. Set `rushes` in dockcast.toml.")
    return next(rush for rush in periods_around(rushes, zone, at) if rush.start >= at)
