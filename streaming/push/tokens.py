"""Bearer tokens, each for one operator. Only their hashes are kept."""

import hashlib
import secrets
from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, ValidationError

from dockcast.errors import DockcastError, describe_invalid
from dockcast.lake.store import Lake

KEY = "push/tokens.json"
# How long a server may use its copy of the token list before reading it again.
TOKEN_CACHE_S = 0.5


class Token(BaseModel):
    id: str
    operator: str
    label: str
    # A token is 256 random bits, so a slow hash would add nothing.
    sha256: str
    created_at: datetime
    revoked_at: datetime | None = None


class TokenList(BaseModel):
    format_version: Literal[1] = 1
    tokens: list[Token] = []


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def read_tokens(lake: Lake) -> list[Token]:
    try:
        return TokenList.model_validate_json(lake.read(KEY) or b"{}").tokens
    except ValidationError as error:
        raise DockcastError(
            f"The lake's {KEY} is damaged or from a newer Dockcast: {describe_invalid(error)}"
        ) from error


def create_token(lake: Lake, operator: str, label: str = "") -> tuple[Token, str]:
    """The stored record, and the secret, which cannot be recovered later."""
    token_id = secrets.token_hex(6)
    secret = f"dockcast_{token_id}_{secrets.token_urlsafe(32)}"
    token = Token(
        id=token_id, operator=operator, label=label, sha256=digest(secret), created_at=_now()
    )
    with lake.lock("push-tokens"):
        _write(lake, [*read_tokens(lake), token])
    return token, secret


def revoke_token(lake: Lake, token_id: str) -> Token:
    with lake.lock("push-tokens"):
        tokens = read_tokens(lake)
        for token in tokens:
            if token.id == token_id:
                token.revoked_at = token.revoked_at or _now()
                _write(lake, tokens)
                return token
    # Not echoed: it may be a pasted secret.
    raise DockcastError("No token has that id. `dockcast token list` shows the ids.")


def _write(lake: Lake, tokens: list[Token]) -> None:
    lake.write(KEY, TokenList(tokens=tokens).model_dump_json(indent=1).encode())


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
