"""The words that a short form stands for."""

import re

_WORD = re.compile(r"[^\W_]+")
# A long form may start after these, but not after the hyphen of "5-fluorouracil".
_BREAK = re.compile(r"\s|--|[/:–—](?=\w{4})|\b(?:anti|post|pre)-")
# It crosses no clause, and starts with no remark as in "(group A) and controls (group C)".
_BROKEN = re.compile(r"[;:] |%|\),? (?:and|or) |[,:;]$|^[(\[][^)\]]*(?: |[)\]],? )")
_NUMBERED = re.compile(r"[A-Z][A-Za-z]+\d")
_SMALL_WORDS = frozenset(["of", "and", "the", "for", "in", "to", "on", "with", "by"])


def find_long_form(short: str, before: str) -> str | None:
    """The end of `before` that `short` abbreviates."""
    before = before[_after_open_bracket(before) :]
    letters = [character for character in short.lower() if character.isalnum()]
    long = _long_form(short, letters, before)
    # The digit of "IP3" is spelt "tris".
    if long is None and _NUMBERED.fullmatch(short):
        return _long_form(short, letters[:-1], before)
    return long


def _long_form(short: str, letters: list[str], before: str) -> str | None:
    starts = (find(letters, before) for find in (_start_of_initials, _start_of_letters))
    start = next((start for start in starts if start is not None), None)
    if start is None:
        return None
    gaps = _BREAK.finditer(before, max(before.rfind(" ", 0, start), 0))
    long = before[max((gap.end() for gap in gaps if gap.end() <= start), default=0) :]
    words = long.split()
    if (
        len(words) > min(len(letters) + 5, 2 * len(letters))
        or len(long) <= len(short)
        or f" {short} " in f" {long.replace(',', ' ')} "
        or words[0].lower() in _SMALL_WORDS
        or _BROKEN.search(long)
        or _idle_words(letters, words) > (len(letters) + 1) // 2
    ):
        return None
    return long


def _idle_words(letters: list[str], words: list[str]) -> int:
    """Letters can be found inside any long enough text, so most words must give their initial."""
    waiting = list(letters)
    idle = 0
    for word in words:
        initials = [part[0] for part in _WORD.findall(word.lower()) if part[0] in waiting]
        if initials:
            waiting.remove(initials[0])
        elif word.lower() not in _SMALL_WORDS:
            idle += 1
    return idle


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
        initial, is_small = word[0][0].lower(), word[0].lower() in _SMALL_WORDS
        if initial == waiting[-1]:
            waiting.pop()
            if not waiting:
                return None if is_small else word.start()
        elif not is_small:
            break
    return None


def _start_of_letters(letters: list[str], text: str) -> int | None:
    """Each letter in order, the first at the start of a word."""
    # Lower-casing "İ" would shift the offsets.
    text = text.lower() if text.isascii() else "".join(character.lower()[0] for character in text)
    at = len(text)
    for letter in reversed(letters[1:]):
        if (at := text.rfind(letter, 0, at)) < 0:
            return None
    starts = [word.start() for word in _WORD.finditer(text, 0, at) if word[0][0] == letters[0]]
    return starts[-1] if starts else None
