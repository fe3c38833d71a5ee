"""When an operator's file and forecast are due, in its local time."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from dockcast.day_ranges import DayRange
from dockcast.settings.forecast import Closure
from dockcast.settings.operator import OperatorSettings
from dockcast.trips.landing.ledger import Delivery

_FORECAST_EVERY = timedelta(hours=1)
_QUIET_DAY_ROWS = 100
_MOST_QUIET_DAYS = 3


def late_file(
    now: datetime,
    settings: OperatorSettings,
    lag_days: int,
    last_good_day: date | None,
    deliveries: Sequence[Delivery],
    closure: Closure | None = None,
) -> str | None:
    due = datetime.combine(now.date(), settings.file_due, now.tzinfo)
    if now < due:
        due -= timedelta(days=1)
    expected = due.date() - timedelta(days=1 + lag_days)
    if not settings.daily_files or (last_good_day and last_good_day >= expected):
        return None
    if closure and closure.holds(expected):
        return None
    # A snowed-in system sends a file with next to no trips, which covers nothing. So does a broken
    # export, so this excuses only a few days.
    is_quiet_day = any(
        d.state == "served"
        and d.gated
        and d.gated.parts
        and d.gated.rows_read < _QUIET_DAY_ROWS
        and d.days.last >= expected
        and d.landed_at > due - timedelta(hours=12)
        and max(d.gated.covered_days, default=expected) >= expected
        for d in deliveries
    )
    if is_quiet_day:
        first_filed = min(delivery.days.first for delivery in deliveries)
        since = last_good_day + timedelta(days=1) if last_good_day else first_filed
        open_days = [
            d for d in DayRange(since, expected).days() if not (closure and closure.holds(d))
        ]
        if len(open_days) <= _MOST_QUIET_DAYS:
            return None
        return (
            f"files arrive, but hold no whole day of trips since {since}. If the system is closed, "
            "declare that in [forecast.closed]"
        )
    have = f"the last good day is {last_good_day}" if last_good_day else "no day has arrived yet"
    return f"the trips of {expected} were due at {due:%H:%M} on {due:%Y-%m-%d}; {have}"


def missed_forecast(
    now: datetime, settings: OperatorSettings, issued_at: datetime | None
) -> str | None:
    lead = timedelta(minutes=settings.forecast_lead_minutes)
    for day in (now.date(), now.date() + timedelta(days=1)):
        for rush in (rush for rush in settings.rushes if rush.starts_on(day)):
            start = datetime.combine(day, rush.start, now.tzinfo)
            due = start - lead
            if due <= now < start and (issued_at is None or issued_at < due - _FORECAST_EVERY):
                return f"the forecast for the {start:%H:%M} rush was due at {due:%H:%M}"
    if issued_at and now - issued_at > 2 * _FORECAST_EVERY:
        return f"no forecast since {issued_at.astimezone(now.tzinfo):%Y-%m-%d %H:%M}"
    return None
