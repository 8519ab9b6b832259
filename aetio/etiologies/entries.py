"""One line of a list: a concept with the findings behind it."""

from collections import defaultdict

from aetio.etiologies.findings import Finding, Query, best_of_each_paper
from aetio.etiologies.folding import fold, nearest
from aetio.etiologies.records import Variant
from aetio.extractor.mentions import concept_of
from aetio.normalizer import default_vocabulary
from aetio.normalizer.wordings import by_frequency, display_name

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
    def years(self) -> dict[int, int]:
        years: dict[int, int] = {}
        for year in sorted([finding.document.year for finding in self.papers if finding.document.year]):
            years[year] = years.get(year, 0) + 1
        return years

    def unseen(self, seen: frozenset[str]) -> int:
        """A paper counts as seen under any of its documents' ids."""
        known = {finding.paper for finding in self.findings if finding.document.id in seen}
        return len(self.papers) - len(known)


def group_findings(findings: list[Finding], query: Query) -> list[Entry]:
    """Only what counts is folded: a denial of one subtype says nothing of its parent."""
    asked, merged, own_lines = query.asked, query.curation.merged, query.curation.own_lines
    findings = [finding for finding in findings if finding.answer.keys[0] not in asked]
    counted = {one.answer.keys[0]: one.answer.name for one in reversed(findings) if not one.mention.reason}
    parents = {
        key: key if parent in asked or key in own_lines else parent for key, parent in fold(counted).items()
    }
    parents = {key: merged.get(key) or merged.get(parent, parent) for key, parent in parents.items()}
    listed = {*parents, *parents.values()}
    grouped = defaultdict(list)
    for finding in findings:
        key, reason = finding.answer.keys[0], finding.mention.reason
        if not (reason in _WEAK_REASONS and merged.get(key, key) in listed):
            grouped[merged.get(key, key) if reason else parents[key], reason].append(finding)
    return [Entry(key, reason, found) for (key, reason), found in grouped.items()]


def _name(key: str, findings: list[Finding]) -> str:
    return display_name(by_frequency([finding.answer.name for finding in findings])[0], concept_of(key))
