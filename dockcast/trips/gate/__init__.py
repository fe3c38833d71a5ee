"""Second stage: read a landed file, and split its rows into trips and quarantine."""
