"""Replaces this process with the home's Kafka broker."""

import os

from dockcast.home import Home
from dockcast.services.broker import broker_command
from dockcast.services.kafka import bootstrap_servers

if __name__ == "__main__":
    home = Home.open()
    command = broker_command(home, bootstrap_servers(home))
    os.chdir(home.folder("kafka"))
    os.execv(command[0], command)
