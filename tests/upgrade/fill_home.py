"""Run by the release, so it imports the release's modules: fills DOCKCAST_HOME as a city would.

Its argument is the time of the first live poll. It prints the forecast that its model makes.
"""

import sys
from datetime import UTC, date, datetime, timedelta

import dagster as dg

from assets.forecast import forecast_assets
from assets.plan import plan_asset
from assets.resources import resources
from dockcast.home import Home
from dockcast.services.waiting import wait_until
from dockcast.supply.history import supply_observations
from dockcast_app.cli.main import build_app
from dockcast_app.runs import open_instance
from dockcast_app.stack.control import borrowed_stack
from streaming.job.progress import wait_until_processed
from streaming.replay import load_history
from tests.support.docks import send, status
from tests.support.town import Town, day_of_trips, write_trips

SETTINGS = """
forecast.promotion_days = 3
stream.history_interval_s = 30
stream.flink.checkpoint_interval_s = 1
"""


def command(*arguments):
    assert not build_app()(list(map(str, arguments)), standalone_mode=False)


def fill_the_lake(town):
    days = [date(2024, 6, 1) + timedelta(days=n) for n in range(28)]
    # Growing demand, which a model follows better than the seasonal forecast, and so is promoted.
    trips = [trip for day in days for trip in day_of_trips(day, 20 * day.day)]
    command("ingest", "town", write_trips(town.home.folder("sent") / "2024-06.csv", trips))
    night = datetime(2024, 6, 28, 7, tzinfo=UTC).timestamp()
    polls = [(night + 60 * at, [status("A", bikes)]) for at, bikes in [(0, 0), (20, 3), (45, 3)]]
    load_history(town.home, town.mapping, [{"station_id": "A", "capacity": 10}], polls)
    command("train", "town")
    with open_instance(town.home) as instance:
        assets = [forecast_assets(town.mapping)[0], plan_asset(town.mapping)]
        dg.materialize(assets, instance=instance, resources=resources())


def fill_flinks_state(home, first_poll):
    """Station A ends up in the state's dump, and B in the journal of messages since."""
    send(home, "town", [(first_poll, [status("A", 9)])])
    wait_until(lambda: supply_observations(home.lake, "town").height == 4, "no history was saved")
    send(home, "town", [(first_poll + 1, [status("B", 1)])])
    wait_until_processed(home)


Home.open().settings_file.write_text(SETTINGS)
town = Town(Home.open(), gbfs={"station_field": "station_id"})
with borrowed_stack(town.home, ["flink"], meanwhile=lambda: fill_the_lake(town)):
    fill_flinks_state(town.home, int(sys.argv[1]))
    print("--- forecast", flush=True)
    command("forecast", "town", "--at", "2024-06-29T05:00-04:00")
