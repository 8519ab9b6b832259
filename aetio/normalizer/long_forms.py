"""The words that a short form stands for."""

import re

_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"\s|--|/(?=\w{4})")
_SMALL_WORDS = frozenset(["of", "and", "the", "for", "in", "to", "on", "with", "by"])


def find_long_form(short: str, before: str) -> str | None:
    """The end of `before` that `short` abbreviates."""
    before = before[_after_open_bracket(before) :]
    letters = [character for character in short.lower() if character.isalnum()]
    start = _start_of_initials(letters, before)
    if start is None:
        start = _start_of_letters(letters, before)
    if start is None:
        return None
    long = before[max((gap.end() for gap in _BREAK.finditer(before) if gap.end() <= start), default=0) :]
    words = long.split()
    if (
        len(words) > min(len(letters) + 5, 2 * len(letters))
        or len(long) <= len(short)
        or short in words
        or words[0].lower() in _SMALL_WORDS
        # A list of bracketed remarks: "(apoB-26), 1438-1481 (apoB-44)".
        or (words[0].startswith("(") and words[0].rstrip(",;").endswith(")"))
    ):
        return None
    return long


def _after_open_bracket(text: str) -> int:
    opened = []
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            opened.append(bracket.end())
        elif opened:
            opened.pop()
    return opened[-1] if opened else 0


def _start_of_initials(letters: list[str], text: str) -> int | None:
    """Tried first, since the letters of "MM" also fit inside the last word of "multiple myeloma"."""
    waiting = list(letters)
    for word in reversed(list(_WORD.finditer(text))):
        if word[0][0].lower() == waiting[-1]:
            waiting.pop()
            if not waiting:
                return None if word[0].lower() in _SMALL_WORDS else word.start()
        elif word[0] not in _SMALL_WORDS:
            break
    return None


def _start_of_letters(letters: list[str], text: str) -> int | None:
    """Each letter in order, the first at the start of a word."""
    # Lower-casing "İ" would shift the offsets.
    text = "".join(character.lower()[0] for character in text)
    at = len(text)
    for letter in reversed(letters[1:]):
        if (at := text.rfind(letter, 0, at)) < 0:
            return None
    starts = [word.start() for word in _WORD.finditer(text, 0, at) if word[0][0] == letters[0]]
    return starts[-1] if starts else None
