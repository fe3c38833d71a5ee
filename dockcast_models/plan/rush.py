"""Which rush comes next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from dockcast.errors import DockcastError
from dockcast.settings.operator import Rush


@dataclass(frozen=True, order=True)
class Period:
    """From `start` up to `end`, in UTC, where arithmetic is right across a clock change."""

    start: datetime
    end: datetime


def rush_on(day: date, rush: Rush, zone: ZoneInfo) -> Period:
    last_day = day if rush.end > rush.start else day + timedelta(days=1)
    return Period(
        datetime.combine(day, rush.start, zone).astimezone(UTC),
        datetime.combine(last_day, rush.end, zone).astimezone(UTC),
    )


def next_rush(rushes: Sequence[Rush], zone: ZoneInfo, at: datetime) -> Period:
    """The first rush that has not begun before `at`."""
    if not rushes:
        raise DockcastError("There is no rush to plan for. Set `rushes` in dockcast.toml.")
    today = at.astimezone(zone).date()
    periods = (rush_on(day, rush, zone) for day in (today, today + timedelta(1)) for rush in rushes)
    return min(period for period in periods if period.start >= at.astimezone(UTC))
