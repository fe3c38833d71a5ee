"""What the supervisor starts: `python -m dockcast_app.stack.run NAME` becomes that process.

Paths and settings never pass through the supervisor's configuration, so they need no quoting.
"""

import os
import sys

from dockcast.home import Home
from dockcast_app.stack.processes import PROCESSES
from dockcast_app.stack.supervisor import Supervisor


def become(home: Home, name: str) -> None:
    process = PROCESSES[name]
    places = {
        "home": home.root,
        "host": process.host(home),
        "port": process.port(home),
        "sockets": Supervisor(home).sockets,
    }
    if name.startswith("dagster"):
        from dockcast_app.dagster_home import prepare_dagster_home

        os.environ["DAGSTER_HOME"] = str(prepare_dagster_home(home))
    arguments = [word.format(**places) for word in process.command.split()]
    os.execv(sys.executable, [sys.executable, "-m", *arguments])


if __name__ == "__main__":
    become(Home.open(), sys.argv[1])
