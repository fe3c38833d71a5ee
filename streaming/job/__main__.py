"""`python -m streaming.job`: run the job here, or keep it running on the settings' cluster."""

import sys

from dockcast.errors import DockcastError
from dockcast.home import Home


def main() -> None:
    home = Home.open()
    if home.settings.stream.flink.cluster:
        from streaming.job.cluster import keep_deployed

        keep_deployed(home)
    else:
        from streaming.job.function import SupplyFunction
        from streaming.job.local import run_locally

        run_locally(home, SupplyFunction(home.root))


if __name__ == "__main__":
    try:
        main()
    except DockcastError as error:
        sys.exit(str(error))
