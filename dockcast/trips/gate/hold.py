"""Whether a delivery looks too wrong to publish without a person's word."""

from collections.abc import Sequence
from statistics import median

from dockcast.trips.landing.ledger import Delivery, Gated

_LEAST_ROWS = 100
_DELIVERIES_COMPARED = 30


def reason_to_hold(name: str, gated: Gated, earlier: Sequence[Delivery]) -> str | None:
    return _too_corrupt(gated, _recent(earlier)) or _shrinks_too_much(name, gated, earlier)


def size_warning(gated: Gated, earlier: Sequence[Delivery]) -> str | None:
    """Compares rows per covered day, so that daily and monthly files can be mixed."""
    recent = _recent(earlier)
    if not recent or not gated.parts:
        return None
    usual = median(map(_rows_per_day, recent))
    if _rows_per_day(gated) >= usual / 5:
        return None
    return f"{_rows_per_day(gated):,.0f} rows a day, where {usual:,.0f} are usual"


def _recent(earlier: Sequence[Delivery]) -> list[Gated]:
    # Held files are left out, or a lasting fault would become what is usual.
    published = [d.gated for d in earlier if d.gated and d.is_fit and d.gated.rows_read]
    return published[-_DELIVERIES_COMPARED:]


def _rows_per_day(gated: Gated) -> float:
    return gated.rows_read / max(len(gated.covered_days), 1)


def _too_corrupt(gated: Gated, recent: Sequence[Gated]) -> str | None:
    if gated.rows_read < _LEAST_ROWS:
        return None
    share = gated.corrupt_share
    finding = f"{share:.0%} of its {gated.rows_read:,} rows are corrupt"
    if share > 0.5:
        return finding
    if recent:
        usual = median(one.corrupt_share for one in recent)
        if share > 0.05 and share > min(5 * usual, usual + 0.15):
            return f"{finding}, where {usual:.1%} is usual"
    return None


def _shrinks_too_much(name: str, gated: Gated, earlier: Sequence[Delivery]) -> str | None:
    serving = {
        day: d.gated.rows_by_filed_day[day]
        for d in earlier
        if d.name == name and d.gated and d.is_fit
        for day in d.gated.covered_days
    }
    days = serving.keys() & set(gated.covered_days)
    old = sum(serving[day] for day in days)
    new = sum(gated.rows_by_filed_day[day] for day in days)
    if old >= _LEAST_ROWS and new < old / 2:
        return f"it would replace {old:,} rows with {new:,}"
    return None
