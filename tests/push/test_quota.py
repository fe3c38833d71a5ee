from types import SimpleNamespace

import pytest
from starlette.exceptions import HTTPException

from dockcast.settings.push import PushSettings
from streaming.push.quota import Quota


def quota_with(**settings):
    clock = SimpleNamespace(now=0)
    return Quota(PushSettings(**settings), lambda: clock.now), clock


def retry_after(quota):
    """None if a batch is admitted."""
    try:
        with quota.upload():
            return None
    except HTTPException as refusal:
        assert refusal.status_code == 429
        return int(refusal.headers["Retry-After"])


def test_a_burst_is_allowed_and_refusals_cost_nothing():
    quota, clock = quota_with(batches_per_s=0.5, burst_s=6)
    assert [retry_after(quota) for _ in range(5)] == [None, None, None, 2, 2]
    clock.now = 2
    assert [retry_after(quota) for _ in range(2)] == [None, 2]
    clock.now = 1000
    assert [retry_after(quota) for _ in range(4)] == [None, None, None, 2]


@pytest.mark.parametrize("unit", ["lines", "bytes"])
def test_pressure_comes_before_refusal_and_debt_is_paid_off(unit):
    quota, clock = quota_with(**{f"{unit}_per_s": 100})
    bucket = getattr(quota, unit)
    bucket.spend(700)
    assert quota.pressure_s() == 0
    bucket.spend(200)
    assert (quota.pressure_s(), retry_after(quota)) == (1.5, None)
    bucket.spend(550)
    assert retry_after(quota) == 5
    clock.now = 5
    assert retry_after(quota) is None


def test_open_uploads_are_limited():
    quota, _ = quota_with(uploads_at_once=1)
    with quota.upload():
        assert retry_after(quota) == 1
    assert retry_after(quota) is None


def test_uploads_admitted_together_cannot_each_overdraw():
    quota, _ = quota_with(bytes_per_s=100, most_unpacked_bytes=2000)
    quota.bytes.spend(2999)
    quota.check_debt()
    quota.bytes.spend(2)
    with pytest.raises(HTTPException, match=r"^429"):
        quota.check_debt()
