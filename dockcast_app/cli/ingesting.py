"""What the commands that run the trip assets share: a progress bar and the closing account."""

from collections.abc import Sequence
from pathlib import Path

import typer
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from assets.resources import Observer
from dockcast.home import Home
from dockcast.mappings.model import Mapping
from dockcast.sources.pending import Work
from dockcast.trips.landing.ledger import Delivery, load_ledger
from dockcast.trips.landing.raw import Landed
from dockcast.trips.manifest import load_manifest
from dockcast.trips.report import Counts, Report, account
from dockcast_app.cli.output import complain, print_json, print_table, stderr
from dockcast_app.runs import materialize

COUNT_HEADINGS = "read", "accepted", "duplicates", "quarantined"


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
) -> Report:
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
    ledger = load_ledger(home.lake, mapping.operator)
    numbers = sorted(bar.files.keys() | {delivery.number for delivery in known})
    return account(
        [ledger.numbered(number) for number in numbers],
        load_manifest(home.lake, mapping.operator),
        already_landed={number for number, file in bar.files.items() if not file.is_new},
    )


def print_report(report: Report, *, as_json: bool) -> None:
    """Ends the command with 1 if any file is unreadable or held."""
    if as_json:
        print_json(report.model_dump())
    else:
        rows = [(file.name, file.status.replace("_", " "), *figures(file)) for file in report.files]
        totals = [("total", "", *figures(report))] if len(rows) != 1 else []
        print_table(("file", "status", *COUNT_HEADINGS), rows + totals)
        if reasons := ", ".join(f"{why} {n:,}" for why, n in sorted(report.quarantined.items())):
            print(f"Quarantined: {reasons}")
    for file in report.files:
        for warning in file.warnings:
            stderr.print(f"{file.name}: {warning}", style="yellow")
    problems = [file.problem for file in report.files if file.problem]
    for problem in problems:
        complain(problem)
    if problems:
        raise typer.Exit(1)


def figures(counts: Counts) -> list[str]:
    quarantined = sum(counts.quarantined.values())
    return [f"{n:,}" for n in (counts.rows_read, counts.accepted, counts.duplicates, quarantined)]
