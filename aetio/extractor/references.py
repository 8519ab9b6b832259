"""Which noun a captured one stands for."""

from aetio.extractor.lexicon import NEVER
from aetio.extractor.sentence import Sentence
from aetio.extractor.word_roles import is_noun
from aetio.index.terms import ENTITY_TYPES

_FARTHEST = 40
_ANAPHORS = dict.fromkeys(["condition", "disease", "disorder", "syndrome", "entity", "illness"], "disease")
_ANAPHORS |= dict.fromkeys(["drug", "agent", "medication", "compound"], "chemical")


def referents(sentence: Sentence, noun: int) -> list[int]:
    """The X of "X is a rare disorder", "X, a rare disorder" or "X ... this disorder", or else itself."""
    articles = [sentence.lemmas[article] for article in sentence.linked(noun, ">det")]
    if not articles:
        return [noun]
    if articles == ["this"] and (type := _ANAPHORS.get(sentence.lemmas[noun])):
        earlier = (sentence.terms.get(token) for token in range(max(noun - _FARTHEST, 0), noun - 2))
        return [term.head for term in earlier if term and ENTITY_TYPES[term.type] == type][:1] or [noun]
    described = sentence.linked(noun, ">nsubj") or sentence.linked(noun, "<appos") if "a" in articles else []
    return [
        other for other in described if is_noun(sentence, other) and sentence.lemmas[other] not in NEVER
    ] or [noun]
