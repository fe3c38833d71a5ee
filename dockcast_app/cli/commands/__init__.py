"""Each module here adds the commands of its `app` to the CLI."""
