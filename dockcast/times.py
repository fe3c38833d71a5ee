"""Times are stored in UTC, and days are an operator's local days."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import polars as pl

UTC_TIME = pl.Datetime("us", "UTC")


def local_midnight(day: date, timezone: str) -> datetime:
    """When the local day begins, in UTC."""
    return datetime.combine(day, time(), ZoneInfo(timezone)).astimezone(UTC)
