"""Runs the trip assets for a command, with a progress bar."""

from collections.abc import Sequence
from pathlib import Path

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from assets.resources import Observer
from dockcast.day_ranges import group_into_runs
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.sources.pending import Work
from dockcast.trips.accounts import IngestReport
from dockcast.trips.landing.ledger import Delivery
from dockcast.trips.landing.raw import Landed
from dockcast_app.cli.output import stderr
from dockcast_app.cli.reports import report_on
from dockcast_app.runs import materialize


class _Bar(Observer):
    def __init__(self, progress: Progress, operator: str, total: int) -> None:
        self.files: dict[int, Landed] = {}
        self._progress = progress
        self._task = progress.add_task(f"Landing {operator}", total=total or None)
        self._shares: dict[int, float] = {}

    def landed(self, files: Sequence[Landed]) -> None:
        for file in files:
            self.files.setdefault(file.delivery.number, file)

    def read(self, delivery: Delivery, share: float) -> None:
        self._shares[delivery.number] = share
        done = sum(self._shares.values())
        self._progress.update(self._task, description=delivery.name, completed=done)


def run_with_progress(
    home: Home,
    mapping: Mapping,
    runs: Sequence[tuple[Work, Sequence[Path]]],
    known: Sequence[Delivery] = (),
) -> IngestReport:
    """The account of the files that the runs landed, and of the `known` ones."""
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(
        *columns,
        TimeElapsedColumn(),
        console=stderr,
        transient=True,
        disable=not stderr.is_terminal,
    ) as progress:
        bar = _Bar(progress, mapping.operator, len(known) + sum(len(files) for _, files in runs))
        materialize(home, mapping, runs, bar)
    numbers = sorted(bar.files.keys() | {delivery.number for delivery in known})
    repeated = {number for number, file in bar.files.items() if not file.is_new}
    return report_on(home, mapping.operator, numbers, repeated)


def publish_decision(home: Home, mapping: Mapping, deliveries: Sequence[Delivery]) -> IngestReport:
    """Build what a release or withdrawal has changed, in runs over those files' partitions."""
    filed = {delivery.number: delivery.days for delivery in deliveries}
    runs = [(Work(days, "live"), ()) for days, _ in group_into_runs(filed)]
    return run_with_progress(home, mapping, runs, deliveries)
