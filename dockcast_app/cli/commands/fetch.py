"""`fetch`: download an operator's published files."""

from pathlib import Path
from typing import Annotated

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli.arguments import AsJson, FirstDay, LastDay, Operator, open_operator
from dockcast_app.cli.output import print_json, stderr

app = typer.Typer()


@app.command()
def fetch(
    operator: Operator,
    first: FirstDay = None,
    last: LastDay = None,
    out: Annotated[
        Path | None, typer.Option(file_okay=False, help="Default: the operator's inbox.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Download the files that the operator has published for these days (--to: today)."""
    from dockcast.day_ranges import DayRange
    from dockcast.sources.fetch import fetch as fetch_files
    from dockcast.trips.landing.raw import local_today

    home, mapping = open_operator(operator)
    today = local_today(mapping)
    if first is None or first > min(last or today, today):
        raise typer.BadParameter("give --from, no later than --to or today")
    folder = out or home.folder("inbox", operator)
    folder.mkdir(parents=True, exist_ok=True)
    days = DayRange(max(first, mapping.first_day), min(last or today, today))
    files = []
    with stderr.status("Downloading"):
        for file in fetch_files(home, mapping, days, folder):
            stderr.print(f"{file.name}: {file.problem or file.outcome}")
            files.append(file)
    if as_json:
        print_json({"folder": str(folder), "files": [file._asdict() for file in files]})
    outcomes = {file.outcome for file in files}
    if "failed" in outcomes:
        raise DockcastError("Some files failed. Run the command again to get just those.")
    if outcomes <= {"not published"}:
        raise DockcastError(f"{operator} has published nothing for {days.first} to {days.last}.")
    stderr.print(f"Next: dockcast ingest {operator} {folder}")
