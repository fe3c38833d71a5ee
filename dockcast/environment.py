"""Settings name their secrets as `${VARIABLE}`, and the environment holds them."""

import logging
import os
import re
from urllib.parse import quote

from dockcast.errors import DockcastError

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_BEFORE_HOST = re.compile(r"[^/?#]*://([^/?#]*@)?")

# At INFO, httpx logs each URL whole, with any key in it. At DEBUG, httpcore logs redirects.
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpcore").setLevel(logging.WARNING)


def with_secrets(setting: str, *, in_url: bool = False) -> str:
    def secret(found: re.Match[str]) -> str:
        value = os.environ.get(found[1], "").strip()
        if not (value and value.isascii() and value.isprintable()):
            raise DockcastError(
                f"dockcast.toml names the environment variable {found[1]}, which is not set, or "
                "is not one line of ASCII. Set it, and start Dockcast again."
            )
        # A variable that opens the URL or its host is an address, whose `:` and `/` must stay.
        before = setting[: found.start()]
        is_user = "@" in re.split(r"[/?#]", setting[found.end() :])[0]
        is_address = not before or (_BEFORE_HOST.fullmatch(before) and not is_user)
        return quote(value, safe="") if in_url and not is_address else value

    return _VARIABLE.sub(secret, setting)
