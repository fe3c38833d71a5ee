"""Prints the account of the files that a command worked on."""

from collections.abc import Collection, Iterable

import typer

from dockcast.home import Home
from dockcast.trips.accounts import Counts, IngestReport, ingest_report
from dockcast.trips.landing.ledger import load_ledger
from dockcast.trips.manifest import load_manifest
from dockcast_app.cli.output import complain, print_json, print_table, stderr

COUNT_HEADINGS = "read", "accepted", "duplicates", "quarantined"
# Shown only where some file has any.
_RARE_COUNTS = "held", "withdrawn", "superseded"


def report_on(
    home: Home, operator: str, numbers: Iterable[int], already_landed: Collection[int] = ()
) -> IngestReport:
    manifest = load_manifest(home.lake, operator)
    return ingest_report(load_ledger(home.lake, operator), manifest, numbers, already_landed)


def print_report(report: IngestReport, *, as_json: bool, problems_fail: bool = True) -> None:
    """Ends the command with 1 if any file is unreadable or held."""
    if as_json:
        print_json(report.model_dump())
    else:
        _print_counts(report)
    for file in report.files:
        for warning in file.warnings:
            stderr.print(f"{file.path}: {warning}", style="yellow")
    problems = [file.problem for file in report.files if file.problem]
    for problem in problems:
        complain(problem)
    if problems and problems_fail:
        raise typer.Exit(1)


def figures(counts: Counts) -> list[str]:
    quarantined = sum(counts.quarantined.values())
    return [f"{n:,}" for n in (counts.rows_read, counts.accepted, counts.duplicates, quarantined)]


def _print_counts(report: IngestReport) -> None:
    rare = [count for count in _RARE_COUNTS if getattr(report, count)]

    def row(label: str, status: str, counts: Counts) -> list[str]:
        return [label, status, *figures(counts), *(f"{getattr(counts, n):,}" for n in rare)]

    rows = [row(file.path, file.status.replace("_", " "), file) for file in report.files]
    totals = [row("total", "", report)] if len(rows) != 1 else []
    print_table(("file", "status", *COUNT_HEADINGS, *rare), rows + totals)
    if reasons := ", ".join(f"{why} {n:,}" for why, n in sorted(report.quarantined.items())):
        print(f"Quarantined: {reasons}")
    for file in report.files:
        if file.replaced:
            print(f"{file.path} replaced {file.replaced:,} earlier trips.")
