"""`python -m dockcast_app.board --port PORT`, as `dockcast up` runs it."""

import uvicorn
from fastapi.middleware.trustedhost import TrustedHostMiddleware

from dockcast.home import Home
from dockcast.services.ports import LOOPBACK
from dockcast.web import run_server
from dockcast_app.board.app import create_app


def serve(home: Home, host: str, port: int) -> None:
    """Serve the dispatch board."""
    app = create_app(home)
    if host in (local_names := [LOOPBACK, "localhost"]):
        # Otherwise any web page could read the board, by pointing its own name at this machine.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=local_names)
    uvicorn.run(app, host=host, port=port, ws="none", access_log=False, server_header=False)


if __name__ == "__main__":
    run_server(serve)
