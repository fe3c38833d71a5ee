"""How long an HTTP server has asked to be left alone."""

import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime

_LONGEST_S = 86_400


def retry_after_s(response_headers: Mapping[str, str]) -> float:
    text = response_headers.get("Retry-After", "")
    try:
        wait_s = (
            int(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
        )
    except ValueError:
        return 0
    return min(wait_s, _LONGEST_S)
