"""What the `feast` command needs to work in `feature_repo/`."""
