"""Arguments that several commands share."""

from datetime import date, datetime
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from dockcast.home import Home
    from dockcast.mappings.model import Mapping

Operator = Annotated[str, typer.Argument(help="An operator, as `dockcast operators` lists it.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
FirstDay = Annotated[
    date | None,
    typer.Option("--from", parser=date.fromisoformat, metavar="YYYY-MM-DD", help="The first day."),
]
LastDay = Annotated[
    date | None,
    typer.Option("--to", parser=date.fromisoformat, metavar="YYYY-MM-DD", help="The last day."),
]


def open_operator(name: str) -> tuple["Home", "Mapping"]:
    """The home and the operator's mapping. An unknown name is a wrong call.

    Trips that an earlier Dockcast stored are migrated first.
    """
    from dockcast.home import Home
    from dockcast.mappings.catalog import UnknownOperatorError, load_mapping
    from dockcast.trips import format_1

    home = Home.open()
    try:
        mapping = load_mapping(home, name)
    except UnknownOperatorError as error:
        raise typer.BadParameter(str(error), param_hint="OPERATOR") from error
    if format_1.is_in_use(home.lake, name):
        from dockcast_app.cli.republishing import migrate

        migrate(home, mapping)
    return home, mapping


def parse_time(text: str) -> datetime:
    """For `typer.Option(parser=parse_time)`."""
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None or not 1971 <= moment.year <= 2200:
        raise typer.BadParameter("give ISO 8601 with an offset, such as 2024-07-01T05:00+02:00")
    return moment


AsOf = Annotated[
    datetime | None,
    typer.Option("--at", parser=parse_time, metavar="TIME", help="As of this time, not now."),
]
