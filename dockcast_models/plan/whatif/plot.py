"""What each fleet size loses, as a picture."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from dockcast_models.plan.whatif.replay import Outcome

_MOST_DATE_TICKS = 10


def plot_outcomes(outcomes: Sequence[Outcome], title: str, path: Path) -> None:
    draw_outcomes(outcomes, title).savefig(path, dpi=110)


def draw_outcomes(outcomes: Sequence[Outcome], title: str) -> Figure:
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    figure.suptitle(title)
    totals, daily = figure.subplots(1, 2, width_ratios=(1, 2))
    for index, outcome in enumerate(outcomes):
        colour = f"C{index}" if outcome.vans else "#777"
        bar = totals.bar(str(outcome.vans), outcome.lost, color=colour)
        totals.bar_label(bar, [f"{outcome.lost:,}\n{outcome.driving_hours:,.0f} h driven"], size=8)
        days, lost = zip(*outcome.lost_by_day.items(), strict=True)
        daily.plot(days, lost, color=colour, marker=".", label=str(outcome.vans))
    totals.set(xlabel="vans", ylabel="trips lost", ymargin=0.15)
    daily.set(ylabel="trips lost each day", ylim=(0, None))
    # Left to itself, the axis would mark hours between a few days.
    ticks = days[:: math.ceil(len(days) / _MOST_DATE_TICKS)]
    daily.set_xticks(ticks, map(str, ticks), rotation=30)
    daily.legend(title="vans", ncols=5, frameon=False)
    for axes in (totals, daily):
        axes.spines[["top", "right"]].set_visible(False)
    return figure
