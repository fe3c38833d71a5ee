"""What the commands that remake an operator's trips outside Dagster share."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from rich.text import Text

from dockcast.home import Home
from dockcast.mappings.file_days import stated_days
from dockcast.mappings.model import Mapping
from dockcast.trips import rebuild
from dockcast.trips.gate.gating import Progress
from dockcast.trips.manifest import load_manifest
from dockcast.trips.merge.build import Prepare
from dockcast_app.cli.output import stderr
from feature_repo.store.connection import open_store
from feature_repo.store.publish import prepare_demand


@contextmanager
def republishing(home: Home, mapping: Mapping) -> Iterator[tuple[Prepare, Progress]]:
    """How to write the online features, and how to show which file is being read."""
    with open_store(home) as store, stderr.status(f"Reading {mapping.operator}") as status:
        yield (
            partial(prepare_demand, store, mapping),
            lambda delivery, share: status.update(Text(f"{delivery.name} {share:.0%}")),
        )


def migrate(home: Home, mapping: Mapping) -> None:
    stderr.print(
        f"Reading the files of {mapping.operator} again, once, for this version of Dockcast. "
        "It is safe to interrupt."
    )
    with republishing(home, mapping) as (prepare, progress):
        rebuild.migrate(home, mapping, prepare, progress)
    names = Counter(file.name for file in load_manifest(home.lake, mapping.operator).served)
    if shared := [
        name for name, count in names.items() if count > 1 and stated_days(mapping, name)
    ]:
        stderr.print(
            f"Several files with different trips are now served as {', '.join(shared[:10])}. "
            f"If one was meant to replace another, see `dockcast files {mapping.operator}` and "
            "withdraw the earlier."
        )
