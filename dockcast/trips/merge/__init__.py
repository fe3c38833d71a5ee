"""Third stage: decide which files count, drop duplicates, and count trips by hour."""
