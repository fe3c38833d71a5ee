"""What one delivery may hold. Each limit is well above any operator's real files."""

from dockcast.errors import UnreadableFileError

MB = 1 << 20
GB = 1 << 30

FILE_BYTES = 16 * GB
UNPACKED_BYTES = 64 * GB
# Trip files shrink about tenfold. The ratio applies only to what unpacks to more than the floor.
PACKING_RATIO = 200
PACKING_RATIO_FLOOR_BYTES = 256 * MB
ARCHIVE_DEPTH = 4
ARCHIVE_MEMBERS = 10_000
LINE_BYTES = 4 * MB
COLUMNS = 1_000
# The header is among this many first rows.
HEAD_ROWS = 60
# These two are parsed whole, in memory.
WORKBOOK_BYTES = 1 * GB
JSON_OBJECT_BYTES = 256 * MB
SHEET_CELLS = 40_000_000


def require_within(size: int, limit: int, what: str) -> None:
    if size > limit:
        stated = f"{limit // GB} GB" if limit % GB == 0 else f"{limit // MB} MB"
        raise UnreadableFileError(
            f"{what} is over the limit of {stated}. Deliver it in smaller files."
        )
