"""What can cause this symptom? Answers from PubMed, with a cited sentence behind each."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aetio.api import Index, extract_entities, extract_files
    from aetio.errors import AetioError
    from aetio.etiologies.filters import Filters
    from aetio.etiologies.records import Answer, Chain, Effects, Etiology, Evidence
    from aetio.extractor.mentions import Mention

__all__ = [
    "AetioError",
    "Answer",
    "Chain",
    "Effects",
    "Etiology",
    "Evidence",
    "Filters",
    "Index",
    "Mention",
    "extract_entities",
    "extract_files",
]

_MODULES = {
    "AetioError": "errors",
    "Answer": "etiologies.records",
    "Chain": "etiologies.records",
    "Effects": "etiologies.records",
    "Etiology": "etiologies.records",
    "Evidence": "etiologies.records",
    "Filters": "etiologies.filters",
    "Index": "api",
    "Mention": "extractor.mentions",
    "extract_entities": "api",
    "extract_files": "api",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'aetio' has no attribute {name!r}")
    return getattr(import_module(f"aetio.{_MODULES[name]}"), name)
