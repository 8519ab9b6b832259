"""The words that a short form stands for."""

import re

_WORD = re.compile(r"[^\W_]+")


def find_long_form(short: str, before: str) -> str | None:
    letters = [c for c in short.lower() if c.isalnum()]
    text = before.lower()
    at = len(text)
    for i in range(len(letters) - 1, -1, -1):
        at = text.rfind(letters[i], 0, at)
        while i == 0 and at > 0 and text[at - 1].isalnum():
            at = text.rfind(letters[i], 0, at)
        if at < 0:
            return None
    long = before[before.rfind(" ", 0, at) + 1 :]
    if (
        len(long.split()) > min(len(letters) + 5, 2 * len(letters))
        or len(long) <= len(short)
        or short in long.split()
    ):
        return None
    return long
