"""`files`, `release` and `withdraw`: see what became of each file, and overrule it."""

from typing import TYPE_CHECKING, Annotated

import typer

from dockcast_app.cli.arguments import AsJson, Operator, open_operator
from dockcast_app.cli.output import complain, print_json, print_table, stderr

if TYPE_CHECKING:
    from dockcast.trips.accounts import FileAccount
    from dockcast.trips.landing.ledger import ReleaseMode

app = typer.Typer()

_FILE_HELP = "A file's name or path, as `dockcast files` lists it."
Version = Annotated[
    int | None, typer.Option(help="One version of the file, as `dockcast files` numbers it.")
]
_COUNTS = "read", "served", "duplicates", "quarantined", "replaced", "held", "withdrawn"


@app.command()
def files(operator: Operator, as_json: AsJson = False) -> None:
    """List every version of every file: its state, its days, and where its rows went."""
    from dockcast.trips.accounts import file_accounts
    from dockcast.trips.landing.ledger import load_ledger
    from dockcast.trips.manifest import load_manifest

    lake = open_operator(operator)[0].lake
    manifest = load_manifest(lake, operator)
    _print_accounts(file_accounts(load_ledger(lake, operator), manifest), as_json=as_json)


@app.command()
def release(
    operator: Operator,
    file: Annotated[str | None, typer.Argument(help=f"{_FILE_HELP} Needed if several.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every held file.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="It corrects the file that it clashes with.")
    ] = False,
    add: Annotated[bool, typer.Option("--add", help="Its trips count beside that file's.")] = False,
    version: Version = None,
    as_json: AsJson = False,
) -> None:
    """Serve a held or withdrawn file, or dismiss an unreadable one."""
    if replace and add:
        raise typer.BadParameter("give --replace or --add, not both")
    if (every and file) or (version is not None and not file):
        raise typer.BadParameter("give FILE, with --version if need be, or else --all")
    home, mapping = open_operator(operator)

    from dockcast.trips.selection import decisions
    from dockcast_app.cli.ingesting import publish_decision
    from dockcast_app.cli.reports import print_report

    mode: ReleaseMode | None = "replace" if replace else "add" if add else None
    if every:
        released = decisions.release_all(home.lake, mapping, mode)
    else:
        released = decisions.release(home.lake, mapping, file, version, mode)
    report = publish_decision(home, mapping, released)
    for one in report.files:
        if one.status == "unreadable":
            stderr.print(f"{one.name} stays unreadable, and no longer raises an alert.")
            one.problem = None
    print_report(report, as_json=as_json)


@app.command()
def withdraw(
    operator: Operator,
    file: Annotated[str, typer.Argument(help=_FILE_HELP)],
    version: Version = None,
    as_json: AsJson = False,
) -> None:
    """Stop serving a file. Raw keeps it, and `release` brings it back."""
    home, mapping = open_operator(operator)

    from dockcast.trips.accounts import file_accounts
    from dockcast.trips.landing.ledger import load_ledger
    from dockcast.trips.manifest import load_manifest
    from dockcast.trips.selection import decisions
    from dockcast_app.cli.ingesting import publish_decision

    withdrawn = decisions.withdraw(home.lake, mapping, file, version)
    publish_decision(home, mapping, withdrawn)
    manifest, ledger = load_manifest(home.lake, operator), load_ledger(home.lake, operator)
    numbers = [delivery.number for delivery in withdrawn]
    _print_accounts(file_accounts(ledger, manifest, numbers), as_json=as_json)
    if others := sum(served.name == withdrawn[0].name for served in manifest.served):
        stderr.print(
            f"Still served: {others:,} other version(s) of {withdrawn[0].name}. "
            f"`dockcast files {operator}` lists them, and --version withdraws one."
        )


def _print_accounts(accounts: list["FileAccount"], *, as_json: bool) -> None:
    if as_json:
        print_json([account.model_dump(mode="json") for account in accounts])
        return
    rows = [
        (one.version, one.path, one.state, _days(one), *(f"{getattr(one, n):,}" for n in _COUNTS))
        for one in accounts
    ]
    totals = (f"{sum(getattr(one, count) for one in accounts):,}" for count in _COUNTS)
    total = [("", "total", "", "", *totals)] if len(rows) > 1 else []
    print_table(("version", "path", "state", "days", *_COUNTS), [*rows, *total])
    for problem in filter(None, (account.problem for account in accounts)):
        complain(problem)


def _days(account: "FileAccount") -> str:
    return " to ".join(sorted({str(day) for day in account.days[:1] + account.days[-1:]})) or "-"
