"""The local stack: its processes, and the supervisor that keeps them running."""
