"""A code or a name from the tables, with the wording that may go into a prompt."""

import re
from dataclasses import dataclass
from functools import cached_property

from aetio.ehr import icd
from aetio.ehr.concepts import concepts_of
from aetio.ehr.systems import standard_name, system_of
from aetio.normalizer import Concept, Kind, default_vocabulary
from aetio.normalizer.linker import default_linker

#: Their names come from a dictionary. Any other text may have been typed, and may name the patient.
_DICTIONARIES = icd.SYSTEMS | {"snomed", "rxnorm", "ndc", "atc", "cvx", "cpt", "loinc"}
#: Typed text that this many patients share points to none of them.
_LEAST_SHARING = 5
_LONGEST_NAME = 250
_SEMANTIC_TAG = re.compile(
    r" \((disorder|finding|procedure|situation|regime/therapy|event|substance"
    r"|product|person|morphologic abnormality|observable entity|record artifact)\)$"
)
_DATE_OR_NUMBER = re.compile(
    r"\b(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?:T\S+)?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d"
    r"|\d{3}-\d{2,3}-\d{4}|[A-Z]*\d{6,}(?! ?UN)"
    r"|(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?,? )?\d{4})\b"
)
_NEEDLESS_CAPITAL = re.compile(r"(?<![\w-])[A-Z][a-z]+\b(?!['’]|-[A-Z])")
_DRUG_CAPITALS = re.compile(r"\b[A-Za-z]{2,}\b")
_DOSE = re.compile(r"\d ?(?:mg|mcg|µg|units?)\b(?!/d?l)", re.I)
_DOUBT = re.compile(r"\?|^-|\(-\)|\b(?:no|not|r/o|stop\w*|discontinued|held|refused|declined)\b", re.I)
_KINDS = {Kind.CHEMICAL: "drug", Kind.PROCEDURE: "procedure"}


@dataclass(frozen=True, eq=False)
class Term:
    """`text` is as written, and stays on this machine. An unknown code has no `name`."""

    kind: str
    system: str
    code: str
    text: str
    name: str | None
    #: Of typed text, which is never shortened to a concept: "denies angina" is no angina.
    typed_concepts: list[Concept] | None = None

    @cached_property
    def wording(self) -> str:
        if self.name:
            return self.name
        is_plain = self.system.startswith("icd") and re.fullmatch(r"[A-Z]?\d{2,5}|[A-Z]\d\w{1,5}", self.code)
        return f"unknown code {self.code}" if is_plain else f"an unrecognized {self.kind}"

    @cached_property
    def group(self) -> int | None:
        return icd.group_of(self.system, self.code)

    @cached_property
    def concepts(self) -> list[Concept]:
        if self.typed_concepts is not None:
            return self.typed_concepts
        # These chapters hold a patient's circumstances, and no diseases.
        is_circumstance = (self.system, self.code[:1]) in (("icd9cm", "V"), ("icd10cm", "Z"))
        return concepts_of(self.kind, self.name) if self.name and not is_circumstance else []


def read_term(
    kind: str | None, system: str | None, code: str | None, text: str | None, patients: int
) -> Term:
    system, has_typed_name, _ = (system or "").partition("+text")
    system, code, text = system_of(system), code or "", " ".join((text or "").split())
    kind = standard_name("kind", kind or "")
    if system == "text" and not text:
        code, text = "", code
    if system == "text" and re.fullmatch(r"[A-Z]?\d\d\w?(?:\.\w+)?|[A-Z]\d{2,5}", code or text):
        system, code, text = "icd", code or text, text if code else ""
    if system.startswith("icd"):
        system = _icd_system(system, code, kind)
        code = icd.plain_code(system, code)
    else:
        code = re.sub(r"^(\d{5,})\.0$", r"\1", code)
    if tag := _SEMANTIC_TAG.search(text):
        kind, text = kind or standard_name("kind", tag[1]), text[: tag.start()]
    name, typed = icd.name_of(system, code) if system in icd.SYSTEMS else None, None
    if not name and text:
        is_typed = (
            not tag
            and system != "formulary"
            and bool(has_typed_name or not code or system not in _DICTIONARIES)
        )
        kind = kind or standard_name("kind", system)
        concepts = _concepts_named(text, kind, is_typed) if is_typed or not code else []
        if concepts:
            name = " / ".join(concept.name for concept in concepts)
        elif not is_typed or patients >= _LEAST_SHARING or _has_only_medical_words(text):
            name = _scrubbed(text)
        kind = kind or next((_KINDS.get(concept.kind) for concept in concepts), None)
        typed = concepts if is_typed else None
    kind = kind or standard_name("kind", system) or "diagnosis"
    return Term(kind, system, code, text, _uncapitalised(name, kind) if name else None, typed)


def _has_only_medical_words(text: str) -> bool:
    return icd.common_words().issuperset(re.findall(r"\w+", text.lower()))


def _icd_system(system: str, code: str, kind: str | None) -> str:
    """Some V and E codes are in both revisions, and stay unknown without one."""
    choices = ("icd9proc", "icd10pcs") if kind == "procedure" else ("icd9cm", "icd10cm")
    if system != "icd":
        return choices["10" in system] if kind == "procedure" else system
    fitting = [choice for choice in choices if icd.name_of(choice, icd.plain_code(choice, code))]
    return fitting[0] if len(fitting) == 1 else system


def _concepts_named(text: str, kind: str | None, is_typed: bool) -> list[Concept]:
    if is_typed and _DOUBT.search(text):
        return []
    vocabulary = default_vocabulary()
    found = vocabulary.lookup(text if is_typed else text.lower())
    if not found and is_typed:
        if (kind == "drug" or _DOSE.search(text)) and (ingredients := concepts_of("drug", text)):
            return ingredients
        found = vocabulary.concept(default_linker().link(text).concept or "")
    return [found] if found and found.kind is not Kind.ANATOMY else []


def _scrubbed(text: str) -> str:
    return " ".join(_DATE_OR_NUMBER.sub("", text[:_LONGEST_NAME]).split())


def _uncapitalised(name: str, kind: str) -> str:
    """HIV and Crohn's keep their capitals. Those in a drug's name are only there to catch the eye."""
    return re.sub(_DRUG_CAPITALS if kind == "drug" else _NEEDLESS_CAPITAL, lambda word: word[0].lower(), name)
