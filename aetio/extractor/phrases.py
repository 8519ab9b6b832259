"""From the one word that a pattern captures to the noun phrase that it stands for."""

from typing import NamedTuple

from aetio.extractor.lexicon import AGENTIVE, COMPOUNDING, HYPHENS, LIGHT, NEVER, NO_OPENERS, QUALIFIERS
from aetio.extractor.sentence import Sentence
from aetio.index.terms import ENTITY_TYPES
from aetio.normalizer import default_vocabulary

_INSIDE = ("NN", "JJ", "FW", "AFX", "POS")
_LONGEST_PART = 10
_LONGEST_REFERENCE = 40
_ANAPHORS = dict.fromkeys(["condition", "disease", "disorder", "syndrome", "entity", "illness"], "disease")
_ANAPHORS |= dict.fromkeys(["drug", "agent", "medication", "compound"], "chemical")


class Phrase(NamedTuple):
    """Tokens from `start` to `end`. Those before `head_end` are the phrase without its "of ..."."""

    start: int
    head: int
    head_end: int
    end: int


def phrase_head(sentence: Sentence, token: int) -> int:
    """The last noun of the run of nouns and modifiers that the token is in."""
    if opening := _bracket_around(sentence, token):
        token = opening - 1
    while token > 0 and _is_label(sentence, token):
        token -= 1
    head = at = token
    while at - token < _LONGEST_PART and not _ends_agent(sentence, at):
        at += 1
        if _bracket_around(sentence, at + 1) == at:
            at = sentence.words.index(")", at)
        elif _is_noun(sentence, at) and not _is_label(sentence, at):
            head = at
        elif not (_is_label(sentence, at) or _is_hyphenated(sentence, at) or _leads_on(sentence, at, head)):
            break
    return head


def named_by(sentence: Sentence, head: int) -> list[int]:
    """What a description is of: the X of "X is a rare disorder", "X, a rare disorder" or "X ... this disorder"."""
    articles = [sentence.lemmas[article] for article in sentence.linked(head, ">det")]
    if articles == ["this"] and sentence.lemmas[head] in _ANAPHORS:
        earlier = (sentence.terms.get(token) for token in range(max(head - _LONGEST_REFERENCE, 0), head - 2))
        return [
            term.head
            for term in earlier
            if term and ENTITY_TYPES[term.type] == _ANAPHORS[sentence.lemmas[head]]
        ][:1]
    if "a" not in articles:
        return []
    nouns = sentence.linked(head, ">nsubj") or sentence.linked(head, "<appos")
    return [noun for noun in nouns if _is_noun(sentence, noun) and sentence.lemmas[noun] not in NEVER]


def expand(sentence: Sentence, head: int, is_effect: bool) -> Phrase:
    if sentence.lemmas[head] in LIGHT:
        head = _noun_after_of(sentence, head + 1) or head
    start, head_end = _start(sentence, head, is_effect), _end(sentence, head)
    if _ends_agent(sentence, head_end - 1):
        start = _agent_start(sentence, start, head_end)
    end = _of_tail(sentence, head, head_end)
    # A known name holds together whatever the tagger made of its words.
    if term := sentence.terms.get(head) or sentence.terms.get(head_end - 1):
        start, end = min(start, term.start), max(end, term.end)
    is_light = end == head_end and head > start and sentence.lemmas[head] in LIGHT
    if (
        is_light
        and _is_noun(sentence, head - 1)
        and not default_vocabulary().lookup(sentence.text(head - 1, end))
    ):
        return Phrase(start, head - 1, head, head)
    return Phrase(start, head, head_end, end)


def _start(sentence: Sentence, head: int, is_effect: bool) -> int:
    """The "cisplatin-induced" before an effect is its cause, and no part of it."""
    start = head
    while start > 0 and head - start < _LONGEST_PART:
        before = start - 1
        if sentence.words[before] == ")" and (opening := _bracket_around(sentence, before - 1)):
            before = opening - 1
        if (is_effect and sentence.words[before] in AGENTIVE) or not _is_inside(sentence, before):
            break
        start = before
    while start < head and not _can_open(sentence, start):
        start += 1
    return start


def _agent_start(sentence: Sentence, start: int, end: int) -> int:
    """In "severe exercise-induced angina" it is the angina that is severe."""
    while start < end - 1 and not _is_noun(sentence, start) and not _joins(sentence, start + 1):
        if default_vocabulary().lookup(sentence.text(start, end)):
            break
        start += 1
    return start


def _is_inside(sentence: Sentence, token: int) -> bool:
    return (
        sentence.tags[token].startswith(_INSIDE)
        or _is_hyphenated(sentence, token)
        or _joins(sentence, token + 1)
        or _is_label(sentence, token)
        or _modifies_later_word(sentence, token)
        or _shares_head(sentence, token)
    )


