"""A pattern in plain words, taken from a sentence that it matches."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from aetio.index.segment import Segment
from aetio.patterns.bootstrap.records import BLANK, Wording
from aetio.patterns.pattern import Node
from aetio.patterns.query.hits import find_hits
from aetio.patterns.query.paths import SentenceGraph, stored_graphs
from aetio.syntax.content_tree import GRAPH_LABELS

_OF_A_CLAUSE = ("aux", "auxpass", "cop", "mark", "prt")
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
        is_needed = head not in blanks and (label in _OF_A_CLAUSE or label == "det")
        if token not in words and (is_needed or (label == "cop" and head in with_subject)):
            words[token] = _plain(forms[token].word)
    for head, label, token in inside:
        if token not in matched:
            continue
        if token < head <= token + _FARTHEST_HYPHEN and forms[head - 1].text in ("-", "‐", "‑", "–"):
            words[head - 1] = "-"
        elif opening := _opening(sentence, head, label, token):
            first = min([token, *(t for h, name, t in inside if h == token and name == "det" and t in words)])
            words[first] = f"{opening} {words[first].removeprefix(f'{opening} ')}"
    for (head, label, _), (other_head, other_label, later) in pairwise(
        sorted(e for e in inside if e[2] in matched)
    ):
        if (head, label) == (other_head, other_label):
            words[later] = f"and {words[later]}"
    text = " ".join(words[token] for token in sorted(words)).replace(" - ", "-").replace(" ,", ",")
    return Wording(text, tuple(blanks[token] for token in sorted(blanks)))


def _opening(sentence: SentenceGraph, head: int, label: str, token: int) -> str:
    if label.startswith("nmod_"):
        has_own_case = any(h == token and GRAPH_LABELS[code] == "case" for h, code, _ in sentence.edges)
        # The "drug" of "drug induced" has the edge of "induced by a drug", but no "by".
        return label.removeprefix("nmod_").replace("_", " ") if has_own_case or head < token else ""
    return {"conj": "and", "appos": ","}.get(label, "") if head < token else ""


def _plain(word: str) -> str:
    return word.lower().replace("_", "")
