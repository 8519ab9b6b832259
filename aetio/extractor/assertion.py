"""Does the sentence state the link, hedge it, deny it or only ask about it?"""

import re
from collections.abc import Sequence
from enum import IntEnum

from aetio.extractor.lexicon import (
    ASKING,
    FORMERLY,
    GUESSING,
    HEDGING,
    LIGHT,
    LITOTES,
    NEGATING,
    PATIENTS,
    UNNOTICED,
)
from aetio.extractor.phrases import Phrase
from aetio.extractor.sentence import Sentence

_DENIALS = frozenset(["no", "not", "neither", "nor", "never", "without", "none", "non"])
_CONTRASTS = _DENIALS | {"than", "unlike"}
_OPINIONS = frozenset(["believe", "think", "feel", "assume", "suspect"])
_ADVICE = frozenset(["consider", "suspect", "include"])
_AUTHORS = frozenset(["we", "i", "author"])
_SCANT = frozenset(["little", "insufficient", "scant", "weak", "inconclusive"])
_LONGEST_CHAIN = 6
_LIKE_PLACEBO = re.compile(
    r"\b(?:no|not) (?:significantly )?more (?:likely|often|frequent(?:ly)?|common(?:ly)?) "
    r"than (?:\w+ ){0,2}(?:placebo|controls?)\b"
)
_LONGEST_COMPARISON = 8


class Stance(IntEnum):
    """Where two readings of one pair differ, the higher is kept."""

    AFFIRMED = 0
    HEDGED = 1
    INVESTIGATED = 2
    NEGATED = 3


def stance(sentence: Sentence, cues: Sequence[int], cause: Phrase, effect: Phrase) -> Stance:
    """The cues are the pattern's other words. In "fever due to X" the later phrase carries the claim too."""
    first, last = sorted((cause, effect))
    if _is_denied(sentence, cause) or _is_denied(sentence, effect) or _is_like_placebo(sentence, first, last):
        return Stance.NEGATED
    claim = {token for cue in (*cues, last.head) for token in _governing_chain(sentence, cue)}
    # The "false" of "false aneurysm" says nothing about the claim.
    tokens = (claim - {first.head, last.head}).union(
        *(sentence.linked(token, ">aux >advmod >mark") for token in claim),
        *(sentence.linked(token, ">amod") for token in claim - {first.head, last.head}),
    )
    lemmas = {sentence.lemmas[token] for token in tokens}
    is_negated = _may_be_negated(sentence) and any(_is_negated(sentence, token) for token in claim)
    # "Fever due to malaria was excluded" rejects the whole phrase.
    verbs = [
        verb
        for verb in sentence.linked(first.head, "<nsubjpass")
        if sentence.lemmas[verb] in ("exclude", "rule")
    ]
    is_negated = is_negated or any(_is_negated(sentence, verb) for verb in verbs)
    lemmas.update(sentence.lemmas[verb] for verb in verbs)
    is_rejected = bool(lemmas & NEGATING) or ("rule" in lemmas and "out" in sentence.last_places)
    # "Cannot be excluded" and "has not been reported" both leave the claim standing, weakly.
    if is_negated != is_rejected and (is_rejected or not lemmas & UNNOTICED):
        return Stance.NEGATED
    is_question = sentence.last_places.get("?", 0) >= first.end
    is_doubted = "evidence" in lemmas and not lemmas.isdisjoint(_SCANT)
    is_opinion = _is_hearsay(sentence, claim) or _is_first_guess(sentence, claim)
    if is_question or is_doubted or is_opinion or lemmas & ASKING:
        return Stance.INVESTIGATED
    lemmas.update(sentence.lemmas[max(cause.start - 4, 0) : cause.start + 1])
    is_partial = "not" in sentence.last_places and any(
        _is_partial(sentence, token) for token in range(max(first.start - 4, 0), first.start)
    )
    return Stance.HEDGED if is_negated or is_partial or lemmas & HEDGING else Stance.AFFIRMED


