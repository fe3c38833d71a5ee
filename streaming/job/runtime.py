"""What running the job inside the stack and submitting it to a cluster have in common."""

from pathlib import Path

from dockcast.home import Home
from dockcast.services.java import LEAN_JVM, LOG_WARNINGS, java_home


def jvm_environment(home: Home, heap_mb: int) -> dict[str, str]:
    """Variables for PyFlink's launcher, which otherwise logs into its own package's folder."""
    logging = home.folder("flink") / "log4j2.properties"
    logging.write_text(LOG_WARNINGS)
    flags = [*LEAN_JVM, f"-Xmx{heap_mb}m", "-XX:+ExitOnOutOfMemoryError"]
    return {
        "DOCKCAST_HOME": str(home.root),
        "JAVA_HOME": str(java_home()),
        "JVM_ARGS": " ".join([*flags, "-Djava.net.preferIPv4Stack=true"]),
        "FLINK_LOG_DIR": str(home.folder("logs")),
        "LOG4J_PROPERTIES": str(logging),
    }


def newest_checkpoint(checkpoints: Path) -> Path | None:
    """The last complete checkpoint that any run of the job left in this folder."""
    complete = checkpoints.glob("*/chk-*/_metadata")
    newest = max(complete, key=lambda metadata: metadata.stat().st_mtime_ns, default=None)
    return newest and newest.parent
