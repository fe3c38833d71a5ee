"""The library: settings, mappings, the lake, trips, dock supply and features."""
