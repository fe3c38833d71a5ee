"""Unpacking a body piece by piece, so that its reader can stop before memory runs out."""

import zlib
from collections.abc import Callable, Iterator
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
    position = 0
    while position < len(body):
        decompressor = DECOMPRESSORS[encoding]()
        while not decompressor.eof:
            if not (piece := body[position : position + SLICE_BYTES]):
                raise EOFError("it ends early")
            yield decompressor.decompress(piece)
            position += len(piece) - len(decompressor.unused_data)
