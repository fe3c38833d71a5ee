"""The supply stream on real Kafka, Flink and Valkey: latency, sustained rate, and memory.

The yardstick is the same job with Feast's plain `write_to_online_store`.
"""

import argparse
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping, operator_names
from dockcast.mappings.model import Gbfs
from dockcast.services.ports import claim_port
from dockcast.services.waiting import wait_until
from dockcast.supply.columns import FEATURES
from dockcast.supply.gbfs import INFORMATION, STATUS
from dockcast.supply.messages import encode_messages
from dockcast_app.stack.control import borrowed_stack
from feature_repo.store.connection import open_store
from feature_repo.store.online import OnlineView
from feature_repo.supply import station_supply
from streaming.job.function import SupplyFunction
from streaming.job.local import run_locally
from streaming.producer import SupplyProducer

TARGET_P99_S, TARGET_RATIO = 2, 2
PROBES_PER_SECOND = 20


class PlainView(OnlineView):
    def write(self, operator, station_ids, rows, stamps):
        frame = pd.DataFrame(rows, columns=FEATURES.names())
        for moment in ("observed_at", "reported_at"):
            frame[moment] = pd.to_datetime(frame[moment], unit="s", utc=True)
        frame["event_timestamp"] = pd.to_datetime(stamps, unit="s", utc=True)
        frame["operator"], frame["station_id"] = operator, station_ids
        self._store.write_to_online_store(station_supply.name, frame)


class PlainFunction(SupplyFunction):
    def online_view(self, store):
        return PlainView(store, station_supply)


def run_job(root: Path, plain: bool) -> None:
    # By its module's name, so that Flink's workers can import it too.
    from benchmarks.supply import PlainFunction

    os.setsid()
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
    log = os.open(root / "logs" / "flink.log", os.O_WRONLY | os.O_CREAT)
    for stream in (1, 2):
        os.dup2(log, stream)
    run_locally(Home.open(root), (PlainFunction if plain else SupplyFunction)(root), root / "tmp")


