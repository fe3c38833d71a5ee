"""Where raw files and everything derived from them are kept."""
