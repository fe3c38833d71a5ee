"""The push API's routes."""

from typing import Annotated

from fastapi import Depends, FastAPI, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException

from dockcast.home import Home
from dockcast.web import offline_api
from streaming.producer import SupplyProducer
from streaming.push.answers import Receipt, Refusal, try_later
from streaming.push.forwarder import RETRY_S, Forwarder
from streaming.push.intake import Intake
from streaming.push.metrics import Metrics
from streaming.push.openapi import REFUSALS, REQUEST
from streaming.push.senders import Senders


def create_app(home: Home, producer: SupplyProducer) -> FastAPI:
    senders = Senders(home.lake)
    forwarder = Forwarder(producer, home.settings.push)
    intake = Intake(forwarder, home.settings.push)
    metrics = Metrics(forwarder)
    bearer = HTTPBearer(auto_error=False, description="From `dockcast token create OPERATOR`.")
    app = offline_api("Dockcast push API", "Dock events from operators that have no public feed.")

    @app.post("/v1/batches", status_code=202, responses=REFUSALS, openapi_extra=REQUEST)
    async def push_batch(
        request: Request,
        credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
    ) -> Receipt:
        """Answers 202 only once Kafka has every accepted line. Sending a batch again is safe."""
        operator = ""
        try:
            with metrics.seconds.time():
                operator = await senders.identify(credentials.credentials if credentials else "")
                receipt = await intake.take(operator, request)
        except HTTPException as refusal:
            metrics.batches.labels(operator, refusal.status_code).inc()
            raise
        metrics.count(operator, receipt)
        return receipt

    @app.get("/healthz", responses={503: {"model": Refusal}})
    def health() -> dict[str, str]:
        """Whether Kafka can be reached."""
        if not producer.is_connected():
            raise try_later(503, "Kafka cannot be reached.", RETRY_S)
        return {"status": "ok"}

    @app.get("/metrics", response_class=Response)
    async def prometheus_metrics() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    return app
