"""`python -m streaming.job SCRATCH`: run the job here, or keep it running on a cluster."""

import sys
from pathlib import Path

from dockcast.home import Home
from streaming.job.cluster import keep_deployed
from streaming.job.function import SupplyFunction
from streaming.job.local import run_locally

if __name__ == "__main__":
    home = Home.open()
    if home.settings.stream.flink.cluster:
        keep_deployed(home)
    else:
        run_locally(home, SupplyFunction(home.root), scratch=Path(sys.argv[1]))
