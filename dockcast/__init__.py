"""The library: settings, mappings, the lake, trips, dock supply and features."""

import zoneinfo

# Without a search path, `zoneinfo` reads the declared `tzdata` package, not the machine's files.
zoneinfo.reset_tzpath([])
zoneinfo.ZoneInfo.clear_cache()
