"""Join the verifier's checks to the patterns' findings."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from aetio.etiologies.citations import Source, cite
from aetio.etiologies.entries import by_year
from aetio.etiologies.filing import filing
from aetio.etiologies.findings import Finding, Query, findings_of, in_order
from aetio.etiologies.folding import broader, nearest
from aetio.etiologies.records import Etiology, status_of
from aetio.extractor.mentions import concept_of
from aetio.extractor.names import has_short_form
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment
from aetio.llm.messages import Usage
from aetio.normalizer.wordings import by_frequency
from aetio.verifier.records import Check, Passage


@dataclass
class Consultation:
    """What models said of a query. Its sentences are those of these segments."""

    segments: Sequence[Segment]
    #: The generated causes, by the key of the symptom asked.
    checks: dict[str, list[Check]] = field(default_factory=dict)
    #: For each mention of a cause that a model re-checked, the outcome.
    rechecks: dict[tuple[Segment, StoredMention], Check] = field(default_factory=dict)
    usage: list[Usage] = field(default_factory=list)

    @property
    def unchecked(self) -> int:
        """How many causes the cap on calls left out."""
        checks = [*(check for some in self.checks.values() for check in some), *self.rechecks.values()]
        return len({(check.symptom, check.cause) for check in checks if check.stance == "unchecked"})

    def joined(self, findings: list[Finding], query: Query) -> list[Finding]:
        """A verified cause's sentences become findings, to be folded, curated and ranked like any other."""
        joined = list(map(self._rechecked, findings)) if self.rechecks else list(findings)
        verified = defaultdict(list)
        for key, checks in self.checks.items():
            for check in checks:
                for passage in check.support:
                    verified[passage.segment].append((_as_mention(passage, check, key), passage, check))
        for segment, found in verified.items():
            own = findings_of(segment, [mention for mention, _, _ in found], query)
            joined += [
                finding._replace(
                    check=check, is_chosen=passage.is_chosen, remark=passage.remark, is_proposed=True
                )
                for finding, (_, passage, check) in zip(own, found, strict=True)
            ]
        return in_order(joined)

    def _rechecked(self, finding: Finding) -> Finding:
        check = self.rechecks.get((finding.segment, finding.mention))
        if check and check.stance == "vetoed" and not finding.placement.is_accepted:
            return finding._replace(mention=finding.mention._replace(reason="vetoed"), check=check)
        if check and check.is_verified:
            best = check.support[0]
            is_chosen = (best.segment, best.sentence) == (finding.segment, finding.mention.sentence)
            return finding._replace(check=check, is_chosen=is_chosen)
        return finding

    def credited(
        self, listed: list[Etiology], set_aside: list[Etiology], query: Query, most_evidence: int
    ) -> tuple[list[Etiology], list[Etiology]]:
        """Entries learn which models named them, and a generated cause with no entry is set aside."""
        checks = defaultdict(list)
        for key, some in self.checks.items():
            for check in some:
                checks[nearest(check.cause.key, "")].append((query.asked[key], check))

        def credit(entry: Etiology) -> Etiology:
            found = [check for key in keys_of(entry) for _, check in checks.get(key, ())]
            models = sorted({model for check in found for model in check.proposed_by})
            return replace(entry, found_by=[*entry.found_by, "model"], models=models) if found else entry

        decided = [entry for entry in set_aside if entry.stance in ("rejected", "vetoed")]
        known = set().union(*map(keys_of, [*listed, *decided]))
        apart = []
        for key, found in checks.items():
            if key not in known and key not in query.asked:
                entry = entry_of(
                    min((check for _, check in found), key=lambda one: one.stance != "negated"), most_evidence
                )
                apart.append(credit(replace(entry, symptoms=list(dict.fromkeys(name for name, _ in found)))))
        repeated = {(entry.key, entry.stance) for entry in apart}
        rest = [
            credit(entry) if entry.stance in ("rejected", "vetoed") else entry
            for entry in set_aside
            if (entry.key, entry.stance) not in repeated
        ]
        return list(map(credit, listed)), apart + rest


def keys_of(entry: Etiology) -> set[str]:
    return {nearest(key, "") for key in (entry.key, *(variant.key for variant in entry.variants))}


def entry_of(check: Check, most_evidence: int) -> Etiology:
    """For one cause by itself. It quotes only what verifies or contradicts it."""
    passages = check.support or (check.denials if check.stance == "negated" else [])
    mentions = [_as_mention(passage, check, check.symptom.key) for passage in passages]
    sources = [
        Source(one.segment, one.sentence, mention, one.remark)
        for one, mention in zip(passages, mentions, strict=True)
    ]
    concept = concept_of(check.cause.key)
    above = None if concept else broader(check.cause.name)
    return Etiology(
        check.cause.name,
        concept,
        above.id if above else None,
        *filing(above.id if above else concept),
        synonyms=by_frequency([mention.cause_name for mention in mentions]),
        variants=[],
        score=round(check.score, 6),
        documents=len(passages),
        co_mentions=check.co_mentions,
        symptoms=[check.symptom.name],
        found_by=["patterns"] * any(passage.reading.pattern for passage in passages),
        status=status_of(check.stance, check.is_verified),
        stance=check.stance,
        evidence=cite(sources[:most_evidence]),
        key=check.cause.key,
        years=by_year(passage.document for passage in passages),
        checked_by=check.checked_by,
    )


def _as_mention(passage: Passage, check: Check, symptom_key: str) -> StoredMention:
    reading = passage.reading
    written = " ".join(passage.text[slice(*reading.cause)].split())
    return StoredMention(
        passage.sentence,
        *reading.cause,
        *reading.effect,
        # What a model verified counts at least as a toss-up, however unsure the built-in vetter was.
        max(round(100 * reading.score), 50),
        written if written and not has_short_form(written) else check.cause.name,
        check.cause.key,
        check.symptom.name,
        symptom_key,
        reading.relation,
        reading.assertion,
        "",
        reading.pattern,
    )
