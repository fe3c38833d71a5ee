"""What people touch: Dagster definitions, CLI, local stack, board and demo."""

import gc
import os

# Feast has typeguard parse and rewrite its source on every import, which doubles the import's time.
os.environ.setdefault("TYPEGUARD_DISABLE", "1")
# Importing Dagster and Feast makes a million lasting objects; the default of 700 scans them often.
gc.set_threshold(100_000)
