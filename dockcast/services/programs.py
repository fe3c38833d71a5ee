"""Programs that are not Python packages: taken from PATH, else from conda-forge, without root."""

import asyncio
import re
import shutil
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from dockcast.errors import DockcastError


def user_cache(*parts: str) -> Path:
    """A folder for downloads, shared by all of this user's homes."""
    folder = user_cache_path("dockcast").joinpath(*parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def find_program(name: str, conda_spec: str) -> Path:
    """`name` on PATH, else in the conda-forge package `conda_spec`."""
    on_path = shutil.which(name)
    return Path(on_path) if on_path else conda_prefix(conda_spec) / "bin" / name


def conda_prefix(conda_spec: str) -> Path:
    """Where `conda_spec` is installed, after installing it if this user never has."""
    prefix = user_cache("programs") / re.sub(r"\W+", "-", conda_spec).strip("-")
    # Conda packages cannot be moved once installed, so a marker says that an install finished.
    complete = prefix / ".complete"
    with FileLock(f"{prefix}.lock"):
        if not complete.exists():
            print(f"Fetching {conda_spec} from conda-forge (once)", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)
            try:
                asyncio.run(_install(conda_spec, prefix))
            except Exception as error:  # rattler's errors share no base class
                raise DockcastError(
                    f"Cannot fetch {conda_spec} from conda-forge: {error}. "
                    "Check the network, or install it yourself and put it on PATH."
                ) from error
            complete.touch()
    return prefix


async def _install(conda_spec: str, prefix: Path) -> None:
    from rattler import VirtualPackage, install, solve

    records = await solve(["conda-forge"], [conda_spec], virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=False)
