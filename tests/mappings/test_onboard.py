from datetime import UTC, date, datetime

import pytest
from typer.testing import CliRunner

from dockcast.errors import DockcastError
from dockcast.mappings.catalog import load_mapping, operator_names
from dockcast.reading.delivery import read_delivery
from dockcast.simulate.files import write_simulated
from dockcast.simulate.trips import Simulation
from dockcast_app.cli.commands.onboard import app

SAMPLE = """Velo export
Hire ref;Cycle no;Hired on;Hired at;Pickup stand;Back at;Drop-off stand;Length;Gender;Price
1;B7;03.06.2024;08:00;Gare;03.06.2024 08:12;Opéra;12;F;1,20
2;B8;03.06.2024;09:00;Opéra;03.06.2024 09:30;Gare;30;M;0
"""
FACTS = ["--operator", "lyon", "--timezone", "Europe/Paris", "--city", "Lyon", "--country", "fr"]


@pytest.fixture
def sample(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text(SAMPLE, encoding="cp1252")
    return path


def onboard(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed)


def test_it_asks_for_what_the_sample_cannot_tell(home, sample):
    done = onboard(sample, typed="lyon\nEurope/Paris\nLyon\nFR\nsideways\nday_first\n")

    assert done.exit_code == 0, done.output
    assert "2024-06-03T08:00:00+02:00  2024-06-03T08:12:00+02:00  Gare" in done.stdout
    mapping = load_mapping(home, "lyon")
    [batch] = read_delivery(sample, sample.name, mapping, home.folder("scratch"))
    assert mapping.first_day == date(2024, 1, 1)
    assert batch.rows.select("trip_id", "bike_id", "started_at", "end_station_id").row(0) == (
        "1",
        "B7",
        datetime(2024, 6, 3, 6, tzinfo=UTC),
        "Opéra",
    )


def test_options_correct_the_guesses_and_the_times_give_the_unit(home, sample):
    columns = ["--column", "Length=duration", "--column", "Cycle no="]
    done = onboard(sample, *FACTS, "--date-order", "day_first", "--currency", "eur", *columns)

    assert done.exit_code == 0, done.output
    [layout] = load_mapping(home, "lyon").layouts
    assert (layout.duration_unit, layout.currency) == ("minutes", "EUR")
    assert (layout.columns["Cycle no"], layout.columns["Price"]) == (None, "fare")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (FACTS[:2], "--timezone"),
        (FACTS, "--date-order"),
        ([*FACTS, "--date-order", "day_first", "--timezone", "Lyon"], "time zone"),
        ([*FACTS, "--operator", "../lyon"], "--operator"),
    ],
)
def test_a_wrong_call_saves_nothing(home, sample, options, cause):
    done = onboard(sample, *options)
    assert done.exit_code == 2
    assert cause in done.output
    assert "lyon" not in operator_names(home)


def test_an_existing_operator_is_not_replaced_unasked(home, sample):
    done = onboard(sample, *FACTS, "--operator", "divvy")
    assert isinstance(done.exception, DockcastError)
    assert load_mapping(home, "divvy").city == "Chicago"


def test_a_vendors_layout_is_recognised_and_a_wrong_zone_is_pointed_out(home, tmp_path):
    day = date(2024, 6, 14)
    path = write_simulated(Simulation(load_mapping(home, "oslo_bysykkel")), tmp_path, day, day)

    assert "Check the time zone" not in onboard(path, *FACTS).stdout
    assert "vendor: urban_sharing" in (home.folder("mappings") / "lyon.yaml").read_text()
    wrong = onboard(path, *FACTS, "--replace", "--timezone", "America/Sao_Paulo")
    assert "Check the time zone" in wrong.stdout


def test_ids_with_decimals_are_declared(home, tmp_path):
    day = date(2024, 6, 14)
    path = write_simulated(Simulation(load_mapping(home, "citibike_nyc"), 50), tmp_path, day, day)
    assert onboard(path, *FACTS).exit_code == 0
    assert load_mapping(home, "lyon").layouts[0].station_ids.tidy("5379.1") == "5379.10"
