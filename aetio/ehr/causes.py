"""Which of a patient's conditions and drugs does the literature give as causes of the target?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

from aetio.ehr.terms import Term
from aetio.ehr.visits import Case
from aetio.etiologies.folding import is_general
from aetio.etiologies.records import Answer
from aetio.normalizer import default_vocabulary


@dataclass(frozen=True, slots=True)
class Cause:
    """An entry of a merged list, with its best sentence."""

    name: str
    concept: str
    effect: str
    documents: int
    document: str
    sentence: str
    url: str | None = None
    is_hedged: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """`entry` is the patient's, and is the cause or a kind of it."""

    entry: str
    cause: Cause


def causes_in(answers: Iterable[Answer]) -> list[Cause]:
    return [
        Cause(
            one.name,
            one.concept,
            answer.symptoms[0].text,
            one.documents,
            best.document,
            best.sentence,
            best.url,
            one.stance == "hedged",
        )
        for answer in answers
        for one in answer.causes
        if one.concept
        for best in one.evidence[:1]
    ]


class Linker:
    def __init__(self, causes: Sequence[Cause]) -> None:
        self._by_concept = {one.concept: one for one in sorted(causes, key=lambda one: one.documents)}
        self._causes_of = lru_cache(None)(self._nearest)

    def links(self, case: Case) -> list[Link]:
        """The best supported first."""
        found = {cause: term for term in reversed(case.terms) for cause in self._causes_of(term)}
        links = [Link(term.wording, cause) for cause, term in found.items()]
        return sorted(links, key=lambda link: (-link.cause.documents, link.entry))

    def _nearest(self, term: Term) -> list[Cause]:
        ancestors, nearest = default_vocabulary().ancestors, []
        for concept in term.concepts if self._by_concept else ():
            # A kind of a disease is that disease, but a drug or a tumor does not answer for its whole class.
            wider = filterfalse(is_general, ancestors(concept.id) if term.kind == "diagnosis" else ())
            if known := sorted({concept.id, *wider} & self._by_concept.keys()):
                nearest.append(self._by_concept[max(known, key=lambda id: len(ancestors(id)))])
        return nearest
