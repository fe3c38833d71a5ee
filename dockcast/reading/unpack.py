"""Opens gzip and zip, nested or not, down to the files that may hold tables."""

import gzip
import io
import lzma
import re
import shutil
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, Any, Literal

from dockcast.errors import UnreadableFileError
from dockcast.reading import limits

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)
_NOT_DATA = re.compile(
    r"(^|/)(__MACOSX/|\.[^/.][^/]*$|~\$|thumbs\.db$|desktop\.ini$|(read.?me|licen[cs]e)[^/]*$)"
    r"|\.(docx?|pdf|rtf|md|html?|png|jpe?g|shp|shx|dbf|prj)$",
    re.IGNORECASE,
)
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"7z\xbc\xaf": "a 7z archive",
    b"Rar!": "a RAR archive",
    b"\xfd7zXZ": "an xz file",
    b"BZh9": "a bzip2 file",
    b"\x28\xb5\x2f\xfd": "a Zstandard file",
    b"%PDF": "a PDF",
}


@dataclass(frozen=True)
class Member:
    """Valid until the next member is asked for."""

    name: str
    kind: Literal["text", "workbook", "parquet"]
    # A workbook's or Parquet file's stream is a file on disk.
    stream: io.BufferedReader
    in_archive: bool


class Unpacker:
    def __init__(self, size: int, scratch: Path, ignored: str | None) -> None:
        limits.require_within(size, limits.FILE_BYTES, "the file's size")
        by_ratio = max(size * limits.PACKING_RATIO, limits.PACKING_RATIO_FLOOR_BYTES)
        self._allowed = min(by_ratio, limits.UNPACKED_BYTES)
        self._unpacked = 0
        self._entries = 0
        self._scratch = scratch
        self._ignored = ignored

    def members(
        self, stream: io.BufferedReader, name: str, depth: int = 0, in_archive: bool = False
    ) -> Iterator[Member]:
        """Files are told apart by their first bytes, as names often lie."""
        if depth > limits.ARCHIVE_DEPTH:
            raise UnreadableFileError(
                f"archives are nested over the limit of {limits.ARCHIVE_DEPTH} deep. Unpack it."
            )
        magic = stream.peek(8)
        if magic.startswith(b"\x1f\x8b"):
            inner = self._size_limited(gzip.GzipFile(fileobj=stream))
            yield from self.members(inner, name, depth + 1, in_archive)
        elif magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with self._on_disk(stream) as file:
                yield from self._zip_members(file, name, depth, in_archive)
        elif magic.startswith(b"PAR1"):
            with self._on_disk(stream) as file:
                yield Member(name, "parquet", file, in_archive)
        elif kind := next((k for start, k in _UNSUPPORTED.items() if magic.startswith(start)), ""):
            raise UnreadableFileError(
                f"{name if in_archive else 'it'} is {kind}. "
                "Deliver CSV, JSON, xlsx or Parquet, plain or in gzip or zip."
            )
        else:
            yield Member(name, "text", stream, in_archive)

    def _zip_members(
        self, file: io.BufferedReader, name: str, depth: int, in_archive: bool
    ) -> Iterator[Member]:
        with _refusing_damage():
            archive = zipfile.ZipFile(file)
        entries = archive.infolist()
        stated_size = sum(entry.file_size for entry in entries)
        self._require_room(stated_size)
        if "xl/workbook.xml" in archive.namelist():
            limits.require_within(stated_size, limits.WORKBOOK_BYTES, "the unpacked workbook")
            self._count(stated_size)
            _require_compact_sheets(archive)
            yield Member(name, "workbook", file, in_archive)
            return
        self._entries += len(entries)
        if self._entries > limits.ARCHIVE_MEMBERS:
            raise UnreadableFileError(
                f"it holds over the limit of {limits.ARCHIVE_MEMBERS:,} files. Split it."
            )
        seen: Counter[str] = Counter()
        for entry in entries:
            path = entry.filename.replace("\\", "/")
            if path.endswith("/") or _NOT_DATA.search(path) or self._is_ignored(path):
                continue
            if entry.flag_bits & 1:
                raise UnreadableFileError(f"{path} needs a password. Deliver it without one.")
            seen[path] += 1
            label = path if seen[path] == 1 else f"{path} (copy {seen[path]})"
            with _refusing_damage():
                inner = self._size_limited(archive.open(entry))
            yield from self.members(
                inner, f"{name}!{label}" if in_archive else label, depth + 1, in_archive=True
            )

    def _is_ignored(self, path: str) -> bool:
        return bool(self._ignored and re.search(self._ignored, path, re.IGNORECASE))

    @contextmanager
    def _on_disk(self, stream: io.BufferedReader) -> Iterator[io.BufferedReader]:
        if stream.seekable():
            yield stream
            return
        with NamedTemporaryFile(dir=self._scratch) as copy:
            shutil.copyfileobj(stream, copy, limits.MB)
            copy.flush()
            with Path(copy.name).open("rb") as file:
                yield file

    def _size_limited(self, packed: IO[bytes] | gzip.GzipFile) -> io.BufferedReader:
        unpacker = self

        class SizeLimited(io.RawIOBase):
            def readable(self) -> bool:
                return True

            def readinto(self, buffer: Any) -> int:
                with _refusing_damage():
                    chunk = packed.read(min(len(buffer), limits.MB))
                unpacker._count(len(chunk))
                buffer[: len(chunk)] = chunk
                return len(chunk)

        return io.BufferedReader(SizeLimited())

    def _count(self, size: int) -> None:
        self._require_room(size)
        self._unpacked += size

    def _require_room(self, size: int) -> None:
        limits.require_within(
            self._unpacked + size,
            self._allowed,
            f"its unpacked size, which may be {limits.PACKING_RATIO} times its own,",
        )


def _require_compact_sheets(workbook: zipfile.ZipFile) -> None:
    """Memory goes to every cell up to the furthest one, so one stray cell could exhaust it."""
    for name in workbook.namelist():
        with _refusing_damage(), workbook.open(name) as part:
            corner = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', part.read(4096))
        if corner:
            columns = sum((letter - 64) * 26**at for at, letter in enumerate(corner[1][::-1]))
            if columns * int(corner[2]) > limits.SHEET_CELLS:
                raise UnreadableFileError(
                    f"a sheet reaches cell {(corner[1] + corner[2]).decode()}, over the limit of "
                    f"{limits.SHEET_CELLS:,} cells. Delete what lies outside the table."
                )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:
        raise UnreadableFileError(f"{error}. Zip it again with plain deflate.") from error
    # A damaged zip directory sends reads to impossible offsets and names.
    except (*_DAMAGE, OSError, ValueError) as error:
        raise UnreadableFileError(
            f"the archive is damaged or cut short ({error}). Deliver it again."
        ) from error
