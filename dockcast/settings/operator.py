"""An `[operators.<name>]` table. Having one makes the operator active."""

from datetime import time
from typing import Annotated

from pydantic import Field

from dockcast.settings.calendar import Event, HolidayChanges
from dockcast.settings.plan import PlanSettings
from dockcast.settings.section import Section
from dockcast.settings.weekly import Rush

# HTTP headers. Their names are tokens, and their values one line of ASCII.
Headers = dict[
    Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]+$")], Annotated[str, Field(pattern=r"^[ -~]+$")]
]


class OperatorSettings(Section):
    # A folder, `sftp://user@host/folder` or `s3://bucket/prefix`. Default: the home's inbox.
    source: str | None = None
    # Local time by which each day's trip file is expected.
    file_due: time = time(4)
    # False for an operator that publishes less often, or is closed for the season.
    daily_files: bool = True
    rushes: tuple[Rush, ...] = (
        Rush(start=time(7), end=time(10)),
        Rush(start=time(16), end=time(19)),
    )
    forecast_lead_minutes: int = 90
    # Replaces the mapping's GBFS address. Here and in the headers, `${NAME}` is a secret.
    gbfs_url: str | None = None
    gbfs_headers: Headers = Field(default_factory=dict)
    poll: bool = True
    holidays: HolidayChanges = HolidayChanges()
    events: tuple[Event, ...] = ()
    # Only the keys that differ from `[plan]`. Read them with `Settings.plan_for`.
    plan: PlanSettings = PlanSettings()
