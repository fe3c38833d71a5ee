"""`python -m streaming.push --port PORT`, as `dockcast up` runs it."""

import math
import ssl

import uvicorn

from dockcast.errors import DockcastError
from dockcast.home import Home
from dockcast.web import run_server
from streaming.producer import SupplyProducer
from streaming.push.app import create_app
from streaming.push.connection import bounded_protocol


def serve(home: Home, host: str, port: int) -> None:
    """Serve the push API."""
    settings = home.settings.push
    certificate, key, client_ca = (
        path and str(home.root / path.expanduser())
        for path in (settings.tls_certificate, settings.tls_key, settings.tls_client_ca)
    )
    with SupplyProducer(home, timeout_s=settings.delivery_timeout_s) as producer:
        config = uvicorn.Config(
            create_app(home, producer),
            host,
            port,
            # Later than the body's own time-out, which can still answer 408.
            http=bounded_protocol(settings.body_timeout_s + 2),
            ws="none",
            # Enough for open batches; an idle TLS connection would hold a stop for 30 s.
            timeout_graceful_shutdown=math.ceil(settings.delivery_timeout_s) + 1,
            # A sender might put its token in the URL.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            ssl_certfile=certificate,
            ssl_keyfile=key,
            ssl_ca_certs=client_ca,
            ssl_cert_reqs=ssl.CERT_REQUIRED if client_ca else ssl.CERT_NONE,
        )
        try:
            config.load()
        except OSError as error:
            raise DockcastError(
                f"The TLS files that [push] names cannot be loaded: {error}"
            ) from error
        uvicorn.Server(config).run()


if __name__ == "__main__":
    run_server(serve)
