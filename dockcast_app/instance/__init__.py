"""Dagster's instance: its configuration, event log and run queues."""