def is_history(sentence: Sentence, cues: Sequence[int], cause: Phrase) -> bool:
    """In "a woman with asthma who presented with fever" it is the woman who presents, whatever the parse."""
    if any(sentence.lemmas[cue] in _ADVICE for cue in cues):
        return False
    # "Patients with X present with Y" is said of the disease.
    verbs = [cue for cue in cues if sentence.lemmas[cue] == "present" and sentence.words[cue] != "present"]
    # So is "X presenting as Y", and in "presented with Y due to X" the disease is no history.
    if not any(cause.start < verb and sentence.words[verb + 1] != "as" for verb in verbs):
        return False
    subjects = [noun for cue in cues for noun in sentence.linked(cue, ">nsubj")]
    return (
        any(sentence.words[noun] == "who" for noun in subjects)
        or any(sentence.lemmas[noun] in PATIENTS for noun in sentence.linked(cause.head, "<nmod_with"))
        or any(sentence.lemmas[noun] == "history" for noun in sentence.linked(cause.head, "<nmod_of"))
    )


def _governing_chain(sentence: Sentence, token: int) -> list[int]:
    """The word, and each word above it that takes the claim as its content.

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
    is_bare = sentence.tags[token] in ("VB", "VBN", "VBP") and not sentence.linked(token, ">aux >auxpass")
    return is_bare and sentence.words[token - 1] in ("or", "nor", ",")


def _may_be_negated(sentence: Sentence) -> bool:
    """Most sentences have no negation, and this shows it sooner than a look at each word of the claim."""
    return sentence.has_edge(">neg") or not _DENIALS.isdisjoint(sentence.last_places)


def _is_negated(sentence: Sentence, token: int) -> bool:
    negators = sentence.linked(token, ">neg") + [token - 1] * (sentence.lemmas[token - 1] in _DENIALS)
    negators += [token - 2] * (sentence.words[max(token - 2, 0) : token] == ["no", "more"])
    if any(LITOTES.isdisjoint(sentence.words[word + 1 : word + 3]) for word in negators):
        return True
    # A modifier's subject is the noun that it modifies: "no child with drug-induced fever died".
    subjects = (
        [] if sentence.linked(token, "<acl <relcl <amod") else sentence.linked(token, ">nsubj >nsubjpass")
    )
    denials = (word for noun in subjects for word in sentence.linked(noun, ">neg"))
    return any(sentence.words[noun] == "none" for noun in subjects) or not all(
        _is_partial(sentence, word) for word in denials
    )


def _is_partial(sentence: Sentence, token: int) -> bool:
    """ "Not all chest pain is caused by ischemia" grants that some is."""
    return sentence.words[token] == "not" and sentence.words[token + 1] in ("all", "every")


def _is_hearsay(sentence: Sentence, claim: set[int]) -> bool:
    verbs = (token for token in claim if sentence.lemmas[token] in _OPINIONS)
    return any(
        sentence.lemmas[noun] not in _AUTHORS for verb in verbs for noun in sentence.linked(verb, ">nsubj")
    )


def _is_first_guess(sentence: Sentence, claim: set[int]) -> bool:
    """What was "initially thought" has since been given up."""
    return any(
        not FORMERLY.isdisjoint(sentence.words[max(verb - 2, 0) : verb + 2])
        for verb in claim
        if sentence.lemmas[verb] in GUESSING
    )


def _is_like_placebo(sentence: Sentence, first: Phrase, last: Phrase) -> bool:
    """As in "X was no more likely than placebo to cause Y" and "X caused Y no more often than placebo"."""
    if "than" not in sentence.last_places:
        return False
    between = sentence.words[max(first.end, last.start - 2 * _LONGEST_COMPARISON) : last.start]
    after = sentence.words[last.end : last.end + _LONGEST_COMPARISON]
    is_between = "but" not in between and _LIKE_PLACEBO.search(" ".join(between))
    return bool(is_between or _LIKE_PLACEBO.match(" ".join(after)))


def _is_denied(sentence: Sentence, phrase: Phrase) -> bool:
    """As in "no fever", "but not by sepsis", "rather than sepsis", "no case of fever", "no fever or pain"."""
    words, before = sentence.words, phrase.start - 1
    while sentence.tags[before] in ("DT", "IN", "TO") and words[before] not in _CONTRASTS:
        before -= 1
    if words[before] in ("due", "secondary", "owing") or sentence.lemmas[before] in LIGHT:
        before -= 1
    if (
        (
            words[before] in _DENIALS
            and not _is_partial(sentence, before)
            and words[before - 2 : before] != ["with", "or"]
        )
        or words[before] in ("instead", "unlike")
        or (words[before - 1], words[before]) == ("rather", "than")
    ):
        return True
    token = phrase.head
    while "or" in sentence.last_places and (firsts := sentence.linked(token, "<conj")) and firsts[0] < token:
        token = firsts[0]
        if any(words[word] == "no" for word in sentence.linked(token, ">neg")):
            return True
    return False
