"""The Dagster instance that the CLI, the UI and the daemon share."""

from pathlib import Path
from typing import Any

import yaml

from assets.tags import QUEUE
from dockcast.files import write_atomically
from dockcast.home import Home


def prepare_dagster_home(home: Home) -> Path:
    """Write `dagster.yaml` from the settings, and return the folder for DAGSTER_HOME."""
    folder = home.folder("dagster")
    file = folder / "dagster.yaml"
    content = b"# Generated from dockcast.toml.\n" + yaml.safe_dump(_config(home)).encode()
    if not file.exists() or file.read_bytes() != content:
        write_atomically(file, content)
    return folder


def _config(home: Home) -> dict[str, Any]:
    operations = home.settings.operations
    slots = {"live": operations.live_slots, "backfill": operations.backfill_slots}
    return {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        "run_coordinator": {
            "module": "sensors.queues",
            "class": "TwoQueueCoordinator",
            "config": {
                "max_concurrent_runs": -1,
                "dequeue_interval_seconds": 1,
                "tag_concurrency_limits": [
                    {"key": QUEUE, "value": queue, "limit": limit} for queue, limit in slots.items()
                ],
            },
        },
        "run_monitoring": {"enabled": True, "poll_interval_seconds": 15},
        "run_retries": {"enabled": True, "max_retries": operations.retries},
        # One operator's slow source must not hold up the others' ticks.
        "sensors": {"use_threads": True, "num_workers": 8},
        "retention": {"sensor": {"purge_after_days": {"skipped": 1, "failure": 30, "success": 30}}},
        # Capturing a run's output costs several helper processes per run; its events are kept.
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
    }
