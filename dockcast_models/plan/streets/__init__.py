"""Driving times from an OpenStreetMap extract."""
