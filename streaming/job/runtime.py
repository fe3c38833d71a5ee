"""What running the job inside the stack and submitting it to a cluster have in common."""

import os
import sys
from pathlib import Path

from dockcast.home import Home
from dockcast.services.java import LEAN_JVM, LOG_WARNINGS, java_home

# These warn on every start or checkpoint, of nothing that matters here.
_QUIETED = """\
logger.metrics.level=ERROR
logger.metrics.name=org.apache.flink.metrics.MetricGroup
logger.tokens.level=ERROR
logger.tokens.name=org.apache.flink.runtime.security.token
"""


def prepare_for_flink(home: Home, heap_mb: int) -> None:
    """Set this process's folder and variables for the JVM that it is about to start.

    Flink splits paths at spaces and commas, so those that it is given are relative.
    """
    os.chdir(home.folder("flink"))
    Path("log4j2.properties").write_text(LOG_WARNINGS + _QUIETED)
    flags = [*LEAN_JVM, f"-Xmx{heap_mb}m", "-XX:+ExitOnOutOfMemoryError"]
    os.environ.update(
        DOCKCAST_HOME=str(home.root),
        JAVA_HOME=str(java_home()),
        JVM_ARGS=" ".join([*flags, "-Djava.net.preferIPv4Stack=true"]),
        FLINK_LOG_DIR=os.path.relpath(home.folder("logs")),
        LOG4J_PROPERTIES="log4j2.properties",
        PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    )


def newest_checkpoint(checkpoints: Path) -> Path | None:
    """The last complete checkpoint that any run of the job left in this folder."""
    complete = checkpoints.glob("*/chk-*/_metadata")
    newest = max(complete, key=lambda metadata: metadata.stat().st_mtime_ns, default=None)
    return newest and newest.parent
