"""What kind of thing a cause is."""

from functools import lru_cache

from aetio.extractor.term_tagger import finding_concepts
from aetio.normalizer import Kind, default_vocabulary


@lru_cache(1 << 16)
def kind_of(key: str) -> Kind | None:
    concept = default_vocabulary().concept(key)
    return Kind.SYMPTOM if key in finding_concepts() else concept.kind if concept else None


@lru_cache(1 << 16)
def filing(id: str | None) -> tuple[str, str | None]:
    """Its category and its organ system."""
    return (
        (default_vocabulary().category(id), default_vocabulary().organ_system(id)) if id else ("other", None)
    )
