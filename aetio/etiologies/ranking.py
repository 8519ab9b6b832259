"""Group a symptom's mentions by cause, and rank the causes by how many papers back them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aetio.collector import collector_paused
from aetio.etiologies.citations import Finding, cite
from aetio.etiologies.records import Answer, Etiology, Evidence, Symptom
from aetio.etiologies.wordings import by_frequency, display_name
from aetio.extractor.mentions import concept_of, select_mentions
from aetio.extractor.pattern_set import CausalPattern
from aetio.index.mentions import KEY_SEPARATOR
from aetio.index.segment import Segment

# These say nothing against a cause, so they are not shown beside one that is on the list.
_WEAK_REASONS = ("associated", "doubtful")


class _Group(NamedTuple):
    """`papers` holds each document's best finding, the best of all first."""

    cause: str
    reason: str
    findings: list[Finding]
    papers: list[Finding]


@collector_paused()
def rank_causes(
    segments: Sequence[Segment],
    symptoms: dict[str, Symptom],
    patterns: Sequence[CausalPattern] | None,
    most_evidence: int,
) -> Answer:
    findings = [
        finding for segment in segments for finding in _findings(segment, frozenset(symptoms), patterns)
    ]
    groups = _groups(findings, symptoms)
    citations = iter(cite([finding for group in groups for finding in group.papers[:most_evidence]]))
    ranked: dict[bool, list[Etiology]] = {False: [], True: []}
    for group in groups:
        evidence = [next(citations) for _ in group.papers[:most_evidence]]
        ranked[bool(group.reason)].append(_etiology(group, symptoms, evidence))
    return Answer(list(symptoms.values()), sorted(ranked[False], key=_rank), sorted(ranked[True], key=_rank))


def _findings(
    segment: Segment, keys: frozenset[str], patterns: Sequence[CausalPattern] | None
) -> list[Finding]:
    mentions = list(select_mentions(segment, keys, patterns))
    rows = segment.document_of(np.array([mention.sentence for mention in mentions], np.int64))
    described = zip(mentions, rows.tolist(), segment.documents.take(rows), strict=True)
    return [Finding(mention, segment, row, document) for mention, row, document in described]


def _groups(findings: list[Finding], symptoms: dict[str, Symptom]) -> list[_Group]:
    grouped = defaultdict(list)
    for finding in sorted(findings, key=_merit):
        grouped[finding.mention.cause_group, finding.mention.reason].append(finding)
    groups = []
    for (cause, reason), found in grouped.items():
        if cause not in symptoms and not (reason in _WEAK_REASONS and (cause, "") in grouped):
            papers: dict[str, Finding] = {}
            for finding in found:
                papers.setdefault(finding.document.id, finding)
            groups.append(_Group(cause, reason, found, list(papers.values())))
    return groups


def _merit(finding: Finding) -> tuple[int, int, str, int]:
    """Nothing here depends on how the documents are spread over segments."""
    return (
        -finding.mention.score_percent,
        -finding.document.year,
        finding.document.id,
        finding.mention.sentence,
    )


def _etiology(group: _Group, symptoms: dict[str, Symptom], evidence: list[Evidence]) -> Etiology:
    mentions = [finding.mention for finding in group.findings]
    wordings = by_frequency([mention.cause_name for mention in mentions])
    concept = concept_of(group.cause)
    keys = {key for mention in mentions for key in mention.effect_keys.split(KEY_SEPARATOR)}
    is_affirmed = any(mention.assertion == "affirmed" for mention in mentions)
    support = sum(finding.mention.score_percent for finding in group.papers) / 100
    return Etiology(
        name=display_name(wordings[0], concept),
        concept=concept,
        synonyms=wordings,
        # It grows with each paper, and never reaches 1.
        score=min(round(support / (support + 1), 4), 0.9999),
        documents=len(group.papers),
        symptoms=[symptom.text for key, symptom in symptoms.items() if key in keys],
        found_by=["patterns"],
        status=group.reason or ("affirmed" if is_affirmed else "hedged"),
        evidence=evidence,
    )


def _rank(etiology: Etiology) -> tuple[int, float, int, bool, str, str]:
    is_unlinked = etiology.concept is None
    name = etiology.name.lower()
    return -len(etiology.symptoms), -etiology.score, -etiology.documents, is_unlinked, name, etiology.status
