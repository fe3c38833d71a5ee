"""Turning a whole batch away."""

import math

from starlette.exceptions import HTTPException


def try_later(status: int, reason: str, wait_s: float) -> HTTPException:
    return HTTPException(status, reason, {"Retry-After": str(max(1, math.ceil(wait_s)))})
