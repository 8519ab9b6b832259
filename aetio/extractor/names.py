"""What a phrase names: its concept, whether it can be a cause, and which symptoms cover it."""

import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from aetio.extractor.lexicon import (
    EMPTIEST,
    GENERIC,
    LESIONS,
    LESSENING,
    NAMESAKES,
    NEVER,
    QUALIFIERS,
    SIZED,
    UNSPECIFIC,
    WELL_KNOWN_ABBREVIATIONS,
)
from aetio.normalizer import CONDITIONS, Concept, Kind, default_vocabulary, fingerprint
from aetio.syntax.lemmas import lemmatize

LONGEST_NAME = 300
_REMEMBERED = 1 << 16
_SHORT_FORM = re.compile(r"\b[A-Z]\. [a-z]+|(?<![^\s/])[^\s/A-Z]*+[A-Z][^\s/A-Z\d]*+[A-Z\d][^\s/]*")
_BRACKETED = re.compile(r"(?<=\w) ?\([^()\s]*\)(?= \w)")
_WORDS = re.compile(r"[^\W_]+")
_MEDICAL_ENDING = re.compile(
    r"(?:itis|osis|iasis|omas?|omata|pathy|pathies|trophy|cele|[a-z]{5}ia|paresis"
    r"|ectomy|otomy|ostomy|plasty|scopy|virus|coccus|ella|mab|nib|cin|lin|pine|zine|dine|mine|zole|olol|pril"
    r"|sartan|triptan|statin|platin|[dls]one|[mz]ide|vir|pam|tine)$"
)
_BINOMIAL = re.compile(r"[A-Z]\. [a-z]{4}")
_TRAILING_LABEL = re.compile(r"(?: type)? (?:[A-Z]|[IVX]{2,4}|\d\d?)$")
_GENE = re.compile(r"\b[A-Z][A-Z\d]{2,}\b|\bgenes?\b")
_AGE = re.compile(r"\b(?:year|yr|month|week|day)s?[ -]old\b")
_LONGEST_KEY_WORDS = 4


class Standing(Enum):
    """How sure it is that a phrase is the right kind of thing for its role."""

    LINKED = auto()
    TYPED = auto()
    UNKNOWN = auto()
    #: An abbreviation that its document does not spell out.
    UNDEFINED = auto()


class Name(NamedTuple):
    """The first key is the name's group. The others are those of broader names that cover it."""

    text: str
    keys: tuple[str, ...]
    standing: Standing


def has_short_form(text: str) -> bool:
    return not text.islower() and _SHORT_FORM.search(text) is not None


def spell_out(text: str, defined: Mapping[str, str]) -> str:
    def long_form(found: re.Match[str]) -> str:
        for known in (defined, WELL_KNOWN_ABBREVIATIONS):
            for short in (found[0], found[0].removesuffix("s"), f"{found[0]}s"):
                if short in known:
                    return known[short]
        return found[0]

    text = _BRACKETED.sub("", text)
    return defined.get(text) or _SHORT_FORM.sub(long_form, text)


def given_name(text: str, concept: str) -> Name:
    """For a term whose id comes from the user's file. The colon marks a key as an id, whatever its form."""
    return Name(text, (f":{concept}" if concept else fingerprint(text),), Standing.LINKED)


def looks_medical(word: str) -> bool:
    return lemmatize(word, "NNS") in LESIONS or (len(word) > 5 and _MEDICAL_ENDING.search(word) is not None)


@lru_cache(_REMEMBERED)
def group_of(name: str) -> str:
    """Equal for all names of one concept, and for all spellings of a name that has none."""
    concept = _lookup(name)
    return concept.id if concept else fingerprint(name)


@lru_cache(_REMEMBERED)
def cause_name(head_part: str, tail: str) -> Name | None:
    """None for words that name nothing: "a rare entity", "this patient"."""
    words, concept = _without_qualifiers(head_part, tail)
    text = " ".join([*words, tail]).strip()
    head = _head_lemma(words)
    if _is_vague(text, head, concept):
        return None
    if concept:
        return None if concept.kind is Kind.ANATOMY else Name(text, (concept.id,), Standing.LINKED)
    ending = next(filter(None, (_lookup(" ".join(words[first:])) for first in range(1, len(words)))), None)
    if ending and ending.kind is not Kind.ANATOMY:
        return Name(text, (fingerprint(text), ending.id), Standing.TYPED)
    is_typed = head in LESIONS or _BINOMIAL.match(text) or any(map(_is_medical, _WORDS.findall(text.lower())))
    unknown = Standing.UNDEFINED if _SHORT_FORM.fullmatch(text) else Standing.UNKNOWN
    return Name(text, (fingerprint(text),), Standing.TYPED if is_typed else unknown)


