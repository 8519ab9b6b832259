"""Replace a word's ending by a table."""

import re
from collections.abc import Mapping


class Endings:
    """The longest ending counts. One that starts with ^ is a whole word."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._backwards = {ending[::-1]: new.removeprefix("^") for ending, new in replacements.items()}
        self._longest = re.compile("|".join(map(re.escape, sorted(self._backwards, key=len, reverse=True))))

    def replace(self, word: str) -> str | None:
        """None if the word has none of the endings."""
        found = self._longest.match(f"{word[::-1]}^")
        return word[: -found.end()] + self._backwards[found[0]] if found else None
