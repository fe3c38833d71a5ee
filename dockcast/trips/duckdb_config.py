"""How every in-memory DuckDB connection is set up."""

# Past the limit DuckDB spills to disk, so memory does not grow with the file.
DUCKDB_CONFIG = {
    "memory_limit": "700MB",
    "preserve_insertion_order": "false",
    "autoinstall_known_extensions": "false",
}
