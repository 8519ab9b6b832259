"""What a paper is about and what kind it is: from PubMed's labels where it has them, else from its words."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import Ints
from aetio.extractor.lexicon import DATA
from aetio.index.documents import LABEL_SEPARATOR, StoredDocument
from aetio.syntax.trees import Forest
from aetio.word_lists import read_rows

_ROWS = read_rows(DATA / "traits.tsv")
#: A bit for each.
TRAITS = {trait: 1 << place for place, (trait, _, _) in enumerate(_ROWS)}
AGES = ("infant", "child", "adult", "elderly")
PUBLICATION_TYPES = ("case-report", "trial", "review")
_STATED = {label: TRAITS[trait] for trait, labels, _ in _ROWS for label in labels.lower().split("|")}
_FACETS = [sum(map(TRAITS.__getitem__, facet)) for facet in (("human", "animal"), AGES, PUBLICATION_TYPES)]
# The first age in years of each group after the infants.
_AGE_STEPS = (2, 18, 65)
_YEARS_IN = {"year": 1, "yr": 1, "month": 1 / 12, "week": 0, "day": 0}


def find_traits(documents: list[StoredDocument], forest: Forest) -> Ints:
    bounds = forest.sentence_bounds[np.cumsum([0, *(document.sentences for document in documents)])]
    marks = _marks(forest)
    marked = np.flatnonzero(marks)
    owners = bounds.searchsorted(marked, "right") - 1
    counts: dict[str, NDArray[Any]] = {
        trait: np.bincount(owners[marks[marked] & bit > 0], minlength=len(documents))
        for trait, bit in TRAITS.items()
    }
    # A case report may mention a dog bite, and a study of rats may mention patients.
    counts["animal"] = counts["animal"] > counts["human"]
    counts["human"] = ~counts["animal"]
    for age in AGES:
        counts[age] = counts[age] * counts["human"]
    traits = np.sum([(counts[trait] > 0) * bit for trait, bit in TRAITS.items()], axis=0)
    stated = np.array([_stated(document.labels) for document in documents], np.int64)
    for facet in _FACETS:
        traits = np.where(stated & facet, traits & ~facet | stated & facet, traits)
    return np.asarray(traits, np.int64)


def _stated(labels: str) -> int:
    return sum({_STATED.get(label, 0) for label in labels.lower().split(LABEL_SEPARATOR)})


def _marks(forest: Forest) -> Ints:
    """For each token, the traits that a wording there suggests."""
    lemmas, codes, lemma = forest.lemmas.values, forest.lemmas.codes, forest.lemmas.of_token
    alone, pairs = np.zeros(len(lemmas), np.int64), {}
    for trait, _, wordings in _ROWS:
        for words in map(str.split, wordings.split("|")):
            if len(words) == 1 and words[0] in codes:
                alone[codes[words[0]]] |= TRAITS[trait]
            elif all(word in codes for word in words):
                pairs[codes[words[0]], codes[words[1]]] = TRAITS[trait]
    marks = alone[lemma]
    for token in np.flatnonzero(np.isin(lemma[1:], [second for _, second in pairs])).tolist():
        marks[token] |= pairs.get((lemma[token], lemma[token + 1]), 0)
    for old in np.flatnonzero(lemma == codes.get("old", -1)).tolist():
        words = [lemmas[code] for code in lemma[max(old - 4, 0) : old].tolist() if lemmas[code].isalnum()]
        if len(words) > 1 and words[-1] in _YEARS_IN and words[-2].isdecimal() and len(words[-2]) < 4:
            years = int(words[-2]) * _YEARS_IN[words[-1]]
            marks[old] |= TRAITS[AGES[sum(years >= step for step in _AGE_STEPS)]]
    return marks
