"""Where mappings lie, and so which operators the settings can speak of."""

from importlib.resources import files
from pathlib import Path

PACKAGED = Path(str(files("operator_mappings")))


def mapping_files(own_folder: Path) -> dict[str, Path]:
    """By name. A home's own take the place of packaged ones."""
    return {path.stem: path for folder in (PACKAGED, own_folder) for path in folder.glob("*.yaml")}
