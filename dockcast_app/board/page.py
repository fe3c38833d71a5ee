"""The page as one file, with its style and script inside."""

import base64
import hashlib
from importlib.resources import files
from typing import Any

from jinja2 import Template

from dockcast.home import Home

STATIC = files("dockcast_app.board") / "static"
# They share one scope, in this order.
SCRIPTS = ("elements", "words", "source", "map", "station", "plan", "health", "main")


def render_page(home: Home, saved: dict[str, Any] | None = None, saved_at: str = "") -> str:
    """With `saved`, the API's answers by path, the page needs no server."""
    style = _read("board.css")
    script = "\n".join(_read(f"{name}.js") for name in SCRIPTS)
    page: str = Template(_read("page.html"), autoescape=True).render(
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
        simulated=home.is_simulated,
        saved=saved,
        saved_at=saved_at,
    )
    return page


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _policy_hash(source: str) -> str:
    """The page's content security policy lets only this very text run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
