"""Month names as operators write them, whatever this machine's locale."""

_IN_FULL = (
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)

MONTH_NAMES = {
    spelling: number
    for language in _IN_FULL
    for number, name in enumerate(language.split(), start=1)
    for spelling in (name, name[:3])
} | {"sept": 9}


def month_number(text: str) -> int:
    """Raises ValueError for what is neither a number nor a month's name."""
    return MONTH_NAMES.get(text.lower()) or int(text)
