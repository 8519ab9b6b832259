"""BC5CDR's development set with its own entities, by document and concept pair."""

from collections.abc import Iterator
from pathlib import Path

from aetio import extract_entities
from aetio.corpus.pubtator import read_pubtator


def measure(data: Path) -> Iterator[tuple[str, str]]:
    path = data / "gold/bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz"
    gold = {(document.id, *pair) for document in read_pubtator(path) for pair in document.relations}
    mentions = extract_entities(path, patterns="drug-effects")
    found = {
        (m.document, m.cause.concept, m.effect.concept)
        for m in mentions
        if m.cause.concept and m.effect.concept
    }
    right = 100 * len(found & gold)
    figures = right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))
    yield "precision / recall / F", " / ".join(f"{figure:.1f}" for figure in figures)
