"""A Java runtime, and jars from Maven Central that are checked against pinned digests."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from dockcast.errors import DockcastError
from dockcast.services.programs import conda_prefix, user_cache

# For servers that share a small machine: start fast, and keep no threads for collecting garbage.
LEAN_JVM = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xms64m")

# A log4j2.properties.
LOG_WARNINGS = """\
rootLogger=WARN, console
appender.console.type=Console
appender.console.name=console
appender.console.layout.type=PatternLayout
appender.console.layout.pattern=%d %p %c{1} %m%n
"""

# Kafka 4 needs 17, and Flink 2.2 supports up to 21. `streaming.job.loopback` sets a private field
# of the JDK, so only the versions that it was tested on are used.
_USABLE_VERSIONS = ("17", "21")


@cache
def java_home() -> Path:
    """The Java on PATH if Kafka and Flink can run on it, else conda-forge's."""
    if java := shutil.which("java"):
        asked = [java, "-XshowSettings:properties", "-version"]
        report = subprocess.run(asked, capture_output=True, text=True).stderr
        found = dict(re.findall(r"^\s+java\.(home|specification\.version) = (.+)$", report, re.M))
        if found.get("specification.version") in _USABLE_VERSIONS:
            return Path(found["home"])
    return conda_prefix("openjdk=17") / "lib" / "jvm"


def jars(bundle: str) -> list[Path]:
    """The jars of one table in `jars.toml`, fetched if this user does not have them yet."""
    pinned: dict[str, str] = tomllib.loads(Path(__file__).with_name("jars.toml").read_text())[
        bundle
    ]
    folder = user_cache("jars")
    paths = {name: folder / f"{'-'.join(name.split(':')[1:])}.jar" for name in pinned}
    with FileLock(folder / ".lock"):
        if missing := [name for name, path in paths.items() if not path.exists()]:
            print(f"Fetching the {bundle} jars from Maven Central (once)", file=sys.stderr)
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(lambda name: fetch_jar(name, pinned[name], paths[name]), missing))
    return list(paths.values())


def fetch_jar(coordinate: str, sha256: str, target: Path) -> None:
    from jgo.maven import MavenContext

    group, artifact, version = coordinate.split(":")
    with TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        mirror = os.environ.get("DOCKCAST_MAVEN_MIRROR")
        remotes = {"mirror": mirror.rstrip("/")} if mirror else None
        maven = MavenContext(repo_cache=Path(scratch), remote_repos=remotes, timeout=60)
        try:
            jar = maven.project(group, artifact).at_version(version).artifact().resolve()
        except (OSError, RuntimeError) as error:
            raise DockcastError(
                f"Cannot fetch {coordinate} from Maven Central ({error}). "
                f"Check the network, set DOCKCAST_MAVEN_MIRROR, or put the jar at {target}."
            ) from error
        # jgo only warns about a bad checksum.
        if hashlib.sha256(jar.read_bytes()).hexdigest() != sha256:
            raise DockcastError(f"{coordinate} arrived with the wrong SHA-256, and was discarded.")
        jar.replace(target)
