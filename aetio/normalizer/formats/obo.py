"""An ontology in the OBO flat file format."""

import re
from collections import defaultdict
from collections.abc import Iterator

from aetio.errors import AetioError
from aetio.normalizer.formats.rows import Row

_STANZA = re.compile(r"^\[(\w+)\][ \t]*$", re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_COMMENT = re.compile(r"\s+(?:!.*|\{\w+=.*)$")
_ESCAPE = re.compile(r"\\(.)")


def read_obo(text: str, source: str) -> Iterator[Row]:
    """Only exact synonyms are read: a broad, narrow or related one is another thing."""
    _, *pieces = _STANZA.split(text)
    for kind, body in zip(pieces[::2], pieces[1::2], strict=True):
        tags: dict[str, list[str]] = defaultdict(list)
        for line in body.split("\n"):
            tag, _, value = line.strip().partition(":")
            tags[tag].append(value.strip())
        if kind != "Term" or "true" in _plain(tags["is_obsolete"]):
            continue
        if not any(tags["id"]):
            raise AetioError(f"{source}: the term at {body.strip()[:60]!r} has no id. Give it one.")
        synonyms = [
            _ESCAPE.sub(r"\1", quoted[1])
            for tag in ("synonym", "exact_synonym")
            for value in tags[tag]
            if (quoted := _QUOTED.match(value)) and (tag == "exact_synonym" or quoted[2] == "EXACT")
        ]
        # A term that is only imported from another ontology has no name.
        if tags["name"]:
            yield Row(_plain(tags["id"])[0], _plain(tags["name"])[0], synonyms, _plain(tags["is_a"]))


def _plain(values: list[str]) -> list[str]:
    return [_ESCAPE.sub(r"\1", _COMMENT.sub("", value)) for value in values]
