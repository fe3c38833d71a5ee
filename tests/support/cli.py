import os
import subprocess
import sys
from pathlib import Path

DOCKCAST = str(Path(sys.executable).with_name("dockcast"))


def dockcast(home, *arguments, **options):
    """Run the installed command on a home, and check its exit code."""
    return run_on_home(home.root, [DOCKCAST, *arguments], **options)


def run_on_home(home_root, command, expect=0, timeout=600, environment=None):
    done = subprocess.run(
        list(map(str, command)),
        env={**os.environ, "DOCKCAST_HOME": str(home_root), **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert done.returncode == expect, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done
