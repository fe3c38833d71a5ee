"""Compiling the solver with numba: once for each version of its source, not once a command."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCE = Path(__file__).parent
# Compiled code allocates nothing, so it can do without numba's reference counts (`_nrt`), which
# would otherwise be updated for every array in every call.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a function that only compiled ones call. Inlining it saves passing every array."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))


def entry_point(function: Function) -> Function:
    """For a function that Python calls. Its machine code, with all that it calls, is kept."""
    config: Any = numba.config
    folder, usual_folder = _cache_folder(), config.CACHE_DIR
    config.CACHE_DIR = str(folder or "")
    try:
        return cast(Function, numba.njit(cache=bool(folder), nogil=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual_folder


@cache
def _cache_folder() -> Path | None:
    """The first that can be written to.

    Its name covers every file here, as numba itself notices only changes to the entry point's.
    """
    source = b"".join(file.read_bytes() for file in sorted(_SOURCE.glob("*.py")))
    name = f"solver-{hashlib.sha256(source).hexdigest()[:16]}"
    parents = [
        os.environ.get("NUMBA_CACHE_DIR"),
        _SOURCE / "__pycache__",
        user_cache_path("dockcast"),
        os.environ.get("DOCKCAST_HOME"),
    ]
    for parent in filter(None, parents):
        folder = Path(parent).expanduser() / name
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
            return folder
    return None
