from collections import Counter
from datetime import date

from assets.resources import Observer
from dockcast.day_ranges import DayRange
from dockcast_app.runs import materialize, work_for_files
from tests.support.town import Town, day_of_trips


def requests_for_one_more_day(cluster, folder, first_day):
    history = Town(cluster.machine(folder / "earlier", folder.name))
    days = DayRange(first_day, date(2024, 6, 14)).days()
    months = {}
    for day in days:
        months.setdefault(f"{day:%Y-%m}.csv", []).extend(day_of_trips(day, 12))
    history.build(history.gate_files([history.file(*month) for month in months.items()]))

    # Another machine, so that nothing is cached.
    town = Town(cluster.machine(folder / "today", folder.name))
    requests = Counter()
    events = town.home.lake._s3.meta.events
    events.register("before-call.s3", lambda model, **_: requests.update([model.name]))
    file = town.file("2024-06-15.csv", day_of_trips("2024-06-15", 12))
    materialize(town.home, town.mapping, work_for_files(town.mapping, [file]), Observer())
    counted = requests.copy()
    assert town.covered_days()[-1] == "2024-06-15"
    return counted


def test_a_daily_run_makes_no_more_requests_on_a_longer_history(cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKCAST_HOME", str(tmp_path))
    short = requests_for_one_more_day(cluster, tmp_path / "short", date(2023, 3, 1))
    long = requests_for_one_more_day(cluster, tmp_path / "long", date(2020, 6, 1))
    assert long == short
