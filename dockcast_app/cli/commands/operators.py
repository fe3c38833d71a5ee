"""`dockcast operators`"""

import typer

from dockcast_app.cli.arguments import AsJson
from dockcast_app.cli.output import complain, print_json, print_table

app = typer.Typer()


@app.command()
def operators(as_json: AsJson = False) -> None:
    """List the operators whose files Dockcast reads."""
    from dockcast.home import Home
    from dockcast.mappings.catalog import load_mappings

    home = Home.open()
    mappings = load_mappings(home, complain)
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
