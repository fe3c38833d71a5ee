"""Unpacking a body piece by piece, so that its reader can stop before memory runs out."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Protocol

import zstandard

# zstd cannot be told how much to put out, but this much input yields at most about 8 MB.
SLICE_BYTES = 256
BROKEN_PACKING = (zlib.error, zstandard.ZstdError, EOFError)


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, /) -> bytes: ...


# By `Content-Encoding`.
DECOMPRESSORS: dict[str, Callable[[], Decompressor]] = {
    "gzip": partial(zlib.decompressobj, wbits=zlib.MAX_WBITS | 16),
    "deflate": zlib.decompressobj,
    "zstd": lambda: zstandard.ZstdDecompressor().decompressobj(),
}


def unpacked_pieces(body: bytes, encoding: str) -> Iterator[bytes]:
    """The body must be whole frames and nothing else."""
    return _frames(body, DECOMPRESSORS[encoding], b"")


def forgivingly_unpacked(body: bytes, encoding: str) -> Iterator[bytes]:
    """As browsers do, this takes deflate without its header, bytes after the end, or no checksum.

    The reader must notice content that is cut short.
    """
    start = DECOMPRESSORS[encoding]
    if encoding == "deflate" and not _has_zlib_header(body):
        start = partial(zlib.decompressobj, wbits=-zlib.MAX_WBITS)
    with suppress(EOFError):
        # Every frame of a body opens with the same two bytes.
        yield from _frames(body, start, body[:2])


def _frames(body: bytes, start: Callable[[], Decompressor], opening: bytes) -> Iterator[bytes]:
    position = 0
    while position < len(body) and body.startswith(opening, position):
        decompressor = start()
        while not decompressor.eof:
            if not (piece := body[position : position + SLICE_BYTES]):
                raise EOFError("it ends early")
            yield decompressor.decompress(piece)
            position += len(piece) - len(decompressor.unused_data)


def _has_zlib_header(body: bytes) -> bool:
    try:
        zlib.decompressobj().decompress(body[:2])
    except zlib.error:
        return False
    return True
