"""MEDIC in BioSyn's layout: `id|other id||name|synonym`. CTD's layout is a table."""

import re
from collections.abc import Iterator

from aetio.errors import AetioError
from aetio.normalizer.formats.rows import Row


def read_medic(text: str, source: str) -> Iterator[Row]:
    rows = []
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip() or line.startswith("#"):
            continue
        ids, _, names = (field.strip() for field in line.partition("||"))
        if not ids or not names:
            raise AetioError(f"{source}, line {number}: {line[:60]!r} is not like D006606||Hiccup|Hiccough.")
        rows.append((list(map(prefixed, ids.split("|"))), names.split("|")))
    # A later line may add names under one of a concept's other ids.
    owners: dict[str, str] = {}
    for (id, *others), (name, *synonyms) in rows:
        owner = owners.setdefault(id, id)
        for other in others:
            if other.startswith("OMIM:"):
                owners.setdefault(other, owner)
        yield Row(owner, name, synonyms)


def prefixed(id: str) -> str:
    """This layout leaves out the prefixes."""
    if re.fullmatch(r"[CD]\d{6}(?:\d{3})?", id):
        return f"MESH:{id}"
    return f"OMIM:{id}" if re.fullmatch(r"\d{6}", id) else id
