"""One mention of several things: "breast and ovarian cancer"."""

import re
from collections.abc import Callable

_CONJUNCTION = re.compile(r",? (?:and ?/ ?or|and|or|&) |(?<=[a-z]{3}) ?/ ?(?=[a-z]{3})", re.IGNORECASE)
_SEPARATOR = re.compile(rf"{_CONJUNCTION.pattern}|, ", re.IGNORECASE)
_STEM = re.compile(r".*? (?:of|in)(?: the)? ", re.IGNORECASE)


def split_composite(name: str, is_known: Callable[[str], bool]) -> list[str]:
    """The names that it stands for, each with the words that they share; nothing for a plain name."""
    if not _CONJUNCTION.search(name):
        return []
    parts = [part.split() for part in _SEPARATOR.split(name) if part.strip()]
    if len(parts) < 2:
        return []
    first, last = parts[0], parts[-1]
    # Each reading is a shared start and a shared end. Of equally good ones, the earlier wins.
    readings: list[tuple[list[str], list[str]]] = []
    if stem := _STEM.match(" ".join(first)):
        readings.append((stem[0].split(), []))
    readings += [([], last[at:]) for at in range(1, len(last))]
    readings += [([], [])]
    readings += [(first[:at], []) for at in range(len(first) - 1, 0, -1)]
    options = [_spread(parts, start, end) for start, end in readings]
    return max(options, key=lambda names: sum(map(is_known, names)))


def _spread(parts: list[list[str]], start: list[str], end: list[str]) -> list[str]:
    return [
        " ".join(
            (start if at else []) + part + (end if at < len(parts) - 1 and part[-1:] != end[-1:] else [])
        )
        for at, part in enumerate(parts)
    ]
