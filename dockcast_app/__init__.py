"""What people touch: Dagster definitions, CLI, local stack, board and demo."""
