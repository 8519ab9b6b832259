"""Abbreviations that a document defines, after Schwartz and Hearst (2003)."""

import re
from collections.abc import Iterable, Iterator

from aetio.normalizer.long_forms import find_long_form

# One level of nesting, for short forms such as "(Ca(2+)-ATPase)". A bracket that touches anything but a
# plain word is part of a formula.
_BRACKET = re.compile(
    r"""[(\[] (?: (?<=\s.) | (?<=[a-z]{5}\() (?=[A-Z]\w+\)) )
    (?= (?<=\() ((?:[^()]++|\([^()]*\))*+) \) | (?<=\[) ([^\[\]]*) \] )""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"[;,:] ")
_SHORT_FORM = re.compile(r"[^\W_][^\s=<>%]*(?: [^\s=<>%]+){0,2}")
_REMARK = re.compile(
    r"""[ivx]+ | I{2,3} | \d?[a-z]                     # an enumeration
    | [\d.,-]+\ .* | \d+-[a-z]{3,} | .*\ \d+\.\d.*     # a quantity
    | [A-Za-z][a-z]{5,} | [a-z]{5} | [a-z]{2,}\ [a-z]{3,} | [a-z]{3,}\ [a-z]{2}
    | (?:e\.?g|i\.?e)\.?(?:\ .*)? | and | mean
    | (?i:period|group|case|arm|day|type|grade|stage|fig\.?|table)\ .*""",
    re.VERBOSE,
)
_LONGEST_SHORT_FORM = 14
_LONGEST_LONG_FORM = 200


def find_abbreviations(sentences: Iterable[str]) -> dict[str, str]:
    """Short form -> long form, both as written, for the sentences of one document.

    The first definition of a short form wins.
    """
    found: dict[str, str] = {}
    for sentence in sentences:
        if "(" in sentence or "[" in sentence:
            for short, long in _definitions(sentence):
                found.setdefault(short, long)
    return found


def _definitions(sentence: str) -> Iterator[tuple[str, str]]:
    for bracket in _BRACKET.finditer(sentence):
        inside, *asides = (part.strip() for part in _ASIDE.split(bracket[1] or bracket[2] or ""))
        before = sentence[max(0, bracket.start() - _LONGEST_LONG_FORM) : bracket.start()].rstrip()
        if not inside or not before:
            continue
        if _is_short_form(inside) and (long := find_long_form(inside, before)):
            yield inside, long
            continue
        # "MI (myocardial infarction)" and "(myocardial infarction, MI)".
        for short in (before.split()[-1], *asides[:1]):
            is_acronym = sum(map(str.isupper, short)) >= 2 and _is_short_form(short)
            if is_acronym and len(inside) <= _LONGEST_LONG_FORM and find_long_form(short, inside) == inside:
                yield short, inside


def _is_short_form(text: str) -> bool:
    return (
        len(text) <= _LONGEST_SHORT_FORM
        and any(map(str.isalpha, text))
        and _SHORT_FORM.fullmatch(text) is not None
        and _REMARK.fullmatch(text) is None
    )
