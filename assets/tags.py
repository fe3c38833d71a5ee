"""The run tags by which runs are queued and found."""

from dockcast.day_ranges import DayRange

QUEUE = "dockcast/queue"
OPERATOR = "dockcast/operator"
# Identifies what a sensor asked the run to do.
WORK = "dockcast/work"
# Set once the run's process holds its liveness lock.
ALIVE = "dockcast/alive"
FIRST_DAY = "dagster/asset_partition_range_start"
LAST_DAY = "dagster/asset_partition_range_end"


def range_tags(operator: str, days: DayRange, queue: str) -> dict[str, str]:
    return {OPERATOR: operator, QUEUE: queue, FIRST_DAY: str(days.first), LAST_DAY: str(days.last)}
