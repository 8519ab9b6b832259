"""What can cause this symptom? Answers from PubMed, with a cited sentence behind each."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aetio.api.differentials import evaluate_answers, fit_weights
    from aetio.api.files import extract_entities, extract_files
    from aetio.api.index import Index
    from aetio.api.patients import Patients
    from aetio.differential.records import Diagnosis, Differential
    from aetio.ehr.agent import Agent
    from aetio.ehr.models import AgentModels
    from aetio.ehr.predictions import Prediction
    from aetio.errors import AetioError, LimitError
    from aetio.etiologies.filters import Filters
    from aetio.etiologies.records import Answer, Chain, Effects, Etiology, Evidence
    from aetio.extractor.mentions import Mention
    from aetio.patterns.bootstrap.records import Seed, Slots, Suggestion
    from aetio.patterns.query.records import Match, Results
    from aetio.verifier.models import Models

# ONNX Runtime reports to its maker from the moment that it is imported, unless this is set first.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = [
    "AetioError",
    "Agent",
    "AgentModels",
    "Answer",
    "Chain",
    "Diagnosis",
    "Differential",
    "Effects",
    "Etiology",
    "Evidence",
    "Filters",
    "Index",
    "LimitError",
    "Match",
    "Mention",
    "Models",
    "Patients",
    "Prediction",
    "Results",
    "Seed",
    "Slots",
    "Suggestion",
    "evaluate_answers",
    "extract_entities",
    "extract_files",
    "fit_weights",
]

_NAMES = {
    "api.differentials": ("evaluate_answers", "fit_weights"),
    "api.files": ("extract_entities", "extract_files"),
    "api.index": ("Index",),
    "differential.records": ("Diagnosis", "Differential"),
    "api.patients": ("Patients",),
    "ehr.agent": ("Agent",),
    "ehr.models": ("AgentModels",),
    "ehr.predictions": ("Prediction",),
    "errors": ("AetioError", "LimitError"),
    "etiologies.filters": ("Filters",),
    "etiologies.records": ("Answer", "Chain", "Effects", "Etiology", "Evidence"),
    "extractor.mentions": ("Mention",),
    "patterns.bootstrap.records": ("Seed", "Slots", "Suggestion"),
    "patterns.query.records": ("Match", "Results"),
    "verifier.models": ("Models",),
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"aetio.{module}"), name)
    raise AttributeError(f"module 'aetio' has no attribute {name!r}")
