import os
import subprocess
import sys
from pathlib import Path

DOCKCAST = str(Path(sys.executable).with_name("dockcast"))


def dockcast(home, *arguments, expect=0, timeout=600):
    """Run the installed command on a home, and check its exit code."""
    done = subprocess.run(
        [DOCKCAST, *map(str, arguments)],
        env={**os.environ, "DOCKCAST_HOME": str(home.root)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert done.returncode == expect, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
