"""A well-behaved sender."""

import json
import time

import httpx

from streaming.push.tokens import create_token


def status(station_id, bikes=3, **more):
    fields = {"station_id": station_id, "num_bikes_available": bikes, "num_docks_available": 9}
    return {"table": "station_status", "last_updated": int(time.time())} | fields | more


def information(station_id):
    fields = {"station_id": station_id, "name": "Quay", "lat": 59.9, "lon": 10.7}
    return {"table": "station_information", "last_updated": int(time.time())} | fields


def ndjson(*lines):
    return b"".join(json.dumps(line).encode() + b"\n" for line in lines)


def sender(home, url, operator, **options):
    _, secret = create_token(home.lake, operator)
    headers = {"Authorization": f"Bearer {secret}", "X-Batch-Id": "b-1"}
    return httpx.Client(base_url=url, headers=headers, timeout=120, **options)


def push(client, body, **headers):
    """As a sender should: again after a 503, which a busy machine may cause at any time."""
    for _ in range(60):
        answer = client.post("/v1/batches", content=body, headers=headers)
        if answer.status_code != 503:
            break
        time.sleep(int(answer.headers["Retry-After"]))
    return answer
