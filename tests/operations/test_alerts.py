import pytest

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.monitoring.alerts import send_alerts
from dockcast.monitoring.trouble import Trouble
from tests.support.alerts import alert_receiver


@pytest.fixture
def receiver(home, monkeypatch):
    with alert_receiver() as receiver:
        monkeypatch.setenv("HOOK", receiver.url)
        home.settings_file.write_text('[operations]\nalert_urls = ["${HOOK}"]\n')
        yield receiver


def late(operator, message="overdue"):
    return Trouble(operator=operator, cause="late file", message=message)


def test_one_alert_per_cause_across_operators_and_one_on_recovery(receiver):
    home = Home.open()
    send_alerts(home, [late("a"), late("b")])
    send_alerts(home, [late("a", "more overdue"), late("b")])
    send_alerts(home, [late("b")])
    assert receiver.alerts == [
        ("Dockcast: late file (a, b)", "a: overdue\nb: overdue"),
        ("Dockcast: resolved: late file (a)", "a: was: overdue"),
    ]


def test_an_alert_that_could_not_be_sent_is_sent_later(receiver):
    home = Home.open()
    receiver.status = 500
    with pytest.raises(DockcastError, match=r"alert_urls\[0\]"):
        send_alerts(home, [late("a")])
    receiver.status = 200
    send_alerts(home, [late("a")])
    assert len(receiver.alerts) == 1
    assert (home.root / "logs" / "alerts.log").read_text().count("late file") == 1
