"""Results go to stdout; progress and complaints go to stderr."""

import json
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

# Station and file names are users' text, so brackets and colons in them are never markup.
stderr = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def complain(message: str) -> None:
    stderr.print(message, style="red")


def print_json(result: object) -> None:
    json.dump(result, sys.stdout, indent=2, ensure_ascii=False, allow_nan=False)
    print()


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("" if cell is None else str(cell)) for cell in row))
    # A pipe has no width, and Rich's default of 80 would cut cells short.
    Console(width=None if sys.stdout.isatty() else 240).print(table)
