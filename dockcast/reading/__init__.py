"""From a delivered file's bytes to rows in one schema."""
