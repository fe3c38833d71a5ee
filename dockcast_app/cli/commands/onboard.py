"""`dockcast onboard`"""

import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from dockcast.errors import DockcastError, describe_invalid
from dockcast_app.cli.output import stderr

app = typer.Typer()


@app.command()
def onboard(
    files: Annotated[
        list[Path],
        typer.Argument(exists=True, dir_okay=False, help="A trip file, and any station list."),
    ],
    operator: Annotated[str | None, typer.Option(help="A name such as lyon_velov.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Such as Europe/Paris.")] = None,
    city: str | None = None,
    country: Annotated[str | None, typer.Option(help="Two letters, for its holidays.")] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="NAME=FIELD corrects a guess. NAME= leaves it out.")
    ] = None,
    date_order: Annotated[str | None, typer.Option(help="day_first or month_first.")] = None,
    duration_unit: Annotated[str | None, typer.Option(help="Such as seconds.")] = None,
    distance_unit: Annotated[str | None, typer.Option(help="Such as metres.")] = None,
    currency: Annotated[str | None, typer.Option(help="Of the fares, such as EUR.")] = None,
    utc: Annotated[bool, typer.Option("--utc", help="Times without an offset are UTC.")] = False,
    encoding: Annotated[str, typer.Option(help="Of files that are not Unicode.")] = "cp1252",
    dockless: Annotated[
        bool, typer.Option("--dockless", help="Accept trips with no stations, and no forecast.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a mapping.")] = False,
) -> None:
    """Draft a new operator's mapping from a sample, asking for what the sample cannot tell."""
    import yaml
    from pydantic import ValidationError

    from dockcast.files import write_atomically
    from dockcast.home import Home
    from dockcast.mappings.catalog import operator_names, parse_mapping
    from dockcast.mappings.layout import NAME_PATTERN
    from dockcast.mappings.model import known_encoding
    from dockcast.onboarding.draft import draft_mapping
    from dockcast.onboarding.sample import read_samples
    from dockcast_app.cli.onboarding_trial import Trial

    home = Home.open()
    scratch = home.folder("scratch")
    try:
        code_page = known_encoding(encoding)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--encoding") from error
    samples = [sample for file in files for sample in read_samples(file, scratch, code_page)]
    name = operator or _ask("operator", "Name for the operator, such as lyon_velov")
    if not re.fullmatch(NAME_PATTERN, name):
        raise typer.BadParameter("use lower-case letters, digits and _", param_hint="--operator")
    if name in operator_names(home) and not replace:
        raise DockcastError(f"{name} has a mapping already. Pick another name, or pass --replace.")
    facts = {
        "timezone": timezone or _ask("timezone", "The city's time zone, such as Europe/Paris"),
        "city": city or _ask("city", "City"),
        "country": (country or _ask("country", "Country, in two letters")).upper(),
        "encoding": encoding,
    }
    chosen = {text.rpartition("=")[0]: text.rpartition("=")[2] or None for text in column or []}
    if "" in chosen:
        raise typer.BadParameter("give NAME=FIELD", param_hint="--column")
    stated = {
        "date_order": date_order,
        "duration_unit": duration_unit,
        "distance_unit": distance_unit,
        "currency": currency and currency.upper(),
        "clock": "utc" if utc else None,
    }
    try:
        settings = {key: value for key, value in stated.items() if value}
        document = draft_mapping(samples, facts, chosen, settings, _ask)
        mapping = parse_mapping(name, document)
    except ValidationError as error:
        raise typer.BadParameter(describe_invalid(error)) from error
    trial = Trial(home, mapping, files)
    if mapping.is_dockless and not dockless:
        document["match_by_distance"] = trial.matching_by_distance()
        trial = Trial(home, parse_mapping(name, document), files)
    trial.show()
    trial.require_sound_trips()
    if not dockless:
        trial.require_stations()
    if sys.stdin.isatty():
        typer.confirm("Save this mapping?", default=True, abort=True, err=True)
    path = home.folder("mappings") / f"{name}.yaml"
    write_atomically(path, yaml.safe_dump(document, sort_keys=False, allow_unicode=True).encode())
    ingest = shlex.join(["dockcast", "ingest", name, *map(str, files)])
    print(f"Saved {path}. Add its depots and GBFS feed there, then: {ingest}")


def _ask(key: str, question: str, choices: Sequence[str] = ()) -> str:
    listed = f" ({', '.join(choices)})" if choices else ""
    while True:
        stderr.print(f"{question}{listed}: ", end="")
        if not (line := sys.stdin.readline()):
            stderr.print()
            raise typer.BadParameter(f"the sample cannot tell this. Pass --{key}.")
        if (answer := line.strip()) and (not choices or answer in choices):
            return answer