@lru_cache(_REMEMBERED)
def _is_medical(word: str) -> bool:
    if len(word) < 5 or is_empty_word(word):
        return False
    concept = _lookup(word)
    return concept.kind is not Kind.ANATOMY if concept else _MEDICAL_ENDING.search(word) is not None


@lru_cache(_REMEMBERED)
def effect_name(head_part: str, tail: str) -> Name | None:
    words = head_part.split()
    text = f"{head_part} {tail}".strip()
    if _is_vague(text, _head_lemma(words), _without_qualifiers(head_part, tail)[1]):
        return None
    # Dropping a word from the front, or the tail, makes a name broader.
    names = [text]
    for first in range(len(words)):
        if len(words) - first <= _LONGEST_KEY_WORDS:
            names += [" ".join([*words[first:], tail]).strip(), " ".join(words[first:])]
        if words[first].lower() in LESSENING and words[first].lower() != "lower":
            break
    keys: list[str] = []
    narrowest: Concept | None = None
    for name in sorted(dict.fromkeys(names), key=len, reverse=True):
        concept = _lookup(name)
        if narrowest and not _is_covered(narrowest, concept):
            continue
        narrowest = narrowest or concept
        keys.append(concept.id if concept else fingerprint(name))
    if narrowest and narrowest.kind is Kind.SYMPTOM:
        keys += _broader_symptoms(narrowest.id)
    kind = narrowest.kind if narrowest else None
    standing = Standing.TYPED if kind in CONDITIONS else Standing.UNKNOWN
    return Name(text, tuple(dict.fromkeys(keys)), standing)


def _is_covered(narrow: Concept, broad: Concept | None) -> bool:
    """Edema covers pulmonary edema, and fever covers fever of unknown origin, but not yellow fever."""
    if narrow.kind is Kind.SYMPTOM or broad is None or broad == narrow or broad.id in ancestors(narrow.id):
        return True
    return narrow.kind is Kind.DISEASE and broad.name not in NAMESAKES


@lru_cache(_REMEMBERED)
def _lookup(name: str) -> Concept | None:
    return default_vocabulary().lookup(name)


@lru_cache(_REMEMBERED)
def ancestors(id: str) -> frozenset[str]:
    return default_vocabulary().ancestors(id)


@lru_cache(_REMEMBERED)
def _broader_symptoms(id: str) -> list[str]:
    concepts = map(default_vocabulary().concept, sorted(ancestors(id)))
    return [concept.id for concept in concepts if concept and concept.kind is Kind.SYMPTOM]


def _without_qualifiers(head_part: str, tail: str) -> tuple[list[str], Concept | None]:
    """A qualifier stays where it is part of a known name: "giant cell arteritis", "multiple myeloma"."""
    words = head_part.split()
    while True:
        concept = _lookup(" ".join([*words, tail]).strip())
        if concept or len(words) == 1 or words[1].lower() in SIZED:
            return words, concept
        if not QUALIFIERS.issuperset(_WORDS.findall(words[0].lower())):
            return words, concept
        words = words[1:]


def _head_lemma(words: list[str]) -> str:
    return lemmatize(_TRAILING_LABEL.sub("", " ".join(words)).split()[-1], "NNS")


def _is_vague(text: str, head: str, concept: Concept | None) -> bool:
    words = _WORDS.findall(text.lower())
    is_known_term = concept is not None and len(words) > 1
    # "A novel variant" names nothing, but "a variant in ACAA2" does.
    if head == "variant" and _GENE.search(text):
        return False
    if head in NEVER or _AGE.search(text):
        return not (concept and is_known_term and concept.kind in CONDITIONS)
    return all(map(is_empty_word, words)) and not (is_known_term and head not in EMPTIEST)


def is_empty_word(word: str) -> bool:
    lemma = lemmatize(word, "NNS")
    return word in QUALIFIERS or word in UNSPECIFIC or lemma in GENERIC or lemma in NEVER or word.isdigit()
