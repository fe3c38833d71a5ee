"""What the stack is running, and where. Quick, and starts nothing."""

from dataclasses import dataclass

from dockcast.home import Home
from dockcast_app.stack.processes import PROCESSES, Process
from dockcast_app.stack.supervisor import Supervisor


@dataclass(frozen=True)
class ProcessState:
    name: str
    # `running`, `starting`, `stopping`, or, between a death and its restart, `backoff` or `exited`.
    state: str
    pid: int | None
    address: str | None


def stack_state(home: Home) -> list[ProcessState]:
    """The processes that have been started; empty when the stack is down."""
    states = Supervisor(home).states()
    return [
        ProcessState(name, states[name][0].lower(), states[name][1] or None, address(home, process))
        for name, process in PROCESSES.items()
        if name in states and states[name][0] != "STOPPED"
    ]


def address(home: Home, process: Process) -> str | None:
    if process.scheme is None:
        return None
    if process.name == "flink" and (cluster := home.settings.stream.flink.cluster):
        return process.scheme + cluster
    secure = process.name == "push" and home.settings.push.tls_certificate
    return f"{'https://' if secure else process.scheme}{process.host(home)}:{process.port(home)}"
