"""One spelling for each station id, whichever file, spreadsheet or feed it came through."""

import re
import unicodedata

from pydantic import Field

from dockcast.settings.section import Section

_WHOLE_AS_FLOAT = re.compile(r"(\d+)[.,](?:00?|0{4,})")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.\s])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"(\d+)[.,](\d+)")
_SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?[eE]\+(\d{1,3})")


def tidy_text(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ").strip()


def whole_id(text: str) -> str | None:
    """Undo a spreadsheet's `7130.0` and `1,317`. `1.2E+15` has lost its digits, so is no id."""
    if found := _WHOLE_AS_FLOAT.fullmatch(text):
        return found[1]
    if _GROUPED.fullmatch(text):
        return re.sub(r"\D", "", text)
    if found := _SCIENTIFIC.fullmatch(text):
        decimals = found[2] or ""
        return found[1] + decimals if len(decimals) == int(found[3]) < 15 else None
    return text


class StationIds(Section):
    # Numeric ids are zero-padded to this many digits.
    width: int = Field(0, ge=0, le=20)
    # Ids such as 5379.10 have this many digits after the point.
    decimals: int = Field(0, ge=0, le=9)
    # Text that ends every id in the files and is no part of it.
    suffix: str = ""

    def tidy(self, text: str) -> str | None:
        text = tidy_text(text).removesuffix(self.suffix)
        if self.decimals and (found := _DECIMAL.fullmatch(text)):
            return f"{found[1]}.{found[2].ljust(self.decimals, '0')}"
        whole = whole_id(text)
        return whole.zfill(self.width) if whole and whole.isdecimal() else whole or None
