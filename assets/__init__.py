"""Dagster assets, checks, jobs and resources: thin wiring around the library."""
