"""Better trees for clinical sentences: the teacher sees each known medical term as one plain noun.

"Sensorineural hearing loss" can then neither be split nor pass for a verb, and a list of symptoms is short.
The student learns from the full sentences, so it knows the terms at no cost at run time.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np

from aetio.arrays import bounds_of, number
from aetio.extractor.term_tagger import find_terms
from aetio.index.terms import ENTITY_TYPES
from aetio.syntax.trees import Forest, Form, Tree
from scripts.training.encoding import Example
from scripts.training.learner import Learner

_AT_ONCE = 20_000
_LEAST_TERMS = 2
_STAND_INS = {"disease": ("anemia", "tumors"), "symptom": ("ataxia", "seizures")}
Span = tuple[int, int, str]


def label_with_terms(teacher: Learner, sentences: Iterable[list[str]]) -> Iterator[Tree]:
    """Trees for the sentences that name at least two diseases or symptoms."""
    waiting = iter(sentences)
    while piece := list(islice(waiting, _AT_ONCE)):
        found = [pair for pair in zip(piece, _spans(piece), strict=True) if len(pair[1]) >= _LEAST_TERMS]
        words = [[token.rstrip() for token in tokens] for tokens, _ in found]
        plain = [teacher.encoder.unlabelled(sentence) for sentence in words]
        teacher.label(plain)
        trees = [_as_tree(teacher, sentence, example) for sentence, example in zip(words, plain, strict=True)]
        collapsed = [_collapse(tree, spans) for tree, (_, spans) in zip(trees, found, strict=True)]
        short = [teacher.encoder.unlabelled(sentence) for sentence, _ in collapsed]
        teacher.label(short)
        for tree, (sentence, kept), example in zip(trees, collapsed, short, strict=True):
            yield _expand(tree, _as_tree(teacher, sentence, example), kept)


def _spans(sentences: list[list[str]]) -> Iterator[list[Span]]:
    texts, form = number(token for tokens in sentences for token in tokens)
    bounds, nothing = bounds_of(list(map(len, sentences))), np.zeros_like(form)
    forms = [Form(text, text.rstrip().lower(), "NN") for text in texts]
    terms = find_terms(Forest(forms, [], form, nothing, nothing, bounds))
    types = np.array([ENTITY_TYPES[type] for type, _ in terms.entities], object)[terms.entity]
    is_kept = np.isin(types, list(_STAND_INS)) & (terms.head == terms.end - 1)
    starts, ends, types = terms.start[is_kept], terms.end[is_kept], types[is_kept]
    for offset, (first, last) in zip(bounds.tolist(), pairwise(starts.searchsorted(bounds)), strict=False):
        yield [(starts[at] - offset, ends[at] - offset, types[at]) for at in range(first, last)]


def _collapse(tree: Tree, spans: list[Span]) -> tuple[list[str], list[range]]:
    """The shorter sentence, and the tokens that each of its words stands for."""
    words, kept = tree.words, [range(token, token + 1) for token in range(len(tree.forms))]
    for start, end, type in reversed(spans):
        last = tree.forms[end - 1]
        # One word may really be a verb or an adjective, and a label such as "B" is no head.
        if (end - start > 1 or last.tag.startswith("NN")) and len(last.word) > 3:
            stand_in = _STAND_INS[type][last.tag in ("NNS", "VBZ")]
            words[start:end] = [stand_in.title() if start == 0 else stand_in]
            kept[start:end] = [range(start, end)]
    return words, kept


def _expand(full: Tree, short: Tree, kept: list[range]) -> Tree:
    """The short tree, with each term's words hung on its last word."""
    forms, heads, labels = list(full.forms), list(full.heads), list(full.labels)
    for tokens, form, head, label in zip(kept, short.forms, short.heads, short.labels, strict=True):
        last = tokens[-1]
        forms[last], heads[last], labels[last] = forms[last]._replace(tag=form.tag), kept[head][-1], label
        is_sound = forms[last].tag == full.forms[last].tag and all(
            full.heads[token] in tokens and full.heads[token] != token for token in tokens[:-1]
        )
        for token in () if is_sound else tokens[:-1]:
            tag = "NN" if forms[token].tag in ("VB", "VBP", "VBG", "VBZ") else forms[token].tag
            forms[token], heads[token] = forms[token]._replace(tag=tag), last
            labels[token] = "compound" if tag.startswith("NN") else "punct" if tag == "HYPH" else "amod"
    return replace(full, forms=forms, heads=heads, labels=labels)


def _as_tree(teacher: Learner, words: list[str], example: Example) -> Tree:
    _, tags, heads, labels = example.T.tolist()
    forms = [Form(word, "", teacher.inventory.tags[tag]) for word, tag in zip(words, tags, strict=True)]
    return Tree(forms, heads, [teacher.inventory.labels[label] for label in labels])
