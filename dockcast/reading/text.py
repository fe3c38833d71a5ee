"""Turns a stream of text into blocks of whole UTF-8 lines."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from dockcast.reading import limits

# Under 32 MB, the C allocator reuses a block's memory and spares the kernel fresh pages.
BLOCK_BYTES = 28 * limits.MB
_BLOCK_LINES = 400_000
_REST_OF_CELL = r"[^,;\t|\r\n]*"

# Stands in for bytes that are not text, so that they cost their row at most.
BROKEN = "\0"
_MARK_BROKEN = "dockcast.mark_broken"
codecs.register_error(_MARK_BROKEN, lambda error: (BROKEN, getattr(error, "end", 0)))
NOT_TEXT = "bytes that are not text"


@dataclass(frozen=True)
class Lines:
    # Ends in a line feed. It may hold bytes that are not UTF-8; `text` marks them.
    data: bytes
    first: int
    count: int

    @classmethod
    def of(cls, data: bytes, first: int) -> "Lines":
        start = 0
        while len(data) - start > limits.LINE_BYTES:
            start = data.rfind(b"\n", start, start + limits.LINE_BYTES) + 1
            if not start:
                limits.require_within(len(data), limits.LINE_BYTES, "a line's length")
        return cls(data, first, count_byte(data, "\n"))

    def text(self) -> str:
        return marked(self.data)

    def after(self, skipped: int) -> "Lines":
        offset = 0
        for _ in range(skipped):
            offset = self.data.index(b"\n", offset) + 1
        return Lines(self.data[offset:], self.first + skipped, self.count - skipped)


def cache_sized(data: bytes, overlap: int = 0) -> Iterator[NDArray[np.uint8]]:
    """Slices small enough that arithmetic on them stays in the processor's cache."""
    codes, step = np.frombuffer(data, np.uint8), 1 << 18
    return (codes[start : start + step + overlap] for start in range(0, len(codes), step))


def count_byte(data: bytes, character: str) -> int:
    """Several times as fast as `bytes.count`."""
    return sum(int(np.count_nonzero(codes == ord(character))) for codes in cache_sized(data))


def marked(data: bytes) -> str:
    return data.decode(errors=_MARK_BROKEN)


def utf8_chunks(stream: io.BufferedReader, code_page: str | None) -> Iterator[bytes]:
    """The stream's text without a byte order mark, mostly cut at line ends."""
    is_utf16 = stream.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if stream.peek().startswith(codecs.BOM_UTF8):
        stream.read(len(codecs.BOM_UTF8))
        code_page = None
    other = "utf-16" if is_utf16 else code_page
    decoder = codecs.getincrementaldecoder(other)(_MARK_BROKEN) if other else None
    while chunk := _read_to_line_end(stream):
        yield (
            decoder.decode(chunk).encode()
            if decoder and (is_utf16 or not _is_utf8(chunk))
            else chunk
        )


def _read_to_line_end(stream: io.BufferedReader) -> bytes:
    if not stream.seekable():
        return stream.read(BLOCK_BYTES) + stream.readline(limits.LINE_BYTES)
    # Looking ahead for the line's end spares a copy of the whole block.
    start = stream.tell()
    stream.seek(start + BLOCK_BYTES)
    size = BLOCK_BYTES + len(stream.readline(limits.LINE_BYTES))
    stream.seek(start)
    return stream.read(size)


def _is_utf8(chunk: bytes) -> bool:
    """Whether a fifth of the cells with accents are valid UTF-8. In a code page, next to none are.

    Charset detectors cannot do this, as they rule out UTF-8 at one stray byte.
    """
    # Arrow checks the bytes where they lie, several times as fast as decoding them.
    buffers = [None, pa.py_buffer(np.array([0, len(chunk)], np.int64)), pa.py_buffer(chunk)]
    try:
        pa.Array.from_buffers(pa.large_string(), 1, buffers).validate(full=True)
    except pa.ArrowInvalid:
        cells = pl.Series([chunk.decode(errors="replace")]).str
        accented = cells.count_matches(f"[[:^ascii:]]{_REST_OF_CELL}").item()
        broken = cells.count_matches(f"\N{REPLACEMENT CHARACTER}{_REST_OF_CELL}").item()
        return bool(5 * (accented - broken) >= accented)
    return True


def line_blocks(chunks: Iterator[bytes]) -> Iterator[Lines]:
    first, rest = 1, b""
    for chunk in chunks:
        data = _with_line_feeds(rest + chunk)
        cut = data.rfind(b"\n") + 1
        data, rest = data[:cut], data[cut:]
        limits.require_within(len(rest), limits.LINE_BYTES, "a line's length")
        for lines in _in_few_lines(Lines.of(data, first)):
            yield lines
            first += lines.count
    # Some Windows programs end a file with Ctrl-Z.
    if rest := rest.rstrip(b"\x1a"):
        yield Lines.of(rest + b"\n", first)


def _in_few_lines(lines: Lines) -> Iterator[Lines]:
    """Each line becomes a row of cells, so short or blank lines would swell a block's memory."""
    if lines.count > _BLOCK_LINES:
        data, middle = lines.data, len(lines.data) // 2
        cut = data.rfind(b"\n", 0, middle) + 1 or data.index(b"\n") + 1
        head = Lines.of(data[:cut], lines.first)
        yield from _in_few_lines(head)
        yield from _in_few_lines(
            Lines(data[cut:], head.first + head.count, lines.count - head.count)
        )
    elif lines.count:
        yield lines


def _with_line_feeds(data: bytes) -> bytes:
    """End in a line feed the lines that end in a bare carriage return."""
    if b"\r" not in data:
        return data
    if not any(_is_bare_return(codes).any() for codes in cache_sized(data, overlap=1)):
        return data
    codes = np.frombuffer(data, np.uint8).copy()
    codes[:-1][_is_bare_return(codes)] = ord("\n")
    return codes.tobytes()


def _is_bare_return(codes: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return np.asarray((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n")))
