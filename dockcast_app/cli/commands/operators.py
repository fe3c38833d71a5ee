"""`dockcast operators`"""

import typer

from dockcast.errors import DockcastError
from dockcast_app.cli.arguments import AsJson
from dockcast_app.cli.output import complain, print_json, print_table

app = typer.Typer()


@app.command()
def operators(as_json: AsJson = False) -> None:
    """List the operators whose files Dockcast reads."""
    from dockcast.home import Home
    from dockcast.mappings.catalog import load_mapping, operator_names

    home = Home.open()
    mappings = []
    for name in operator_names(home):
        try:
            mappings.append(load_mapping(home, name))
        except DockcastError as error:
            complain(str(error))
    if as_json:
        print_json(
            [
                {
                    "operator": mapping.operator,
                    "city": mapping.city,
                    "timezone": mapping.timezone,
                    "layouts": [layout.name for layout in mapping.layouts],
                }
                for mapping in mappings
            ]
        )
    else:
        print_table(
            ["Operator", "City", "Time zone", "Layouts"],
            ([each.operator, each.city, each.timezone, len(each.layouts)] for each in mappings),
        )
