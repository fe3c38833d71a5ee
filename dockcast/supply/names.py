"""Station names, reduced to what tells one station from another."""

import re
import unicodedata
from functools import lru_cache

# A number before a name, as in "12 - Sol", "1a. Sol" and "0012 Sol", but not in "12 Ave".
_LEADING_CODE = re.compile(r"^\s*(\d+[a-z]?\s*[-.:|]\s*|0\d+\s+)")
_ORDINAL = re.compile(r"(?<=\d)(st|nd|rd|th)$")
_NEEDLESS_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_SPELLINGS = {
    # These stand for "&", which is punctuation.
    "": "and at",
    "n": "north",
    "s": "south",
    "e": "east",
    "w": "west",
    "av": "ave avenue avda avenida",
    "blvd": "bd boulevard",
    "ct": "court",
    "ctr": "center centre",
    "dr": "drive",
    "ft": "fort",
    "ln": "lane",
    "mt": "mount",
    "pkwy": "parkway",
    "pl": "place plaza pza",
    "rd": "road",
    "sq": "square",
    "st": "street saint",
    "stn": "station",
    "ter": "terrace",
}
_SHORT = {word: short for short, words in _SPELLINGS.items() for word in words.split()}


@lru_cache(maxsize=2**14)
def plain_name(name: str) -> str:
    """Equal for two spellings of one name. Any other word, letter or number makes it differ."""
    letters = unicodedata.normalize("NFKD", _LEADING_CODE.sub("", name.casefold()))
    words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    short = (_SHORT.get(word, _ORDINAL.sub("", word)) for word in words)
    return _NEEDLESS_SPACE.sub("", " ".join(filter(None, short)))