def _can_open(sentence: Sentence, token: int) -> bool:
    word, tag = sentence.words[token], sentence.tags[token]
    is_count = tag == "CD" and word.isalnum()
    return _joins(sentence, token + 1) or not (is_count or tag in ("POS", "HYPH", "CC") or word in NO_OPENERS)


def _end(sentence: Sentence, head: int) -> int:
    """Past "-19" in "COVID-19", "B" in "hepatitis B" and "type 1"."""
    end = head + 1
    while end - head < _LONGEST_PART and not _ends_agent(sentence, end - 1):
        if not (_joins(sentence, end) or _is_label(sentence, end)):
            break
        end += 1 + _joins(sentence, end)
    return end


def _of_tail(sentence: Sentence, head: int, end: int) -> int:
    while noun := _noun_after_of(sentence, end):
        if noun - head > _LONGEST_PART or sentence.lemmas[noun] in NEVER:
            break
        end = _end(sentence, noun)
    return end


def _noun_after_of(sentence: Sentence, token: int) -> int | None:
    """By word order, because a parser often hangs a second "of" on the wrong noun."""
    first = token + 1 + (sentence.tags[token + 1] in ("DT", "PRP$"))
    if sentence.words[token] != "of" or not _is_inside(sentence, first):
        return None
    noun = phrase_head(sentence, first)
    return noun if _is_noun(sentence, noun) and not _ends_agent(sentence, noun) else None


def _is_noun(sentence: Sentence, token: int) -> bool:
    return sentence.tags[token].startswith(("NN", "FW"))


def _is_label(sentence: Sentence, token: int) -> bool:
    """A letter, a number or "type 2" after a noun, which tells one disease or substance from its siblings."""
    word, following = sentence.words[token], sentence.words[token + 1]
    if len(word) > 4 or not word.isalnum() or not _is_noun(sentence, token - 1):
        return False
    if word == "type":
        return following != "type" and _is_label(sentence, token + 1)
    if word.isdigit():
        is_amount = _is_noun(sentence, token + 1) or following in ("%", "-", "to")
        return len(word) < 3 and (sentence.words[token - 1] == "type" or not is_amount)
    is_letter = len(word) == 1 and (word != "a" or sentence.tags[token] != "DT")
    return (is_letter or word in ("ii", "iii", "iv")) and sentence.texts[token][0].isupper()


def _bracket_around(sentence: Sentence, token: int) -> int | None:
    """The opening bracket, if the token is in a bracketed short form after a noun: "heart failure (HF)"."""
    words, first, last = sentence.words, token, token
    while token - first < _LONGEST_PART and sentence.is_joined(first - 1) and words[first - 1] != "(":
        first -= 1
    if words[first - 1] != "(" or not _is_noun(sentence, first - 2):
        return None
    while last - token < _LONGEST_PART and sentence.is_joined(last) and words[last + 1] != ")":
        last += 1
    is_short_form = sum(map(str.isupper, sentence.text(first, last + 1))) > 1
    return first - 1 if words[last + 1] == ")" and is_short_form else None


def _joins(sentence: Sentence, token: int) -> bool:
    """Whether this is a hyphen inside a word."""
    return sentence.words[token] in HYPHENS and sentence.is_joined(token - 1) and sentence.is_joined(token)


def _is_hyphenated(sentence: Sentence, token: int) -> bool:
    return _joins(sentence, token) or _joins(sentence, token - 1)


def _ends_agent(sentence: Sentence, token: int) -> bool:
    return sentence.words[token + 1 + _joins(sentence, token + 1)] in AGENTIVE


def _leads_on(sentence: Sentence, token: int, head: int) -> bool:
    """Whether a phrase that has reached `head` goes on through this token."""
    tag = sentence.tags[token]
    is_open = not _is_noun(sentence, head) and tag.startswith(("JJ", "VBN", "VBG"))
    return tag == "POS" or is_open or _modifies_later_word(sentence, token)


def _modifies_later_word(sentence: Sentence, token: int) -> bool:
    if sentence.words[token] in COMPOUNDING and _is_noun(sentence, token - 1):
        return _is_noun(sentence, token + 1)
    return sentence.tags[token].startswith(("JJ", "VBN", "VBG", "CD")) and any(
        owner > token for owner in sentence.linked(token, "<amod <compound <nummod")
    )


def _shares_head(sentence: Sentence, token: int) -> bool:
    """The "and" of "renal and hepatic failure"."""
    is_between_adjectives = sentence.tags[token - 1] == sentence.tags[token + 1] == "JJ"
    return (
        sentence.tags[token] == "CC" and is_between_adjectives and sentence.words[token + 1] not in QUALIFIERS
    )
