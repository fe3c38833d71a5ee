import json

import pytest

from dockcast_models.plan.model import Plan
from dockcast_models.plan.tables import plan_csv

PLAN_A_TOWN = """
from dockcast.home import Home
from dockcast.services.valkey import running_valkey
from tests.support.commuters import commuter_town, count_docks
from typer.testing import CliRunner
from dockcast_app.cli.commands.plan import app

with running_valkey(home := Home.open()):
    count_docks(commuter_town(home))
    print(CliRunner().invoke(app, ["town", "--json"], catch_exceptions=False).stdout)
"""


@pytest.mark.slow
def test_a_plan_of_the_last_release_opens_with_every_key(released, tmp_path):
    stored = released.python(tmp_path, PLAN_A_TOWN).stdout
    plan = Plan.model_validate_json(stored)
    assert plan.model_dump(mode="json", exclude_unset=True) == json.loads(stored)
    assert (plan.format_version, plan.tours) == (1, [])
    assert b",O," in plan_csv(plan, "moves")
