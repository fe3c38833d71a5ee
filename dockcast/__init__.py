"""The library: settings, mappings, lake, trips, features, forecast and plan."""
