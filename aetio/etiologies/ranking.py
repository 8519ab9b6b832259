"""From a query's findings to its ranked list, and to what is set aside beside it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log1p

from aetio.collector import collector_paused
from aetio.etiologies.citations import cite, source_of
from aetio.etiologies.co_mentions import CoMentions
from aetio.etiologies.entries import Entry, group_findings
from aetio.etiologies.findings import Finding, Query, gather
from aetio.etiologies.folding import broader, is_general
from aetio.etiologies.records import Answer, Etiology, Evidence, Symptom
from aetio.etiologies.symptoms import describe_symptom
from aetio.etiologies.wordings import by_frequency, display_name
from aetio.extractor.mentions import concept_of
from aetio.extractor.names import ancestors
from aetio.extractor.term_tagger import finding_concepts
from aetio.index.segment import Segment
from aetio.normalizer import Kind, default_vocabulary

_CO_MENTION_WEIGHT = 0.5
_GENERAL_WEIGHT = 0.5
# For the tier of co-mentions: the least papers, and how many times more than by chance.
_LEAST_PAPERS, _LEAST_LIFT, _MOST_CO_MENTIONED = 3, 3, 15


@collector_paused()
def rank(segments: Sequence[Segment], query: Query, most_evidence: int) -> Answer:
    findings = gather(segments, query)
    entries = group_findings(findings, query.asked)
    covered = {key: _narrower(key, findings) for key in query.asked}
    concepts = frozenset(
        filter(concept_of, {*covered, *(key for names in covered.values() for key in names)})
    )
    co_mentions = CoMentions(segments, concepts, query.filters)

    citations = iter(
        cite([source_of(finding) for entry in entries for finding in entry.papers[:most_evidence]])
    )
    lists: dict[bool, list[Etiology]] = {False: [], True: []}
    for entry in entries:
        evidence = [next(citations) for _ in entry.papers[:most_evidence]]
        lists[bool(entry.reason)].append(_etiology(entry, query, co_mentions, evidence))
    stated = {
        key
        for entry in entries
        if entry.reason not in ("associated", "doubtful")
        for key in (entry.key, *entry.by_own_key)
    }
    # Co-mentions cannot tell "obstructive jaundice" from any other, and they are offered as causes only.
    is_plain = not query.for_effects and not query.filters.qualifier
    tier = _co_mentioned(co_mentions, stated | concepts, query, most_evidence) if is_plain else []
    symptoms: list[Symptom] = [
        describe_symptom(key, query.asked[key], list(covered[key].values())) for key in covered
    ]
    return Answer(symptoms, sorted(lists[False], key=_order), sorted(lists[True], key=_order) + tier)


def _narrower(key: str, findings: list[Finding]) -> dict[str, str]:
    """The narrower concepts that the key covered, with their names, the commonest first."""
    found = [one.asked for one in findings if key in one.asked.keys[1:] and concept_of(one.asked.keys[0])]
    names = {side.keys[0]: side.name for side in reversed(found)}
    counts = Counter(side.keys[0] for side in found)
    return {id: display_name(names[id], id) for id in sorted(counts, key=lambda id: (-counts[id], id))}


def _etiology(entry: Entry, query: Query, co_mentions: CoMentions, evidence: list[Evidence]) -> Etiology:
    wordings = by_frequency([finding.answer.name for finding in entry.findings])
    concept = concept_of(entry.key)
    above = None if concept else broader(wordings[0])
    nearest = above.id if above else concept
    keys = {key for finding in entry.findings for key in finding.asked.keys}
    is_affirmed = any(finding.mention.assertion == "affirmed" for finding in entry.findings)
    return Etiology(
        entry.name,
        concept,
        above.id if above else None,
        *_filing(nearest),
        synonyms=wordings,
        variants=entry.variants,
        score=_score(entry, co_mentions),
        documents=len(entry.papers),
        co_mentions=max(co_mentions.together[key] for key in (entry.key, *entry.by_own_key)),
        symptoms=[text for key, text in query.asked.items() if key in keys],
        found_by=["patterns"],
        status=entry.reason or ("affirmed" if is_affirmed else "hedged"),
        evidence=evidence,
    )


def _score(entry: Entry, co_mentions: CoMentions) -> float:
    """It grows with each paper, and never reaches 1."""
    strength = log1p(entry.support)
    if concept_of(entry.key) and is_general(entry.key):
        strength *= _GENERAL_WEIGHT
    elif not entry.reason:
        # A fellow symptom, a treatment or a test is also often named with the symptom, so only diseases gain.
        diseases = [
            key
            for key in {entry.key, *entry.by_own_key}
            if co_mentions.together[key] > 1 and _is_disease(key)
        ]
        beyond_chance = max(
            (co_mentions.together[key] - co_mentions.by_chance(key) for key in diseases), default=0
        )
        strength += _CO_MENTION_WEIGHT * min(entry.support, 1) * log1p(max(beyond_chance - 1, 0))
    return round(strength / (strength + 1), 4)


def _co_mentioned(
    co_mentions: CoMentions, known: set[str], query: Query, most_evidence: int
) -> list[Etiology]:
    """Diseases that are often named with the symptom, but that no sentence gives as its cause."""
    beyond_chance = {
        concept: count - chance
        for concept, count in co_mentions.together.items()
        if count >= _LEAST_PAPERS and concept not in known and _is_disease(concept)
        if count >= _LEAST_LIFT * (chance := co_mentions.by_chance(concept))
        if not is_general(concept) and ancestors(concept).isdisjoint(query.asked)
    }
    chosen = sorted(beyond_chance, key=lambda concept: (-beyond_chance[concept], concept))[
        :_MOST_CO_MENTIONED
    ]
    sources = co_mentions.sources(frozenset(chosen), most_evidence)
    citations = iter(cite([source for id in chosen for source in sources[id]]))
    return [
        Etiology(
            concept.name,
            concept.id,
            None,
            *_filing(concept.id),
            synonyms=[],
            variants=[],
            score=0.0,
            documents=co_mentions.together[concept.id],
            co_mentions=co_mentions.together[concept.id],
            symptoms=[],
            found_by=["co-mention"],
            status="co-mentioned",
            evidence=[next(citations) for _ in sources[concept.id]],
        )
        for concept in filter(None, map(default_vocabulary().concept, chosen))
    ]


@lru_cache(1 << 16)
def _is_disease(id: str) -> bool:
    concept = default_vocabulary().concept(id)
    return (
        concept is not None and concept.kind in (Kind.DISEASE, Kind.ORGANISM) and id not in finding_concepts()
    )


@lru_cache(1 << 16)
def _filing(id: str | None) -> tuple[str, str | None]:
    return (
        (default_vocabulary().category(id), default_vocabulary().organ_system(id)) if id else ("other", None)
    )


def _order(etiology: Etiology) -> tuple[int, float, int, bool, str, str]:
    is_unlinked, name = etiology.concept is None, etiology.name.lower()
    return -len(etiology.symptoms), -etiology.score, -etiology.documents, is_unlinked, name, etiology.status
