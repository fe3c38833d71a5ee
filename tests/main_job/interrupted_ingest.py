"""Runs `dockcast ingest` once per line of stdin, each time in a fresh fork, and maybe breaks it.

Forking pays for the imports only once. A line is JSON: `home`, `arguments`, and `kill_at` (die by
SIGKILL at this file operation) or `most_bytes` (no file can grow past this, as on a full disk).
The answer is the exit code and the number of file operations.
"""

import json
import os
import resource
import signal
import sys
from multiprocessing import get_context

import dockcast.trips.gate.rules  # noqa: F401
import dockcast_app.cli.ingesting  # noqa: F401
import feature_repo.store.publish  # noqa: F401
from dockcast_app.cli.main import main

CHANGES = {"os.link", "os.rename", "os.remove", "os.mkdir", "os.chmod", "socket.connect"}


def ingest(order, operations):
    def count(event, _):
        if event in CHANGES:
            operations.value += 1
            if operations.value == order.get("kill_at"):
                os.kill(os.getpid(), signal.SIGKILL)

    if most_bytes := order.get("most_bytes"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
    os.environ["DOCKCAST_HOME"] = order["home"]
    os.dup2(2, 1)
    sys.argv = ["dockcast", "ingest", *order["arguments"]]
    sys.addaudithook(count)
    main()


if __name__ == "__main__":
    forks = get_context("fork")
    for line in sys.stdin:
        operations = forks.RawValue("i", 0)
        child = forks.Process(target=ingest, args=(json.loads(line), operations))
        child.start()
        child.join()
        print(json.dumps([child.exitcode, operations.value]), flush=True)
