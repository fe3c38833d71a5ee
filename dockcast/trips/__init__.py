"""Landing, gating and merging deliveries into one trip and station model."""
