"""The top of whole lists. No gold standard says which entries are real and distinct: a reader must."""

from collections.abc import Iterator
from pathlib import Path

from aetio import Index

# The ranking and the folding were not tuned on the lists of these.
SYMPTOMS = (
    "anemia",
    "ataxia",
    "constipation",
    "diplopia",
    "edema",
    "fatigue",
    "hypotension",
    "muscle weakness",
    "short stature",
    "tremor",
)
SHOWN = 30


def top_causes(folder: Path) -> Iterator[tuple[str, str]]:
    index = Index(folder)
    for symptom in SYMPTOMS:
        causes = enumerate(index.causes(symptom, evidence=0).causes[:SHOWN], start=1)
        yield symptom, "; ".join(f"{rank} {cause.name} ({cause.documents})" for rank, cause in causes)
