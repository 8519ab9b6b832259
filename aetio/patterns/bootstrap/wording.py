"""A pattern in plain words, taken from a sentence that it matches."""

from collections.abc import Mapping, Sequence

import numpy as np

from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import BLANK, Wording
from aetio.patterns.pattern import Node
from aetio.patterns.query.hits import find_hits
from aetio.patterns.query.paths import SentenceGraph, stored_graphs
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.tokens import HYPHENS

_OF_A_CLAUSE = ("aux", "auxpass", "cop")
_FARTHEST_HYPHEN = 2


def word_pattern(segments: Sequence[Segment], pattern: Node) -> Wording:
    for hits in find_hits(segments, pattern):
        closest = hits.take(np.argmin(np.ptp(hits.tokens, axis=0), keepdims=True))
        (sentence,) = stored_graphs(hits.segment, closest.sentences)
        tokens = (closest.tokens[:, 0] - hits.segment.sentence_bounds[closest.sentences]).tolist()
        return word_match(sentence, tokens, {tokens[row]: name for name, row in hits.captures.items()})
    return Wording("a pattern that matches nothing", ())


def word_match(sentence: SentenceGraph, tokens: Sequence[int], blanks: Mapping[int, str]) -> Wording:
    """The matched words in their order, with the small words that a reader needs between them."""
    forms, matched = sentence.forms, set(tokens)
    words = {token: BLANK if token in blanks else _plain(forms[token].word) for token in tokens}
    inside = [(head, GRAPH_LABELS[label], token) for head, label, token in sentence.edges if head in matched]
    with_subject = {head for head, label, token in inside if label.startswith("nsubj") and token in matched}
    for head, label, token in inside:
        # Without its subject, a verb's helpers only clutter: "was admitted and was found".
        is_needed = head not in blanks and (
            label in ("det", "prt") or (label in _OF_A_CLAUSE and head in with_subject)
        )
        if token not in words and (is_needed or (label == "cop" and head in with_subject)):
            words[token] = _plain(forms[token].word)
    # In "the causes were X and Y", only X has the "were".
    bare = (with_subject & set(blanks)) - {head for head, label, _ in inside if label == "cop"}
    openings = {token: "are" for token in bare if forms[token].tag.startswith("NN")}
    roles: set[tuple[int, str]] = set()
    for head, label, token in sorted(
        (edge for edge in inside if edge[2] in matched), key=lambda edge: edge[2]
    ):
        if token < head <= token + _FARTHEST_HYPHEN and forms[head - 1].text in HYPHENS:
            words[head - 1] = "-"
        elif openings.get(token) != "and":
            is_sibling = (head, label) in roles and label not in ("compound", "amod")
            openings[token] = (
                "and" if is_sibling else _opening(sentence, head, label, token) or openings.get(token, "")
            )
        roles.add((head, label))
    for token, opening in openings.items():
        first = min(
            [
                token,
                *(word for head, label, word in inside if (head, label) == (token, "det") and word in words),
            ]
        )
        words[first] = f"{opening} {words[first]}".lstrip()
    text = " ".join(words[token] for token in sorted(words)).replace(" - ", "-").replace(" ,", ",")
    return Wording(text, tuple(blanks[token] for token in sorted(blanks)))


def _opening(sentence: SentenceGraph, head: int, label: str, token: int) -> str:
    if label.startswith("nmod_"):
        has_own_case = any(noun == token and GRAPH_LABELS[code] == "case" for noun, code, _ in sentence.edges)
        # The "drug" of "drug induced" has the edge of "induced by a drug", but no "by".
        return label.removeprefix("nmod_").replace("_", " ") if has_own_case or head < token else ""
    return {"conj": "and", "appos": ","}.get(label, "") if head < token else ""


def _plain(word: str) -> str:
    return word.lower().replace("_", "")
