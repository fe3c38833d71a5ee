"""The `[stack]` table: addresses of the local servers."""

from typing import Annotated

from pydantic import Field

from dockcast.settings.section import Section

# Unset, a free port is chosen once and remembered.
_Port = Annotated[int | None, Field(ge=1, le=65_535)]


class StackSettings(Section):
    dagster_host: str = "127.0.0.1"
    dagster_port: _Port = None
    board_host: str = "127.0.0.1"
    board_port: _Port = None
    push_host: str = "127.0.0.1"
    push_port: _Port = None
    # Whether `dockcast up` also starts Feast's own HTTP feature server.
    feature_server: bool = False
    feature_server_host: str = "127.0.0.1"
    feature_server_port: _Port = None
