"""What a name is linked to."""

from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    DISEASE = "disease"
    SYMPTOM = "symptom"
    CHEMICAL = "chemical"
    ORGANISM = "organism"
    PROCEDURE = "procedure"
    ANATOMY = "anatomy"


CONDITIONS = (Kind.DISEASE, Kind.SYMPTOM)


@dataclass(frozen=True, slots=True)
class Concept:
    """`id` is like `MESH:D041781`; `name` fits inside a sentence, like "obstructive jaundice"."""

    id: str
    name: str
    kind: Kind
