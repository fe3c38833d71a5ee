"""Beam's Python worker lives on when its JVM is killed, beside the worker that replaces it."""

import os
import threading
import time
from contextlib import suppress
from functools import cache

import psutil


@cache
def exit_with_the_jvm() -> None:
    for ancestor in psutil.Process().parents():
        if ancestor.name() == "java":
            threading.Thread(target=_exit_after, args=(ancestor,), daemon=True).start()
            return


def _exit_after(jvm: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        while jvm.is_running() and jvm.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
