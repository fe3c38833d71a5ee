"""What `dockcast plan` is told about the vans."""

import re
from pathlib import Path

import typer
from pydantic import ValidationError

from dockcast.settings.fleet import Position
from dockcast_models.plan.instructions import VanReport
from dockcast_models.plan.model import Dispatch, Plan

_VAN = re.compile(r"(?P<name>[^=]+)=(?=.)(?P<load>\d{1,9})?(?:@(?P<place>.+))?")
_LAT_LON = re.compile(r"([-+]?\d+(?:\.\d*)?), *([-+]?\d+(?:\.\d*)?)")


def van_reports(options: list[str]) -> dict[str, VanReport]:
    reports = {}
    for option in options:
        if not (parts := _VAN.fullmatch(option)):
            raise typer.BadParameter(
                f"{option!r} is not like 1=5@377, 1=5@59.91,10.75, 1=5 or 1=@377",
                param_hint="--van",
            )
        load = int(parts["load"]) if parts["load"] else None
        reports[parts["name"]] = VanReport(parts["place"] and _place(parts["place"]), load)
    return reports


def _place(text: str) -> str | Position:
    if not (degrees := _LAT_LON.fullmatch(text)):
        return text
    try:
        return Position(lat=float(degrees[1]), lon=float(degrees[2]))
    except ValidationError as error:
        raise typer.BadParameter(f"{text} is no LAT,LON on earth", param_hint="--van") from error


def read_dispatch(file: Path) -> Dispatch:
    try:
        return Plan.model_validate_json(file.read_bytes())
    except ValidationError as error:
        raise typer.BadParameter(
            f"{file} is not a plan. Save one with `dockcast plan --json`.", param_hint="--earlier"
        ) from error
