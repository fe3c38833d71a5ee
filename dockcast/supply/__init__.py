"""Dock supply: reading GBFS, following each station over time, and keeping its history."""
