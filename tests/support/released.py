"""Runs the last release, to fill a home that today's code must still open."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.cli import run_on_home

RELEASED_COMMIT = "33308b8"
REPOSITORY = Path(__file__).resolve().parents[2]

# The editable install puts today's code on every interpreter's path. Python imports this file
# after that, in child processes too.
_SITECUSTOMIZE = f"""\
import os, sys
sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != {str(REPOSITORY)!r}]
"""


@dataclass(frozen=True)
class Release:
    """The released code in `folder`, run with this environment's interpreter and libraries."""

    folder: Path

    @classmethod
    def unpack(cls, folder):
        folder.mkdir(parents=True, exist_ok=True)
        archive = subprocess.run(
            ["git", "archive", RELEASED_COMMIT], cwd=REPOSITORY, capture_output=True
        )
        assert archive.returncode == 0, f"needs a clone with its history: {archive.stderr.decode()}"
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        (folder / "sitecustomize.py").write_text(_SITECUSTOMIZE)
        return cls(folder)

    def dockcast(self, home_root, *arguments, **options):
        """Run the released command. Pass a path: opening a `Home` would stamp today's format."""
        entry_point = "from dockcast_app.cli.main import main; main()"
        return self.python(home_root, entry_point, *arguments, **options)

    def python(self, home_root, code, *arguments, **options):
        """Run `code`, which may import the release's `tests.support` as well as its product."""
        command = [sys.executable, "-P", "-c", code, *arguments]
        path = {"PYTHONPATH": os.fspath(self.folder)}
        return run_on_home(home_root, command, environment=path, **options)
