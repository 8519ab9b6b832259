"""What a person has decided about a symptom's causes, and what that does to its list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from aetio.etiologies.records import Etiology
from aetio.journal import Step

TOPIC = "symptom"
#: Nobody's say-so makes a denial or a retracted paper into evidence.
AGAINST = ("negated", "retracted")


@dataclass
class Curation:
    """By the keys of entries. A decision covers the wordings that the entry had when it was made."""

    accepted: set[str] = field(default_factory=set)
    #: Each key with that of the entry that it was rejected with.
    rejected: dict[str, str] = field(default_factory=dict)
    merged: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    #: The documents behind the list when it was last opened, if the symptom is saved.
    seen: frozenset[str] | None = None

    @property
    def own_lines(self) -> set[str]:
        """These stay entries, whatever parents a larger corpus brings."""
        return {*self.accepted, *self.names, *self.merged.values()}

    def apply(self, step: Step) -> None:
        details = step.details
        key, keys = details.get("key", ""), details.get("keys", [])
        if step.action in ("accept", "reject", "restore"):
            self.accepted.discard(key)
            self.rejected = {own: entry for own, entry in self.rejected.items() if entry != key}
        if step.action == "accept":
            self.accepted.add(key)
        elif step.action == "reject":
            self.rejected |= dict.fromkeys(keys, key)
        elif step.action == "rename":
            self.names[key] = details["to"]
        elif step.action == "merge":
            into = details["into_key"]
            self.merged = {own: into if entry == key else entry for own, entry in self.merged.items()}
            self.merged |= dict.fromkeys(keys, into) | {into: into}
        elif step.action in ("seen", "unsave"):
            self.seen = (
                (self.seen or frozenset()).union(details["documents"]) if step.action == "seen" else None
            )


def curations_of(steps: Iterable[Step]) -> dict[str, Curation]:
    """By the symptom's key."""
    curations: dict[str, Curation] = {}
    for step in steps:
        curations.setdefault(step.name, Curation()).apply(step)
    return curations


def combined(curations: Mapping[str, Curation], symptoms: Iterable[str]) -> Curation:
    """For a list of several symptoms. A rejection stays with its own, so it is not here."""
    own = [curations[key] for key in symptoms if key in curations]
    return Curation(
        {key for curation in own for key in curation.accepted},
        merged={key: into for curation in own for key, into in curation.merged.items()},
        names={key: name for curation in own for key, name in curation.names.items()},
    )


def reviewed(
    listed: list[Etiology], set_aside: list[Etiology], curation: Curation
) -> tuple[list[Etiology], list[Etiology]]:
    """With their new names. An accepted cause that was set aside joins the list."""
    if not curation.accepted and not curation.names:
        return listed, set_aside
    keys, kept = {entry.key for entry in listed}, []
    listed = list(listed)
    for entry in set_aside:
        if entry.key in curation.accepted - keys and entry.status not in (*AGAINST, "rejected"):
            keys.add(entry.key)
            listed.append(entry)
        else:
            kept.append(entry)

    def changed(entry: Etiology, is_listed: bool) -> Etiology:
        if entry.key not in curation.accepted and entry.key not in curation.names:
            return entry
        name = curation.names.get(entry.key, entry.name)
        return replace(entry, name=name, accepted=is_listed and entry.key in curation.accepted)

    return [changed(entry, True) for entry in listed], [changed(entry, False) for entry in kept]
