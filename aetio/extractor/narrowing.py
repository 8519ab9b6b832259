"""The sentences in which a phrase could have one of some keys, so that patterns need run on no others.

A fingerprint is a name's normal words, with the longer ones joined into runs. So one word of the sentence
starts the longest run and one ends it. Either may instead be in a sentence of the document that has brackets,
and so may define an abbreviation. A phrase's keys must come from no other words, or this will miss it.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress

import numpy as np

from aetio.arrays import Flags, number
from aetio.extractor.lexicon import WELL_KNOWN_ABBREVIATIONS
from aetio.index.mentions import AS_CAUSE
from aetio.index.normal_words import word_keys
from aetio.index.segment import Segment
from aetio.normalizer import Kind, default_vocabulary, fingerprint, normal_words
from aetio.normalizer.fingerprints import EQUIVALENT, SHORTEST_JOINED

# A word has a bit for each group of runs that it can start, and another for each that it can end. With one
# group for all, "acute" and "disease" would pass for one of the many kinds of pain.
_GROUPS = 31
_BRACKET = 1 << (2 * _GROUPS)


def could_name(segment: Segment, keys: frozenset[str], documents: range | None = None) -> Flags:
    """For each sentence. Those outside `documents` are not looked at."""
    of_form = np.zeros(len(segment.forms), np.int64)
    for bit, words in _words_by_bit(keys).items():
        of_form[segment.with_normal_words(words)] |= bit
    of_form[segment.forms.with_word("(") + segment.forms.with_word("[")] |= _BRACKET

    rows = range(len(segment.documents)) if documents is None else documents
    first, last = segment.document_token_bounds[[rows.start, rows.stop]]
    tokens = first + np.flatnonzero((of_form > 0).take(segment.forms.of_token[first:last]))
    of_sentence = np.zeros(len(segment.sentence_bounds) - 1, np.int64)
    np.bitwise_or.at(of_sentence, segment.sentence_of(tokens), of_form[segment.forms.of_token[tokens]])

    defining, defined = np.flatnonzero(of_sentence > _BRACKET), np.zeros(len(segment.documents), np.int64)
    np.bitwise_or.at(defined, segment.document_of(defining), of_sentence[defining] - _BRACKET)
    bits = (of_sentence & ~_BRACKET) | np.repeat(defined, np.diff(segment.documents.sentence_bounds))
    has_both_ends: Flags = (bits & (bits >> _GROUPS)) > 0
    return has_both_ends


@lru_cache(16)
def _words_by_bit(keys: frozenset[str]) -> dict[int, bytes]:
    names = _fingerprints({key.removeprefix(AS_CAUSE) for key in keys})
    runs = sorted({max(name.split(" "), key=lambda run: (run.isalpha(), len(run))) for name in names})
    # Runs that end alike share a group, so that few of its starts and ends are strangers.
    groups = number(run[-SHORTEST_JOINED:] for run in runs)[1] % _GROUPS
    return {
        1 << (group + offset): word_keys(_words_at(parts, list(compress(runs, groups == group))))
        for group in set(groups.tolist())
        for offset, parts in ((0, _starts), (_GROUPS, _ends))
    }


def _fingerprints(keys: set[str]) -> set[str]:
    """Those of all names that have one of the keys. A symptom's key covers the narrower symptoms."""
    vocabulary = default_vocabulary()
    concepts = {concept for concept in map(vocabulary.concept, keys) if concept}
    if not concepts:
        return keys
    symptoms = (concept.id for concept in concepts if concept.kind is Kind.SYMPTOM)
    below = map(vocabulary.concept, set().union(*map(vocabulary.descendants, symptoms)))
    own = {concept.id for concept in concepts}
    ids = own | {concept.id for concept in below if concept and concept.kind is Kind.SYMPTOM}
    acronyms = (acronym for acronym, id in vocabulary.acronyms() if id in ids)
    return {
        *keys - own,
        *(key for key, id in vocabulary.links() if id in ids),
        *(fingerprint(acronym + plural) for acronym in acronyms for plural in ("", "s")),
    }


def _words_at(parts: Callable[[str], list[str]], runs: list[str]) -> set[str]:
    """Those that can be such a part of one of the runs, be it through a synonym or a short form."""
    words = {part for run in runs for part in parts(run)}
    words |= {part for word, usual in EQUIVALENT.items() if usual in words for part in parts(word)}
    return words | {
        word
        for short, long in WELL_KNOWN_ABBREVIATIONS.items()
        if not words.isdisjoint(normal_words(long))
        for word in normal_words(f"{short} {short}s")
    }


def _starts(run: str) -> list[str]:
    return [run, *(run[:cut] for cut in range(SHORTEST_JOINED, len(run) - SHORTEST_JOINED + 1))]


def _ends(run: str) -> list[str]:
    return [start[::-1] for start in _starts(run[::-1])]
