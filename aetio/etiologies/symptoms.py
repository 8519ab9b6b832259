"""From the names that a user types to the keys that mentions are stored under."""

from collections.abc import Iterable

from aetio.errors import AetioError
from aetio.etiologies.records import Symptom
from aetio.extractor.mentions import concept_of
from aetio.extractor.names import group_of, spell_out
from aetio.normalizer import default_vocabulary

LONGEST_NAME = 300


def read_symptoms(names: Iterable[str]) -> dict[str, Symptom]:
    """By key, so that two names of one symptom count once."""
    symptoms: dict[str, Symptom] = {}
    for name in names:
        text = " ".join(name.encode(errors="replace").decode().split())
        if len(text) > LONGEST_NAME:
            raise AetioError(f"{text[:40]!r}... is no symptom's name: it has over {LONGEST_NAME} characters.")
        key = group_of(spell_out(text, {}).lower())
        if not key:
            raise AetioError(f"{text!r} has no word in it. Give a symptom's name, such as jaundice.")
        if key not in symptoms:
            concept = concept_of(key)
            symptoms[key] = Symptom(text, concept, [] if concept else default_vocabulary().suggest(text))
    if not symptoms:
        raise AetioError("No symptom is given. Give one, such as jaundice.")
    return symptoms


def join_unquoted(words: list[str]) -> list[str]:
    """On a command line, `chest pain` is one symptom, and `fever chest pain` is two."""
    names, start = [], 0
    while start < len(words):
        ends = range(min(start + 5, len(words)), start + 1, -1)
        end = next(
            (end for end in ends if default_vocabulary().lookup(" ".join(words[start:end]))), start + 1
        )
        names.append(" ".join(words[start:end]))
        start = end
    return names
