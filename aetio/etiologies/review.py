"""Curate one symptom's list, and keep track of what is new on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from aetio.errors import AetioError
from aetio.etiologies.curation import AGAINST, curations_of
from aetio.etiologies.entries import group_findings
from aetio.etiologies.findings import Query, gather
from aetio.etiologies.ranking import rank
from aetio.etiologies.records import Etiology
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.names import LONGEST_NAME, group_of
from aetio.index.segment import Segment
from aetio.journal import Journal, Step
from aetio.patterns.scanner import hint

_DESCRIPTIONS = {
    "accept": "accepted {name}",
    "reject": "rejected {name}",
    "rename": "renamed {name} to {to}",
    "merge": "merged {name} into {into}",
    "restore": "left {name} undecided",
}


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    time: str
    text: str


class Review:
    """A cause goes by its name on the list, a synonym, or its key."""

    def __init__(self, symptom: str, journal: Journal, segments: Callable[[], Sequence[Segment]]) -> None:
        self._asked, self._journal, self._segments = symptom_keys([symptom]), journal, segments
        ((self._key, self.symptom),) = self._asked.items()

    def accept(self, cause: str) -> None:
        (entries,) = self._entries(cause)
        if all(entry.status in AGAINST for entry in entries):
            raise AetioError(
                f"{entries[0].name} cannot be accepted: every sentence about it is {entries[0].status}."
            )
        self._add("accept", entries[0])

    def reject(self, cause: str) -> None:
        self._add("reject", self._entries(cause)[0][0])

    def restore(self, cause: str) -> None:
        """Forget that it was accepted or rejected."""
        self._add("restore", self._entries(cause)[0][0])

    def rename(self, cause: str, name: str) -> None:
        name = " ".join(name.encode(errors="replace").decode().split())
        if not 0 < len(name) <= LONGEST_NAME:
            raise AetioError(f"Give a new name of up to {LONGEST_NAME} characters.")
        self._add("rename", self._entries(cause)[0][0], to=name)

    def merge(self, cause: str, into: str) -> None:
        entry, target = (entries[0] for entries in self._entries(cause, into))
        if entry.key == target.key:
            raise AetioError(f"{cause!r} and {into!r} are one entry already.")
        if "rejected" in (entry.status, target.status):
            raise AetioError("A rejected cause cannot be merged. Restore it first.")
        self._add("merge", entry, into=target.name, into_key=target.key)

    def decisions(self) -> list[Decision]:
        return [
            Decision(step.id, step.time, _DESCRIPTIONS[step.action].format_map(step.details))
            for step in self._steps()
        ]

    def undo(self, decision: int | None = None) -> str:
        """The one with this id, or else the last. Says what it was."""
        pairs = zip(self._steps(), self.decisions(), strict=False)
        chosen = [(step, described) for step, described in pairs if decision in (None, step.id)]
        if not chosen:
            raise AetioError("There is no such decision to undo. Another tab may have undone it.")
        self._journal.undo(chosen[-1][0])
        return chosen[-1][1].text

    def seen(self, until: int | None = None) -> frozenset[str] | None:
        """The documents behind the list at its last opening, or at an earlier `visit`. None if not saved."""
        steps = [step for step in self._journal.steps(self._key) if until is None or step.id <= until]
        return curations_of(steps)[self._key].seen if steps else None

    @property
    def visit(self) -> int:
        return max((step.id for step in self._journal.steps(self._key)), default=0)

    def save(self) -> None:
        """Save the symptom, or note that its list as it stands has been seen."""
        documents = {finding.document.id for finding in gather(self._segments(), Query(self._asked))}
        if (seen := self.seen()) is None or documents - seen:
            details = {"symptom": self.symptom, "documents": sorted(documents.difference(seen or ()))}
            self._journal.add(self._key, "seen", details)

    def unsave(self) -> None:
        self._journal.add(self._key, "unsave", {"symptom": self.symptom})

    def news(self) -> tuple[int, int]:
        """How many causes are new since it was last opened, and how many others have new papers."""
        seen, query = self.seen() or frozenset(), self._query()
        entries = (
            entry for entry in group_findings(gather(self._segments(), query), query) if not entry.reason
        )
        shares = [entry.unseen(seen) / len(entry.papers) for entry in entries]
        return shares.count(1), sum(0 < share < 1 for share in shares)

    def _steps(self) -> list[Step]:
        return [step for step in self._journal.steps(self._key) if step.action in _DESCRIPTIONS]

    def _query(self) -> Query:
        return Query(self._asked, curations=curations_of(self._journal.steps(self._key)))

    def _entries(self, *names: str) -> list[list[Etiology]]:
        """For each name, the entries of one key, with the listed one first."""
        answer = rank(self._segments(), self._query(), 0)
        entries, found = answer.causes + answer.set_aside, []
        for name in (name.encode(errors="replace").decode().strip()[:LONGEST_NAME] for name in names):
            by_name = (entry.key for entry in entries if entry.name.lower() == name.lower())
            by_wording = (entry.key for entry in entries if name.lower() in map(str.lower, entry.synonyms))
            keys = [name, *by_name, group_of(name.lower()), *by_wording]
            matching = next(
                filter(None, ([entry for entry in entries if entry.key == key] for key in keys)), None
            )
            if not matching:
                near = hint(name, [entry.name for entry in entries])
                raise AetioError(f"{name!r} is not on the list of {self.symptom}.{near}")
            found.append(matching)
        return found

    def _add(self, action: str, entry: Etiology, **details: Any) -> None:
        # The names are kept too: a key that is no concept's id is a fingerprint, whose rules may change.
        keys = [entry.key, *(variant.key for variant in entry.variants)]
        names = [entry.name, *(variant.name for variant in entry.variants)]
        about = {"symptom": self.symptom, "key": entry.key, "name": entry.name, "keys": keys, "names": names}
        self._journal.add(self._key, action, about | details)


def saved_symptoms(journal: Journal) -> list[str]:
    steps = journal.steps()
    names = {step.name: step.details["symptom"] for step in steps}
    return sorted(names[key] for key, curation in curations_of(steps).items() if curation.seen is not None)
