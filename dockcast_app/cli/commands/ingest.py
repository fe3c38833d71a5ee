"""`ingest`: bring files into the features."""

from pathlib import Path
from typing import Annotated

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli.arguments import AsJson, Operator, open_operator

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

    from dockcast_app.cli.ingesting import run_with_progress
    from dockcast_app.cli.reports import print_report
    from dockcast_app.runs import work_for_files

    print_report(run_with_progress(home, mapping, work_for_files(mapping, files)), as_json=as_json)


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
