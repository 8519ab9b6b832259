"""From a catalogue's wording to the normalizer's concepts."""

import re
from collections.abc import Iterator

from aetio.normalizer import CONDITIONS, Concept, Kind, default_vocabulary

_NOT_THE_PATIENTS = re.compile(
    r"history|screening|suspected|rule[ds]? out|exposure to|susceptibility"
    r"|in family|vaccinated|contact with|fear of|encounter for|risk|symptoms involving|^no\b|late effect"
)
_PADDING = re.compile(
    r"\([^()]*\)|\[[^][]*\]|\b(?:other(?: and| forms of| specified)?|unspecified"
    r"|not (?:elsewhere classified|otherwise specified)|nos|essential(?= .*hypertension))\b"
)
_QUALIFIER = re.compile(r",| (?:with|without|due to|in|of(?= (?:native|site|type|left|right))) ")
_AMOUNT = re.compile(r"^(?:(?:nda)?[\d.]+ (?:ml |hr |actuat |day )?)+")
# These keep a line open or stay on the skin, and do not act as the drug would.
_NOT_SYSTEMIC = re.compile(r"flush|swab|allerg|\block\b|dwell|topical|cream|ointment|ophth|\botic|shampoo")
_LONGEST_INGREDIENT = 4


def concepts_of(kind: str, name: str) -> list[Concept]:
    """A drug has one for each ingredient. Anything else is itself, or what it is a kind of."""
    # ICD-10-CM's wording for its commonest coronary code, which would pass for any heart disease.
    name = name.lower().replace("atherosclerotic heart disease", "coronary atherosclerosis")
    if kind == "drug":
        parts = (
            [] if _NOT_SYSTEMIC.search(name) else re.split(r" / | and |(?<=[a-z]{4})[-/](?=[a-z]{4})", name)
        )
        return list(dict.fromkeys(filter(None, map(_ingredient, parts))))
    if kind == "finding" or _NOT_THE_PATIENTS.search(name):
        return []
    kinds = (Kind.PROCEDURE,) if kind == "procedure" else CONDITIONS
    found = (
        one for one in map(default_vocabulary().broader, _shortenings(name)) if one and one.kind in kinds
    )
    # Whoever has "retinopathy due to diabetes" has both.
    both = next(found, None), default_vocabulary().lookup(name.partition(" due to ")[2])
    return [concept for concept in both if concept and concept.kind in kinds]


def _shortenings(name: str) -> Iterator[str]:
    plain = " ".join(_PADDING.sub(" ", name).split()).strip(" ,")
    # "A and B" is a heading for either, so the patient need not have the one that would be found.
    for wording in dict.fromkeys([plain, _QUALIFIER.split(plain)[0]]):
        if wording and (
            default_vocabulary().lookup(wording) or not re.search(r",| (?:and|or|without) ", wording)
        ):
            yield wording


def _ingredient(part: str) -> Concept | None:
    words = re.findall(r"[^\s(),]+", _AMOUNT.sub("", part))
    starts = (" ".join(words[:end]) for end in range(min(len(words), _LONGEST_INGREDIENT), 0, -1))
    found = map(default_vocabulary().lookup, starts)
    return next((concept for concept in found if concept and concept.kind is Kind.CHEMICAL), None)