class Load:
    """Every update changes its station: in each round, all stations have that round's bikes."""

    def __init__(self, home, store, producer, job, operators, stations):
        self.store, self.producer, self.job, self.round = store, producer, job, 0
        self.size = stations // operators
        self.keys = {}
        for name in operator_names(home)[:operators]:
            mapping = load_mapping(home, name)
            field = (mapping.gbfs or Gbfs()).station_field
            described = [{"station_id": f"s{n}", field: f"s{n}"} for n in range(self.size)]
            self.keys[name] = [mapping.trip_station_id(each) for each in described]
            producer.send(name, encode_messages(name, INFORMATION, described))
        self.updates_per_round = self.size * len(self.keys)

    def send(self, operator, numbers):
        now, bikes = time.time(), self.round
        flags = {"is_renting": True, "is_returning": True, "last_reported": int(now)}
        stations = [
            {"station_id": f"s{n}", "num_bikes_available": bikes, "num_ebikes_available": n % 3}
            | {"num_docks_available": n % 40, **flags}
            for n in numbers
        ]
        return self.producer.send(operator, encode_messages(operator, STATUS, stations, now))

    def readable(self, probes):
        """Which of these (operator, station number, round) Feast's own client can see."""
        rows = [{"operator": name, "station_id": self.keys[name][n]} for name, n, *_ in probes]
        found = self.store.get_online_features(["station_supply:bikes_available"], rows).to_dict()
        return [(b or 0) >= p[2] for b, p in zip(found["bikes_available"], probes, strict=True)]

    def backlog(self, rounds):
        """Updates a second, and the job's CPU per update, on snapshots that are already waiting."""
        members = [self.job, *self.job.children(recursive=True)]
        for member in members:
            member.suspend()
        for _ in range(rounds):
            self.round += 1
            for sent in [self.send(name, range(self.size)) for name in self.keys]:
                sent.result()
        started, cpu_before = time.perf_counter(), self.cpu_s()
        for member in members:
            member.resume()
        last = [(name, self.size - 1, self.round) for name in self.keys]
        wait_until(lambda: all(self.readable(last)), "the job did not catch up", 900)
        updates = rounds * self.updates_per_round
        return updates / (time.perf_counter() - started), (self.cpu_s() - cpu_before) / updates

    def paced(self, rate, seconds, batch):
        """Seconds from each probed message being due to its being readable."""
        waiting, latencies, sending = [], [], True

        def watch():
            while sending or waiting:
                if probes := waiting[:200]:
                    seen, now = self.readable(probes), time.perf_counter()
                    for probe, is_seen in zip(probes, seen, strict=True):
                        if is_seen:
                            latencies.append(now - probe[3])
                            waiting.remove(probe)
                time.sleep(0.1)

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        probe_every = max(rate // batch // PROBES_PER_SECOND, 1) | 1
        started, messages = time.perf_counter(), self.messages(batch)
        for index in range(int(seconds * rate / batch)):
            due = started + index * batch / rate
            time.sleep(max(due - time.perf_counter(), 0))
            name, numbers = next(messages)
            self.send(name, numbers)
            if index % probe_every == 0:
                waiting.append((name, numbers[-1], self.round, due))
        sending = False
        watcher.join()
        return latencies

    def messages(self, batch):
        while True:
            self.round += 1
            for first in range(0, self.size, batch):
                for name in self.keys:
                    yield name, range(first, first + batch)

    def cpu_s(self):
        return sum(sum(p.cpu_times()[:2]) for p in [self.job, *self.job.children(recursive=True)])

    def memory_mb(self):
        return (
            sum(p.memory_info().rss for p in [self.job, *self.job.children(recursive=True)]) / 1e6
        )


@contextmanager
def running(options, plain: bool) -> Iterator[Load]:
    with TemporaryDirectory() as folder:
        home = Home.open(Path(folder))
        with (
            borrowed_stack(home, ["valkey", "kafka"]),
            open_store(home) as store,
            SupplyProducer(home, timeout_s=120) as producer,
        ):
            claim_port(home, "flink")
            job = multiprocessing.get_context("spawn").Process(
                target=run_job, args=(home.root, plain)
            )
            job.start()
            try:
                sizes = options.operators, options.stations
                load = Load(home, store, producer, psutil.Process(job.pid), *sizes)
                load.backlog(rounds=2)
                yield load
            finally:
                os.killpg(job.pid, signal.SIGKILL)
                job.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--operators", type=int, default=40)
    parser.add_argument("--stations", type=int, default=30_000)
    parser.add_argument("--rate", type=int, default=1000, help="station updates a second")
    parser.add_argument("--seconds", type=int, default=300, help="of each kind of message")
    parser.add_argument("--rounds", type=int, default=14, help="of snapshots, for the top rate")
    options = parser.parse_args()

    with running(options, plain=False) as load:
        rate, cpu_s = load.backlog(options.rounds)
        memory = [load.memory_mb()]
        for kind, batch in (("snapshots", load.size), ("single stations", 1)):
            latencies, cpu_before = [], load.cpu_s()
            for _ in range(options.seconds // 60 or 1):
                latencies += load.paced(options.rate, min(options.seconds, 60), batch)
                memory.append(load.memory_mb())
            p50, p99 = np.percentile(latencies, [50, 99])
            print(
                f"{kind} at {options.rate:,}/s: p50 {p50:.2f} s, p99 {p99:.2f} s "
                f"(target {TARGET_P99_S} s; {len(latencies):,} probes), "
                f"job CPU {(load.cpu_s() - cpu_before) / options.seconds:.0%} of a core",
                flush=True,
            )
        print("job memory by the minute, MB:", *(f"{each:.0f}" for each in memory), flush=True)
    with running(options, plain=True) as load:
        plain_rate, plain_cpu_s = load.backlog(options.rounds)
    print(f"sustained snapshots: {rate:,.0f} updates/s, {cpu_s * 1e6:.0f} us of job CPU each")
    print(f"write_to_online_store: {plain_rate:,.0f} updates/s, {plain_cpu_s * 1e6:.0f} us each")
    print(f"ratio {rate / plain_rate:.2f} (target {TARGET_RATIO})")


if __name__ == "__main__":
    main()
