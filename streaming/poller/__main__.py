"""`python -m streaming.poller`"""

import asyncio
import logging

from dockcast.home import Home
from dockcast.services.kafka import ensure_topics
from streaming.poller.schedule import poll_active_operators
from streaming.producer import SupplyProducer


async def main(home: Home) -> None:
    ensure_topics(home, timeout_s=120)
    with SupplyProducer(home) as producer:

        async def send(operator: str, messages: list[bytes]) -> None:
            await asyncio.wrap_future(producer.send(operator, messages))

        await poll_active_operators(home, send)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    asyncio.run(main(Home.open()))
