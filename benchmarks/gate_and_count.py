"""Dockcast's read, gate and count of one file, with no landing, Dagster or Feast."""

import json
import sys
from datetime import UTC, datetime
from pathlib import Path

from dockcast.home import Home
from dockcast.mappings.catalog import load_mapping
from dockcast.trips.accounts import ingest_report
from dockcast.trips.gate.gating import gate_deliveries
from dockcast.trips.landing.ledger import Delivery, editing_ledger, load_ledger
from dockcast.trips.landing.raw import filed_days
from dockcast.trips.merge.build import build
from dockcast.trips.merge.database import in_memory

if __name__ == "__main__":
    home, file = Home.open(), Path(sys.argv[1]).absolute()
    mapping = load_mapping(home, "citibike_nyc")
    # An absolute key makes a local lake read the file where it lies.
    delivery = Delivery(
        number=1,
        name=file.name,
        digest="",
        size_bytes=0,
        key=str(file),
        landed_at=datetime.now(UTC),
        days=filed_days(mapping, file.name),
    )
    with editing_ledger(home.lake, mapping.operator) as ledger:
        ledger.deliveries.append(delivery)
    gate_deliveries(home, mapping, [delivery])
    manifest = build(in_memory, home.lake, mapping)
    report = ingest_report(load_ledger(home.lake, mapping.operator), manifest, [1])
    print(json.dumps({"rows_read": report.rows_read, "accepted": report.accepted}))
