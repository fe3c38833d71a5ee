"""One batch's steps: charge the quota, unpack, validate, shed load, and forward to Kafka."""

import asyncio
import math
import re
from collections import defaultdict

from starlette.exceptions import HTTPException
from starlette.requests import Request

from dockcast.settings.push import PushSettings
from dockcast.supply.gbfs import INFORMATION
from dockcast.supply.messages import encode_messages
from streaming.push.answers import Receipt, Throttled
from streaming.push.body import receive, unpack
from streaming.push.forwarder import Forwarder
from streaming.push.lines import read_batch, split_lines
from streaming.push.quota import Quota

BATCH_ID = re.compile(r"[ -~]{1,128}")
# Turned away under pressure, as names and places rarely change and counts go stale in minutes.
SHED_FIRST = INFORMATION
# Larger batches are read on a thread, so that small ones do not queue behind them.
MAX_INLINE_BYTES = 32_000


class Intake:
    def __init__(self, forwarder: Forwarder, settings: PushSettings) -> None:
        self._forwarder = forwarder
        self._settings = settings
        self._quotas: dict[str, Quota] = defaultdict(lambda: Quota(settings))
        self._one_large_batch = asyncio.Lock()

    async def take(self, operator: str, request: Request) -> Receipt:
        quota = self._quotas[operator]
        with quota.upload():
            batch_id = request.headers.get("x-batch-id", "")
            if not BATCH_ID.fullmatch(batch_id):
                raise HTTPException(400, "Send an X-Batch-Id of 1 to 128 ASCII characters.")
            body = await receive(request, self._settings, quota.bytes)
            quota.check_debt()
            encoding = request.headers.get("content-encoding") or "identity"
            pressure_s = max(quota.pressure_s(), self._forwarder.pressure_s())
            text = unpack(body, encoding, self._settings, quota.bytes)
            lines = split_lines(text, self._settings.most_lines, quota.lines)
            if len(text) <= MAX_INLINE_BYTES:
                receipt, messages = _prepare(operator, batch_id, lines, pressure_s)
            else:
                async with self._one_large_batch:
                    receipt, messages = await asyncio.to_thread(
                        _prepare, operator, batch_id, lines, pressure_s
                    )
        if messages:
            await self._forwarder.send(operator, messages)
        return receipt


def _prepare(
    operator: str, batch_id: str, lines: list[bytes], pressure_s: float
) -> tuple[Receipt, list[bytes]]:
    batch = read_batch(lines)
    throttled = []
    if pressure_s and (shed := batch.tables.pop(SHED_FIRST, None)):
        throttled = [
            Throttled(table=SHED_FIRST, lines=len(shed), retry_after_s=math.ceil(pressure_s))
        ]
    # Information goes first, as it says which station a status belongs to.
    messages = [
        message
        for table in sorted(batch.tables)
        for message in encode_messages(operator, table, batch.tables[table])
    ]
    accepted = sum(map(len, batch.tables.values()))
    return Receipt(
        batch_id=batch_id, accepted=accepted, throttled=throttled, rejects=batch.rejects
    ), messages
