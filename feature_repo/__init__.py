"""Feast's definitions. `store/` reads and writes through them."""
