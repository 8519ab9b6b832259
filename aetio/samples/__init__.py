"""Invented data to try the product on."""

from pathlib import Path

ABSTRACTS, ANSWERS, PATIENTS = SAMPLES = tuple(
    Path(__file__).with_name(name) for name in ("abstracts.jsonl", "answers.jsonl", "patients.csv")
)
