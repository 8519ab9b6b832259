"""What can cause this symptom? Answers from PubMed, with a cited sentence behind each."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aetio.api import Index
    from aetio.errors import AetioError
    from aetio.etiologies.records import Answer, Etiology, Evidence
    from aetio.extractor.mentions import Mention

__all__ = ["AetioError", "Answer", "Etiology", "Evidence", "Index", "Mention"]

_MODULES = {
    "AetioError": "errors",
    "Answer": "etiologies.records",
    "Etiology": "etiologies.records",
    "Evidence": "etiologies.records",
    "Index": "api",
    "Mention": "extractor.mentions",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'aetio' has no attribute {name!r}")
    return getattr(import_module(f"aetio.{_MODULES[name]}"), name)
