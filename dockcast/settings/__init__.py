"""A deployment's choices, read from `dockcast.toml`. Secrets come from the environment."""

import tomllib
from pathlib import Path

from pydantic import Field, ValidationError

from dockcast.errors import DockcastError, describe_invalid
from dockcast.settings.forecast import ForecastSettings
from dockcast.settings.gate import GateSettings
from dockcast.settings.operations import OperationsSettings
from dockcast.settings.operator import OperatorSettings
from dockcast.settings.plan import PlanSettings
from dockcast.settings.push import PushSettings
from dockcast.settings.section import Section
from dockcast.settings.stack import StackSettings
from dockcast.settings.storage import StorageSettings
from dockcast.settings.stream import StreamSettings


class Settings(Section):
    operators: dict[str, OperatorSettings] = Field(default_factory=dict)
    gate: GateSettings = GateSettings()
    storage: StorageSettings = StorageSettings()
    stack: StackSettings = StackSettings()
    stream: StreamSettings = StreamSettings()
    push: PushSettings = PushSettings()
    forecast: ForecastSettings = ForecastSettings()
    plan: PlanSettings = PlanSettings()
    operations: OperationsSettings = OperationsSettings()

    def operator(self, name: str) -> OperatorSettings:
        """The operator's table, or the defaults if it is not active."""
        return self.operators.get(name, OperatorSettings())

    def plan_for(self, operator: str) -> PlanSettings:
        return self.plan.overridden_by(self.operator(operator).plan)


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    try:
        settings = Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise DockcastError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        raise DockcastError(f"Fix {path}: {describe_invalid(error)}") from error
    plans = {f"operators.{name}.plan": settings.plan_for(name) for name in settings.operators}
    for table, plan in ({"plan": settings.plan} | plans).items():
        if conflict := plan.conflict():
            raise DockcastError(f"Fix {path}: {table}: {conflict}")
    return settings
