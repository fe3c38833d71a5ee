"""`ingest` and `release`: bring files into the features."""

from pathlib import Path
from typing import Annotated

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli.arguments import AsJson, Operator, open_operator
from dockcast_app.cli.output import stderr

app = typer.Typer()


@app.command()
def ingest(
    operator: Operator,
    paths: Annotated[
        list[Path], typer.Argument(exists=True, help="Trip files, archives or folders of them.")
    ],
    as_json: AsJson = False,
) -> None:
    """Land files, gate their rides and publish the features."""
    home, mapping = open_operator(operator)
    files = [file for path in paths for file in _files_in(path)]

    from dockcast_app.cli.ingesting import print_report, run_with_progress
    from dockcast_app.runs import work_for_files

    print_report(run_with_progress(home, mapping, work_for_files(mapping, files)), as_json=as_json)


@app.command()
def release(
    operator: Operator,
    file: Annotated[str | None, typer.Argument(help="Needed if several are held.")] = None,
    as_json: AsJson = False,
) -> None:
    """Publish a file that was held as too corrupt or too small, or dismiss an unreadable one."""
    from dockcast.day_ranges import DayRange
    from dockcast.sources.pending import Work
    from dockcast.trips.gate.gating import release_hold
    from dockcast_app.cli.ingesting import print_report, run_with_progress

    home, mapping = open_operator(operator)
    released = release_hold(home, operator, file and Path(file).name)
    if released.error:
        stderr.print(f"{released.name} stays unreadable, and no longer raises an alert.")
        return
    work = Work(DayRange(released.days.last, released.days.last), "live")
    print_report(run_with_progress(home, mapping, [(work, [])], [released]), as_json=as_json)


def _files_in(path: Path) -> list[Path]:
    from dockcast.sources.folder import FolderSource

    if not path.is_dir():
        return [path.absolute()]
    stamps = FolderSource(path).files()
    if not stamps:
        raise DockcastError(f"{path} holds no files.")
    # Versions of one name go oldest first, as the later corrects the earlier.
    ordered = sorted(stamps, key=lambda file: (Path(file).name, stamps[file].modified_s, file))
    return [path.absolute() / file for file in ordered]
