"""Validated facts about each operator's files."""
