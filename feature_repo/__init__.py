"""Feast definitions, and the reads and writes that go through them."""
