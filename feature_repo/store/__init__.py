"""Adapters between Feast and its two stores: Valkey online, and the lake offline."""
