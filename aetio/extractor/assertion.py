"""Does the sentence state the link, hedge it, deny it or only ask about it?"""

from enum import IntEnum

from aetio.extractor.lexicon import ASKING, HEDGING, LIGHT, LITOTES, NEGATING, UNNOTICED
from aetio.extractor.phrases import Phrase
from aetio.extractor.sentence import Sentence

_DENIALS = frozenset(["no", "not", "neither", "nor", "never", "without", "none", "non"])
_SKIPPED = ("DT", "IN", "TO")
_LONGEST_CHAIN = 6


class Stance(IntEnum):
    """Where two readings of one pair differ, the higher is kept."""

    AFFIRMED = 0
    HEDGED = 1
    INVESTIGATED = 2
    NEGATED = 3


def stance(sentence: Sentence, cue: int | None, cause: Phrase, effect: Phrase) -> Stance:
    """Without a cue, as in "fever due to X", the later phrase carries the claim."""
    if _is_denied(sentence, cause) or _is_denied(sentence, effect):
        return Stance.NEGATED
    chain = _governing_chain(sentence, max(cause.head, effect.head) if cue is None else cue)
    lemmas = {sentence.lemmas[token] for token in chain[1:]}
    modifiers = {
        sentence.lemmas[word]
        for token in chain
        for word in sentence.linked(token, ">aux >advmod >amod >mark")
    }
    negations = sum(_is_negated(sentence, token) for token in chain)
    negations += bool((lemmas | modifiers) & NEGATING) or _is_ruled_out(sentence, chain)
    if negations == 1 and not lemmas & UNNOTICED:
        return Stance.NEGATED
    is_question = (
        "?" in sentence.words[max(cause.end, effect.end) :]
        or "?" in sentence.words[min(cause.end, effect.end) : max(cause.start, effect.start)]
    )
    if is_question or modifiers & {"whether", "if"} or (lemmas | modifiers) & ASKING:
        return Stance.INVESTIGATED
    before = sentence.lemmas[max(cause.start - 4, 0) : cause.start]
    is_hedged = negations or HEDGING & {*lemmas, *modifiers, *before, sentence.lemmas[chain[0]]}
    return Stance.HEDGED if is_hedged else Stance.AFFIRMED


def _governing_chain(sentence: Sentence, token: int) -> list[int]:
    """The claim's word, and each word above it that takes the claim as its content.

    It stops at a modifier: "ondansetron did not prevent cisplatin-induced vomiting" denies no cause.
    """
    chain = [token]
    while len(chain) < _LONGEST_CHAIN:
        above = sentence.linked(token, "<xcomp <ccomp <oprd <nmod_as <csubj")
        if not above and sentence.linked(token, ">mark"):
            above = sentence.linked(token, "<acl <relcl <dep <appos")
        elif not above and len(chain) > 1 and sentence.tags[token].startswith("NN"):
            above = sentence.linked(token, "<dobj <nsubjpass <nsubj <nmod_of")
        elif not above and _shares_auxiliary(sentence, token):
            above = sentence.linked(token, "<conj")
        if not above or above[0] in chain:
            break
        token = above[0]
        chain.append(token)
    return chain


def _shares_auxiliary(sentence: Sentence, token: int) -> bool:
    """The second verb of "does not cause or worsen"."""
    return sentence.tags[token] in ("VB", "VBN") and sentence.words[token - 1] in ("or", "nor")


def _is_negated(sentence: Sentence, token: int) -> bool:
    negators = sentence.linked(token, ">neg") + [token - 1] * (sentence.lemmas[token - 1] in _DENIALS)
    if any(LITOTES.isdisjoint(sentence.words[word + 1 : word + 3]) for word in negators):
        return True
    subjects = sentence.linked(token, ">nsubj >nsubjpass")
    return any(sentence.words[noun] == "none" or sentence.linked(noun, ">neg") for noun in subjects)


def _is_ruled_out(sentence: Sentence, chain: list[int]) -> bool:
    return any(sentence.lemmas[token] == "rule" and "out" in sentence.words[token:] for token in chain)


def _is_denied(sentence: Sentence, phrase: Phrase) -> bool:
    """ "No fever", "but not by sepsis", "rather than sepsis", "no case of fever", "no fever or pain"."""
    words, before = sentence.words, phrase.start - 1
    while sentence.tags[before].startswith(_SKIPPED) and words[before] not in _DENIALS | {"than"}:
        before -= 1
    before -= words[before] in ("due", "secondary", "owing") or (
        sentence.lemmas[before] in LIGHT and words[before + 1] == "of"
    )
    if (
        words[before] in _DENIALS
        or words[before - 1 : before + 1] == ["rather", "than"]
        or words[before] == "instead"
    ):
        return True
    token = phrase.head
    while (
        "or" in words[phrase.start - 1 :]
        and (firsts := sentence.linked(token, "<conj"))
        and firsts[0] < token
    ):
        token = firsts[0]
        if any(words[word] == "no" for word in sentence.linked(token, ">neg")):
            return True
    return False
