"""Replaying real trips with vans, to see what a fleet would have saved."""
