"""What the OpenAPI page says of `POST /v1/batches`, whose handler reads the raw request."""

from typing import Any

from streaming.push.answers import Refusal

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "Malformed as a whole: no batch id, broken compression, or not NDJSON.",
        401: "No token, or one that is unknown or revoked.",
        408: "The body came too slowly.",
        413: "Over 1 MB as sent, or over the limit on unpacked bytes or lines.",
        429: "The operator is over its quota. Wait for `Retry-After` seconds.",
        503: "Kafka cannot take it. Send it again after `Retry-After` seconds.",
    }.items()
}

REQUEST = {
    "parameters": [
        {
            "name": "X-Batch-Id",
            "in": "header",
            "required": True,
            "description": "Your name for the batch. It comes back in the answer.",
            "schema": {"type": "string", "minLength": 1, "maxLength": 128},
        },
        {
            "name": "Content-Encoding",
            "in": "header",
            "schema": {"type": "string", "enum": ["gzip", "zstd"]},
        },
    ],
    "requestBody": {
        "required": True,
        "description": "One JSON object a line: `table` (`station_status` or "
        "`station_information`), `last_updated` (when it was observed), and GBFS fields.",
        "content": {
            "application/x-ndjson": {
                "schema": {"type": "string"},
                "example": '{"table": "station_status", "last_updated": 1719806400, '
                '"station_id": "377", "num_bikes_available": 4, "num_docks_available": 25}\n',
            }
        },
    },
}
