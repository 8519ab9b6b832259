"""From the one word that a pattern captures to the noun phrase that it stands for."""

from typing import NamedTuple

from aetio.extractor.lexicon import GENERIC, HYPHENS, LIGHT, NEVER, QUALIFIERS
from aetio.extractor.sentence import Sentence
from aetio.normalizer import default_vocabulary

_INSIDE = ("NN", "JJ", "FW", "AFX")
_AGENTIVE = frozenset(["induced", "related", "associated", "provoked", "triggered", "evoked", "caused"])
_LONGEST_PART = 10


class Phrase(NamedTuple):
    """Tokens from `start` to `end`. Those before `head_end` are the phrase without its "of ..."."""

    start: int
    head: int
    head_end: int
    end: int


def phrase_head(sentence: Sentence, token: int) -> int:
    """The last noun of the run of nouns and modifiers that the token is in."""
    tags, head, at = sentence.tags, token, token
    while at - token < _LONGEST_PART and not _ends_agent(sentence, at):
        if tags[at + 1].startswith("NN") and not _is_label(sentence, at + 1):
            head = at + 1
        elif not (
            _joins(sentence, at + 1) or _joins(sentence, at) or _modifies_rightwards(sentence, at + 1, head)
        ):
            break
        at += 1
    return head


def named_by(sentence: Sentence, head: int) -> list[int]:
    """The nouns that a description is of: the X of "X is a rare disorder", or of "X, a rare disorder"."""
    if not any(sentence.lemmas[article] == "a" for article in sentence.linked(head, ">det")):
        return []
    subjects = sentence.linked(head, ">nsubj") or sentence.linked(head, "<appos")
    return [
        noun
        for noun in subjects
        if sentence.tags[noun].startswith("NN") and sentence.lemmas[noun] not in NEVER
    ]


def expand(sentence: Sentence, head: int, is_effect: bool) -> Phrase:
    start, head_end = _start(sentence, head, is_effect), _end(sentence, head)
    end = _known_tail(sentence, start, head, head_end) or _of_tail(sentence, head, head_end)
    if end == head_end and head > start and sentence.lemmas[head] in LIGHT and _is_noun(sentence, head - 1):
        if not default_vocabulary().lookup(sentence.text(head - 1, end)):
            return Phrase(start, head - 1, head, head)
    return Phrase(start, head, head_end, end)


def _start(sentence: Sentence, head: int, is_effect: bool) -> int:
    """The "cisplatin-induced" before an effect is its cause, and no part of it."""
    tags, words, start = sentence.tags, sentence.words, head
    while start > 0 and head - start < _LONGEST_PART and not (is_effect and words[start - 1] in _AGENTIVE):
        before = start - 1
        is_inside = tags[before].startswith(_INSIDE) or tags[before] == "POS" or _is_label(sentence, before)
        is_inside |= _joins(sentence, before) or _joins(sentence, start)
        if not (is_inside or _modifies_rightwards(sentence, before, head) or _shares_head(sentence, before)):
            break
        start = before
    while start < head and not _can_open(sentence, start):
        start += 1
    return start


def _can_open(sentence: Sentence, token: int) -> bool:
    if _joins(sentence, token + 1):
        return True
    is_count = sentence.tags[token] == "CD" and sentence.words[token].isalnum()
    return not (
        is_count or sentence.tags[token] in ("POS", "HYPH", "CC") or sentence.words[token] in _EMPTY_OPENERS
    )


_EMPTY_OPENERS = frozenset(
    ["other", "such", "many", "several", "various", "certain", "same", "more", "most", "underlying", "possible"]
)


def _end(sentence: Sentence, head: int) -> int:
    """Past "-19" in "COVID-19", "B" in "hepatitis B" and "type 1"."""
    end = head + 1
    while not _ends_agent(sentence, end - 1):
        if _joins(sentence, end) or (sentence.words[end] == "type" and _is_label(sentence, end + 1)):
            end += 2
        elif _is_label(sentence, end):
            end += 1
        else:
            break
    return end


def _known_tail(sentence: Sentence, start: int, head: int, end: int) -> int:
    """The end of a name such as "carcinoma in situ" that goes on past its head, or 0."""
    if sentence.words[end] in ("with", "in", "without", "to", "de", "du"):
        for last in range(min(end + 4, sentence.length), end + 1, -1):
            if any(
                default_vocabulary().lookup(sentence.text(first, last)) for first in range(start, head + 1)
            ):
                return last
    return 0


def _of_tail(sentence: Sentence, head: int, end: int) -> int:
    if sentence.words[end] != "of":
        return end
    noun = min(sentence.linked(head, ">nmod_of"), default=0)
    if noun <= end or noun - end > _LONGEST_PART or sentence.lemmas[noun] in NEVER:
        return end
    if any(tag in (",", "IN", "-LRB-", ":") for tag in sentence.tags[end + 1 : noun]):
        return end
    return (
        _of_tail(sentence, noun, _end(sentence, noun))
        if sentence.lemmas[noun] in GENERIC
        else _end(sentence, noun)
    )


def _is_noun(sentence: Sentence, token: int) -> bool:
    return sentence.tags[token].startswith("NN")


def _is_label(sentence: Sentence, token: int) -> bool:
    """A letter or a number that tells one disease or substance from its siblings."""
    word = sentence.texts[token].rstrip()
    if token < 1 or not (_is_noun(sentence, token - 1) and word.isalnum()):
        return False
    if word.isdigit():
        return (
            len(word) < 3
            and not _is_noun(sentence, token + 1)
            and sentence.words[token + 1] not in ("%", "-", "to")
        )
    return (len(word) == 1 and word.isupper() and sentence.tags[token] != "DT") or word in ("II", "III", "IV")


def _joins(sentence: Sentence, token: int) -> bool:
    """Whether this is a hyphen inside a word."""
    return sentence.words[token] in HYPHENS and sentence.is_joined(token - 1) and sentence.is_joined(token)


def _ends_agent(sentence: Sentence, token: int) -> bool:
    return sentence.words[token + 1 + _joins(sentence, token + 1)] in _AGENTIVE


def _modifies_rightwards(sentence: Sentence, token: int, head: int) -> bool:
    """Whether the parser hangs this adjective, participle or number on a later word."""
    if token >= sentence.length or not sentence.tags[token].startswith(
        ("JJ", "VBN", "VBG", "CD", "POS", "FW")
    ):
        return False
    if sentence.tags[token] == "POS" or (token > head and not _is_noun(sentence, head)):
        return True
    return any(owner > token for owner in sentence.linked(token, "<amod <compound <nummod"))


def _shares_head(sentence: Sentence, token: int) -> bool:
    """The "and" of "renal and hepatic failure"."""
    is_between_adjectives = sentence.tags[token - 1] == sentence.tags[token + 1] == "JJ"
    return (
        sentence.tags[token] == "CC" and is_between_adjectives and sentence.words[token + 1] not in QUALIFIERS
    )
