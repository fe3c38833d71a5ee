"""`train`: a new model version."""

import typer

from dockcast_app.cli.arguments import AsJson, Operator, open_operator
from dockcast_app.cli.output import print_json, stderr

app = typer.Typer()


@app.command()
def train(operator: Operator, as_json: AsJson = False) -> None:
    """Train a model on Feast's history, and promote it if it does no worse in a backtest."""
    home, mapping = open_operator(operator)

    with stderr.status(f"Training {operator}"):
        from dockcast_models.forecast import training

        version = training.train(home, mapping)
    if as_json:
        print_json({"version": version.name, **version.model_dump(mode="json")})
    else:
        print(version.verdict)
