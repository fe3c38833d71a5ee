"""Holds the home's Valkey for the stack. Ends when Valkey dies, so the supervisor starts both."""

import signal
import sys

from dockcast.home import Home
from dockcast.services.valkey import running_valkey, wait_for_valkey_exit

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    home = Home.open()
    with running_valkey(home):
        wait_for_valkey_exit(home)
    sys.exit("Valkey has stopped.")
