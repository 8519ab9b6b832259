"""Read a query from left to right, and point at the place where it goes wrong."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NoReturn

from aetio.errors import AetioError


class Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def take(self, expression: str) -> re.Match[str] | None:
        """After any white space."""
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.take_here(expression)

    def take_here(self, expression: str) -> re.Match[str] | None:
        found = re.compile(expression, re.VERBOSE).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        at = self.at if at is None else at
        start = max(at - 50, 0)
        shown = re.sub(r"\s", " ", self.text[start : at + 30])
        raise AetioError(f"{message}\n  {shown}\n  {' ' * (at - start)}^")


def hint(name: str, known: Iterable[str]) -> str:
    return "".join(f" Did you mean {near}?" for near in get_close_matches(name, list(known), 1))
