"""Deadlines, each operator's health, and alerts."""
