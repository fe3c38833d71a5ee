"""Seeded, invented trips for the demo, tests and benchmarks."""
