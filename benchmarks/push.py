"""The push API under a steady load of 20-line batches from 40 operators, with a real broker.

Batches are sent on schedule whatever the answers, and timed from when they were due.
"""

import argparse
import asyncio
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
import uvloop

from dockcast.home import Home
from dockcast.services.ports import LOOPBACK
from dockcast_app.stack.control import borrowed_stack
from streaming.push.tokens import create_token
from tests.support.pushing import ndjson, status
from tests.support.servers import running_server

OPERATORS, LINES = 40, 20
TARGET_RATE, TARGET_P99_MS = 500, 200
MOST_CONNECTIONS = 800


def request_of(home: Home, operator: str) -> bytes:
    """Ready-made, as an HTTP library would use more CPU than the server does."""
    _, secret = create_token(home.lake, operator)
    flags = {"is_renting": True, "is_returning": True, "is_installed": True}
    body = ndjson(
        *(status(str(n), n, last_reported=int(time.time()), **flags) for n in range(LINES))
    )
    head = (
        f"POST /v1/batches HTTP/1.1\r\nHost: {LOOPBACK}\r\nAuthorization: Bearer {secret}\r\n"
        f"X-Batch-Id: 1\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


async def load(
    port: int, requests: list[bytes], rate: int, seconds: float
) -> tuple[list[float], Counter[str]]:
    idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
    slots = asyncio.Semaphore(MOST_CONNECTIONS)
    latencies_ms: list[float] = []
    answers: Counter[str] = Counter()

    async def send(request: bytes, due: float) -> None:
        async with slots:
            while idle and idle[-1][0].at_eof():
                idle.pop()[1].close()
            reader, writer = idle.pop() if idle else await asyncio.open_connection(LOOPBACK, port)
            writer.write(request)
            try:
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(head.split(b"content-length: ")[1].split()[0]))
            except (asyncio.IncompleteReadError, ConnectionError):
                answers["dropped"] += 1
                return
            idle.append((reader, writer))
        latencies_ms.append((time.perf_counter() - due) * 1000)
        answers[head.split()[1].decode()] += 1

    start = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for number in range(int(rate * seconds)):
            due = start + number / rate
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            group.create_task(send(requests[number % len(requests)], due))
    for _, writer in idle:
        writer.close()
    return latencies_ms, answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="at each rate")
    parser.add_argument("--rates", type=int, nargs="+", default=range(TARGET_RATE, 4001, 500))
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        home = Home.open(Path(folder))
        # The server is being measured, not its quotas.
        home.settings_file.write_text("[push]\nbatches_per_s = 1000\nlines_per_s = 20000\n")
        requests = [request_of(home, f"city_{number}") for number in range(OPERATORS)]
        with borrowed_stack(home, ["kafka"]), running_server(home, "streaming.push") as server:
            process = psutil.Process(server.process.pid)
            uvloop.run(load(server.port, requests, 200, arguments.seconds))  # Warms the broker.
            print(f"Target: {TARGET_RATE} batches/s with p99 under {TARGET_P99_MS} ms")
            held = 0
            for rate in arguments.rates:
                cpu_s = sum(process.cpu_times()[:2])
                latencies, answers = uvloop.run(
                    load(server.port, requests, rate, arguments.seconds)
                )
                cpu_ms = (sum(process.cpu_times()[:2]) - cpu_s) * 1000 / answers.total()
                p50, p99 = np.percentile(latencies, [50, 99])
                print(
                    f"{rate:5} batches/s: p50 {p50:.1f} ms, p99 {p99:.1f} ms, {cpu_ms:.2f} CPU ms "
                    f"a batch, {process.memory_info().rss / 1e6:.0f} MB, answers {dict(answers)}"
                )
                if p99 >= TARGET_P99_MS or set(answers) != {"202"}:
                    break
                held = rate
            print(f"Highest rate held, of those tried: {held} batches/s")


if __name__ == "__main__":
    main()
