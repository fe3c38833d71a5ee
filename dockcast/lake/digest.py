"""The checksum of audit records. `b2sum -l 256 FILE` gives the same value."""

import hashlib
from pathlib import Path


def new_hash() -> "hashlib.blake2b":
    # BLAKE2 is more than twice as fast as SHA-256 on processors without SHA instructions.
    return hashlib.blake2b(digest_size=32)


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, new_hash).hexdigest()
