"""Gold trees, and how well a parser matches them."""

from collections.abc import Iterable
from pathlib import Path

from aetio.corpus import read_text
from aetio.syntax.conllu import read_conllu
from aetio.syntax.trees import Tree


def read_treebank(path: Path) -> list[Tree]:
    return [sentence.gold_tree() for sentence in read_conllu(read_text(path), str(path))]


def attachment_scores(gold: list[Tree], parsed: Iterable[Tree]) -> dict[str, float]:
    """Percentages over the tokens that are not punctuation."""
    tokens = attached = labelled = tagged = 0
    for truth, guess in zip(gold, parsed, strict=True):
        for position, label in enumerate(truth.labels):
            if label != "punct":
                is_attached = truth.heads[position] == guess.heads[position]
                tokens += 1
                attached += is_attached
                labelled += is_attached and label == guess.labels[position]
                tagged += truth.forms[position].tag == guess.forms[position].tag
    return {"UAS": 100 * attached / tokens, "LAS": 100 * labelled / tokens, "tags": 100 * tagged / tokens}
