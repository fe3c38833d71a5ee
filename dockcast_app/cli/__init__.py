"""The `dockcast` command. Modules here import heavy libraries inside their commands."""
