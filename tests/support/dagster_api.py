"""Dagster as its UI sees it."""

import dagster as dg
import httpx

from assets.trips import TRIP_ASSETS
from dockcast_app.stack.state import stack_state


def address_of(home, name):
    return next(process.address for process in stack_state(home) if process.name == name)


def graphql(home, query, **variables):
    url = f"{address_of(home, 'dagster')}/graphql"
    answer = httpx.post(url, json={"query": query, "variables": variables}, timeout=120).json()
    assert "errors" not in answer, answer
    (result,) = answer["data"].values()
    return result


def launch_backfill(home, operator, days):
    """What the UI sends when someone selects a range of an operator's partitions."""
    launched = graphql(
        home,
        """mutation($params: LaunchBackfillParams!) {
            launchPartitionBackfill(backfillParams: $params) {
                ... on LaunchBackfillSuccess { backfillId } ... on PythonError { message } } }""",
        params={
            "assetSelection": [{"path": [operator, name]} for name in TRIP_ASSETS],
            "partitionNames": [str(day) for day in days.days()],
        },
    )
    return launched["backfillId"]


def cancel_backfill(home, backfill_id):
    query = "mutation($id: String!) { cancelPartitionBackfill(backfillId: $id) { __typename } }"
    graphql(home, query, id=backfill_id)


def runs(instance, operator, queue=None, status=None):
    """Run records, oldest first."""
    tags = {"dockcast/operator": operator} | ({"dockcast/queue": queue} if queue else {})
    statuses = [dg.DagsterRunStatus(status)] if status else None
    return instance.get_run_records(dg.RunsFilter(tags=tags, statuses=statuses), ascending=True)
