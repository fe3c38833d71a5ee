"""The dispatch board: one page, and the JSON API behind it."""
