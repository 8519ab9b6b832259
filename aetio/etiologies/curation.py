"""What a person has decided about a symptom's causes, and where that puts a cause."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from aetio.etiologies.folding import is_general, parent_among
from aetio.journal import Step

TOPIC = "symptom"


class Placement(NamedTuple):
    """`entry` is the key of its line, if a decision gives it one."""

    entry: str | None = None
    is_rejected: bool = False
    is_accepted: bool = False


@dataclass
class Curation:
    """By the keys of causes. Each decision is about one, so any can be undone by itself."""

    accepted: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)
    merged: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    #: The documents behind the list when it was last opened, if the symptom is saved.
    seen: frozenset[str] | None = None
    #: What was folded under each cause when it was decided on.
    _parents: dict[str, str] = field(default_factory=dict)
    _placements: dict[str, Placement] = field(default_factory=dict)

    def apply(self, step: Step) -> None:
        details = step.details
        if step.action in ("seen", "unsave"):
            self.seen = (
                (self.seen or frozenset()).union(details["documents"]) if step.action == "seen" else None
            )
            return
        key = details["key"]
        self._parents |= dict.fromkeys(details["variants"], key)
        if step.action == "rename":
            self.names[key] = details["to"]
        elif step.action == "merge":
            self.merged[key] = details["into_key"]
        else:
            self.accepted = self.accepted - {key} | ({key} if step.action == "accept" else set())
            self.rejected = self.rejected - {key} | ({key} if step.action == "reject" else set())

    def place(self, key: str, name: str) -> Placement:
        if key not in self._placements:
            self._placements[key] = self._place(key, name)
        return self._placements[key]

    def _place(self, key: str, name: str) -> Placement:
        has_own_line = key in self.accepted or key in self.names or key in self.merged.values()
        entry = key if has_own_line else self._decided_parent(key, name)
        if entry is None:
            return Placement()
        passed = [entry]
        while entry not in self.rejected and (entry := self.merged.get(entry, entry)) not in passed:
            passed.append(entry)
        return Placement(entry, entry in self.rejected, passed[0] in self.accepted)

    def _decided_parent(self, key: str, name: str) -> str | None:
        """A rejection or a merge takes a cause's variants with it, those of later papers too."""
        moved = self.rejected.union(self.merged)
        for parent in (key, self._parents.get(key)):
            if parent in moved:
                return parent
        parent = parent_among({parent for parent in moved if not is_general(parent)}, key, name)
        return parent if parent in moved else None


def curations_of(steps: Iterable[Step]) -> dict[str, Curation]:
    """By the symptom's key."""
    curations: dict[str, Curation] = {}
    for step in steps:
        curations.setdefault(step.name, Curation()).apply(step)
    return curations
