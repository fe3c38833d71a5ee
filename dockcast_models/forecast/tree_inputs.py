"""What the trees see of a case. Most inputs are ratios, so that all stations teach each other."""

import numpy as np

from dockcast.features.calendar import SATURDAY
from dockcast.features.cube import Floats
from dockcast.features.schema import DIRECTIONS
from dockcast_models.forecast.cases import Cases

# Keeps a ratio of two small counts near 1.
_PSEUDO_COUNT = 0.1


def tree_inputs(cases: Cases) -> dict[str, Floats]:
    """Each input as [case, direction], or as [case] if it is the same both ways."""
    kind, seasonal = cases.column("kind"), cases.seasonal
    recent = cases.lookup("recent", (kind >= SATURDAY).astype(np.int64))
    momentum = cases.table("momentum")[cases.rows]

    def against_seasonal(trips: Floats) -> Floats:
        return (trips + _PSEUDO_COUNT) / (seasonal + _PSEUDO_COUNT)

    def daily(days: int) -> Floats:
        return np.column_stack([cases.scalar(f"{way}_{days}d") for way in DIRECTIONS])

    return {
        "direction": np.array([[0, 1]], np.float32),
        "clock_hour": cases.column("clock_hour").astype(np.float32),
        "day_kind": kind.astype(np.float32),
        "is_holiday": (kind != cases.weekdays).astype(np.float32),
        "lead_days": cases.column("lead_days").astype(np.float32),
        "seasonal": seasonal,
        "hour_before": against_seasonal(cases.lookup("profile", kind, -1)),
        "hour_after": against_seasonal(cases.lookup("profile", kind, 1)),
        "other_direction": against_seasonal(seasonal[:, ::-1]),
        "if_no_holiday": against_seasonal(cases.lookup("profile", cases.weekdays)),
        "mean_4w": against_seasonal(cases.lookup("mean_4w", kind)),
        "recent": recent,
        "recent_other_direction": recent[:, ::-1],
        "momentum": momentum[:, 1],
        "momentum_shorter": momentum[:, 0] / momentum[:, 1],
        "momentum_longer": momentum[:, 2] / momentum[:, 1],
        "daily_trips": daily(28),
        **{name: cases.scalar(name) for name in ("burstiness", "days_idle", "member_share")},
        # Capped at a month: a larger value would only let the trees memorise the date.
        "days_open": np.minimum(cases.scalar("days_open"), 28),
    }


def input_matrix(inputs: dict[str, Floats], cases: int) -> Floats:
    """[case x direction, input]."""
    matrix = np.empty((len(inputs), cases, 2), np.float32)
    for column, values in zip(matrix, inputs.values(), strict=True):
        column[:] = values if values.ndim == 2 else values[:, None]
    return matrix.reshape(len(inputs), -1).T
