"""The `[push]` table: quotas, limits and TLS of the API that takes dock events."""

from pathlib import Path
from typing import Self

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from dockcast.settings.section import Section


class PushSettings(Section):
    # Each operator's own quota. It may save up `burst_s` seconds of it.
    batches_per_s: PositiveFloat = 50
    lines_per_s: PositiveFloat = 5_000
    bytes_per_s: PositiveFloat = 2_000_000
    burst_s: float = Field(10, ge=1)
    uploads_at_once: PositiveInt = 16

    most_unpacked_bytes: PositiveInt = 8_000_000
    most_lines: PositiveInt = 20_000
    body_timeout_s: PositiveFloat = 5

    delivery_timeout_s: float = Field(5, ge=1)
    # Of all operators, sent to Kafka and not yet acknowledged.
    most_backlog_bytes: PositiveInt = 32_000_000

    # PEM files; a relative path is taken from the home. With `tls_client_ca`, senders must also
    # show a certificate signed by it.
    tls_certificate: Path | None = None
    tls_key: Path | None = None
    tls_client_ca: Path | None = None

    @model_validator(mode="after")
    def _tls_has_a_certificate(self) -> Self:
        if (self.tls_key or self.tls_client_ca) and not self.tls_certificate:
            raise ValueError("tls_key and tls_client_ca need tls_certificate")
        return self
