"""What the board's and the push API's servers have in common."""

import argparse
import logging
import sys
from collections.abc import Callable
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.types import Lifespan

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.services.ports import LOOPBACK


def offline_api(title: str, summary: str, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """An application whose `/docs` needs no internet."""
    return FastAPIOffline(
        title=title,
        summary=summary,
        version=version("dockcast"),
        lifespan=lifespan,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )


def run_server(serve: Callable[[Home, str, int], None]) -> None:
    """Call `serve` with the home, and the host and port from the command line."""
    parser = argparse.ArgumentParser(description=serve.__doc__)
    parser.add_argument("--host", default=LOOPBACK)
    parser.add_argument("--port", type=int, required=True)
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    try:
        serve(Home.open(), arguments.host, arguments.port)
    except DockcastError as error:
        sys.exit(str(error))
