"""What each possible stock leads to, at the start of the rush and now."""

from dataclasses import dataclass

import numpy as np

from dockcast_models.plan.queue import COUNTED, DECISIVE, IGNORED, Demand, Floats, Stocks, roll_back


@dataclass(frozen=True)
class Outlook:
    """Curves over the cells of `Stocks`."""

    # Refused pickups plus refused returns, up to the end of the rush.
    lost: Floats
    # The chance that at least one rider in the rush finds no bike, or no dock.
    risk_empty: Floats
    risk_full: Floats
    stock_at_rush: Floats


def outlook_at_rush(stocks: Stocks, rush: Demand) -> Outlook:
    refusals = [(COUNTED, COUNTED), (DECISIVE, IGNORED), (IGNORED, DECISIVE)]
    lost, empty, full = roll_back(stocks, rush, np.zeros((3, len(stocks.stock))), refusals)
    return Outlook(lost, empty, full, stocks.stock.astype(np.float64))


def outlook_now(stocks: Stocks, lead_up: Demand, at_rush: Outlook) -> Outlook:
    """Riders before the rush change the stock, and their lost trips count too.

    Otherwise a plan would strip a station at noon because it fills again by four.
    """
    after = np.stack([at_rush.lost, at_rush.risk_empty, at_rush.risk_full, at_rush.stock_at_rush])
    refusals = [(COUNTED, COUNTED), *[(IGNORED, IGNORED)] * 3]
    return Outlook(*roll_back(stocks, lead_up, after, refusals))
