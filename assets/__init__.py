"""Dagster assets, checks, jobs and resources: thin wiring around the library."""

import warnings

# Backfill policies are in beta; the pinned minor version of Dagster keeps them as they are.
warnings.filterwarnings("ignore", message=".*`backfill_policy`.* is currently in beta")
