"""The `[storage]` table: where state lives when it is not under `DOCKCAST_HOME`."""

from dockcast.settings.section import Section


class StorageSettings(Section):
    # `host:port` of an existing Valkey. Its password comes from DOCKCAST_VALKEY_PASSWORD.
    valkey: str | None = None
    valkey_tls: bool = False
