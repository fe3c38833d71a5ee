"""How old an operator's supply is, and why, without starting or importing anything heavy."""

from datetime import datetime

from dockcast.lake.store import Lake

# Counts older than the first limit are marked late. Past the second they are not shown.
LATE_AFTER_S = 60
UNKNOWN_AFTER_S = 300
# The job writes the time of its newest observation to the lake at most this often.
NOTE_EVERY_S = 5


def supply_age_s(lake: Lake, operator: str, now: datetime) -> float | None:
    """Seconds since the newest observation served, at most `NOTE_EVERY_S` too high."""
    observed_at = newest_observation(lake, operator)
    return None if observed_at is None else max(now.timestamp() - observed_at, 0.0)


def newest_observation(lake: Lake, operator: str) -> float | None:
    noted = lake.read(f"supply/{operator}/observed-at.v1")
    return float(noted) if noted else None


def note_observation(lake: Lake, operator: str, observed_at: float) -> None:
    lake.write(f"supply/{operator}/observed-at.v1", str(observed_at).encode())


def feed_problem(lake: Lake, operator: str) -> str | None:
    """Why the last poll of the operator's feed failed, if it did."""
    return (lake.read(f"supply/{operator}/feed-problem.v1") or b"").decode() or None


def note_feed_problem(lake: Lake, operator: str, problem: str | None) -> None:
    if problem != feed_problem(lake, operator):
        lake.write(f"supply/{operator}/feed-problem.v1", (problem or "").encode())
