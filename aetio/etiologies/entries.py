"""One line of a list: a concept with the findings behind it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from aetio.etiologies.findings import Finding, best_of_each_paper
from aetio.etiologies.folding import fold, nearest
from aetio.etiologies.records import AGAINST, Variant
from aetio.extractor.mentions import concept_of
from aetio.index.documents import StoredDocument
from aetio.normalizer import default_vocabulary
from aetio.normalizer.wordings import by_frequency, display_name
from aetio.verifier.records import Check

# These say nothing against a cause, so they are not shown beside one that is on the list.
_WEAK_REASONS = ("associated", "doubtful")


class Entry:
    """`reason` is why it is set aside, or empty. The best finding is first."""

    def __init__(self, key: str, reason: str, findings: list[Finding]) -> None:
        self.key, self.reason, self.findings = key, reason, findings
        self.papers = best_of_each_paper(findings)
        self.support = sum([finding.weight for finding in self.papers])
        self.by_own_key: dict[str, list[Finding]] = {}
        for finding in findings:
            self.by_own_key.setdefault(finding.answer.keys[0], []).append(finding)
        #: Its keys, and for a name outside the vocabulary, the concept that it is a variant of.
        self.concepts = {key, *self.by_own_key, nearest(key, findings[0].answer.name)}

    @property
    def name(self) -> str:
        if self.key in self.by_own_key:
            return _name(self.key, self.by_own_key[self.key])
        concept = default_vocabulary().concept(self.key)
        return concept.name if concept else self.variants[0].name

    @property
    def variants(self) -> list[Variant]:
        variants = (
            Variant(_name(key, findings), concept_of(key), len(best_of_each_paper(findings)), key)
            for key, findings in self.by_own_key.items()
            if key != self.key
        )
        return sorted(variants, key=lambda variant: (-variant.documents, variant.name))

    @property
    def stance(self) -> str:
        assertions = {one.mention.assertion for one in self.findings if not one.mention.reason}
        # "Affirmed" sorts before "hedged".
        return min(assertions, default=self.reason or self.findings[0].mention.reason)

    @property
    def checks(self) -> list[Check]:
        return [finding.check for finding in self.findings if finding.check]

    @property
    def years(self) -> dict[int, int]:
        return by_year(finding.document for finding in self.papers)

    def unseen(self, seen: frozenset[str]) -> int:
        """A paper counts as seen under any of its documents' ids."""
        known = {finding.paper for finding in self.findings if finding.document.id in seen}
        return len(self.papers) - len(known)


def group_findings(findings: list[Finding], asked: dict[str, str]) -> list[Entry]:
    """Only what counts is folded: a denial of one subtype says nothing of its parent."""
    findings = [finding for finding in findings if finding.answer.keys[0] not in asked]
    counted = [finding for finding in findings if not finding.mention.reason]
    names = {one.answer.keys[0]: one.answer.name for one in reversed(counted)}
    parents = {key: key if parent in asked else parent for key, parent in fold(names).items()}
    listed = {*parents, *parents.values(), *(one.placement.entry for one in counted)}
    stated = {
        (one.answer.keys[0], key)
        for one in counted
        if one.placement.is_accepted
        for key in one.asked.keys
        if key in asked
    }
    grouped = defaultdict(list)
    for finding in findings:
        key, reason, placement = finding.answer.keys[0], finding.mention.reason, finding.placement
        # What was set aside counts for an accepted cause only if no sentence states it.
        is_needed = placement.is_accepted and stated.isdisjoint(
            (key, symptom) for symptom in finding.asked.keys
        )
        if not reason or (is_needed and reason not in (*AGAINST, "rejected")):
            grouped[placement.entry or parents[key], ""].append(finding)
        elif not (reason in _WEAK_REASONS and (placement.entry or key) in listed):
            grouped[key if reason in AGAINST else placement.entry or key, reason].append(finding)
    return [Entry(key, reason, found) for (key, reason), found in grouped.items()]


def by_year(papers: Iterable[StoredDocument]) -> dict[int, int]:
    years = sorted([paper.year for paper in papers if paper.year])
    return {year: len(list(same)) for year, same in groupby(years)}


def _name(key: str, findings: list[Finding]) -> str:
    return display_name(by_frequency([finding.answer.name for finding in findings])[0], concept_of(key))
