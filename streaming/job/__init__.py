"""The PyFlink job that turns supply messages into `station_supply`."""
