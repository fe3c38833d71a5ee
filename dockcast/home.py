"""`DOCKCAST_HOME`: one deployment's settings and state."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from dockcast.errors import DockcastError
from dockcast.files import write_atomically
from dockcast.lake.local import LocalLake
from dockcast.lake.store import Lake
from dockcast.settings import Settings, read_settings

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def open(cls, root: Path | None = None) -> "Home":
        """Open the home at `root` or `DOCKCAST_HOME`, creating it on first use."""
        chosen = root or Path(os.environ.get("DOCKCAST_HOME") or "~/.dockcast")
        home = cls(chosen.expanduser().resolve())
        home.root.mkdir(parents=True, exist_ok=True, mode=0o700)
        marker = home.root / "FORMAT"
        if not marker.exists():
            write_atomically(marker, f"{FORMAT_VERSION}\n".encode())
        if (found := marker.read_text().strip()) != str(FORMAT_VERSION):
            raise DockcastError(
                f"{home.root} has format {found}, and this Dockcast reads format "
                f"{FORMAT_VERSION}. Upgrade Dockcast, or point DOCKCAST_HOME elsewhere."
            )
        return home

    @property
    def settings_file(self) -> Path:
        return self.root / "dockcast.toml"

    @cached_property
    def settings(self) -> Settings:
        return read_settings(self.settings_file)

    @cached_property
    def lake(self) -> Lake:
        return LocalLake(self.root / "lake", scratch=self.folder("scratch"))

    def folder(self, *parts: str) -> Path:
        """A folder in the home, such as `inbox`, `mappings` or `logs`, created if missing."""
        path = self.root.joinpath(*parts)
        path.mkdir(parents=True, exist_ok=True)
        return path
