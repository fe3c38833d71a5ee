"""Polls the active operators' GBFS feeds into Kafka."""
