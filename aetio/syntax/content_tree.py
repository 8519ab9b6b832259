"""One style of tree for all back ends, in which content words head prepositions and copulas.

Universal Dependencies trees are like this already. spaCy-style trees are turned into it.
"""

from pathlib import Path

import numpy as np

from aetio.arrays import Flags, Ints
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.trees import Forest
from aetio.word_lists import read_words

PREPOSITIONS = sorted(read_words(Path(__file__).with_name("data") / "prepositions.txt"))
_PLAIN_LABELS = """dep acl advcl advmod amod appos aux auxpass case cc ccomp compound conj cop csubj det dobj
    expl iobj mark neg nmod npadvmod nsubj nsubjpass nummod oprd parataxis poss prt relcl xcomp"""
GRAPH_LABELS = [*_PLAIN_LABELS.split(), *(f"nmod_{preposition}" for preposition in PREPOSITIONS)]
PREPOSITIONAL = frozenset(code for code, label in enumerate(GRAPH_LABELS) if label.startswith("nmod"))
_NEVER_IN_GRAPH = ["attr", "pcomp", "pobj", "prep", "punct", "root"]
LABELS = {name: code for code, name in enumerate(GRAPH_LABELS + _NEVER_IN_GRAPH)}
_MODIFIERS = ("acl", "advcl", "advmod", "amod", "dep", "iobj", "nmod", "npadvmod", "pcomp", "prep", "prt")
_OTHER_NAMES = {
    "acl:relcl": "relcl",
    "acomp": "attr",
    "agent": "prep",
    "aux:pass": "auxpass",
    "cc:preconj": "cc",
    "compound:prt": "prt",
    "csubjpass": "csubj",
    "dative": "iobj",
    "fixed": "dep",
    "flat": "compound",
    "nmod:npmod": "npadvmod",
    "nmod:poss": "poss",
    "nsubj:pass": "nsubjpass",
    "obj": "dobj",
    "obl": "nmod",
    "obl:npmod": "npadvmod",
    "preconj": "cc",
    "predet": "det",
    "quantmod": "advmod",
}


class ContentTree:
    def __init__(self, forest: Forest) -> None:
        self.tokens = np.arange(len(forest.form))
        self.head = forest.head.copy()
        self.label = np.array(list(map(_label_code, forest.labels)), np.int64)[forest.label]
        self._forest = forest
        #: For a noun, the label that its preposition gives it, or 0.
        self.preposition = np.zeros_like(self.tokens)
        self._demote_prepositions()
        self._demote_copulas()
        self.label[self.is_lemma("not", "never", "no") & self.is_label("advmod", "det")] = LABELS["neg"]
        is_premodifier = self.is_label("nmod") & (self.tokens < self.head) & (self.preposition == 0)
        self.label[is_premodifier] = LABELS["compound"]

    def is_label(self, *names: str) -> Flags:
        return label_flags(*names).take(self.label)

    def is_lemma(self, *lemmas: str) -> Flags:
        return self._forest.lemmas.is_any(*lemmas)

    def is_tag(self, *prefixes: str) -> Flags:
        return self._forest.tags.starts_with(*prefixes)

    def has_child(self, is_child: Flags) -> Flags:
        flags = np.zeros_like(is_child)
        flags[self.head[is_child & (self.head != self.tokens)]] = True
        return flags

    def is_before(self, is_next: Flags) -> Flags:
        """Whether the next token is flagged, and in the same sentence."""
        flags = np.roll(is_next, -1)
        flags[self._forest.sentence_bounds[1:] - 1] = False
        return flags

    def _name_prepositions(self) -> tuple[Ints, Flags]:
        """The label that each word would give its object, and whether it opens a pair such as "due to"."""
        named = np.full(len(self.tokens), LABELS["nmod"])
        opens_pair = np.zeros(len(self.tokens), np.bool_)
        for name in sorted(PREPOSITIONS, key=lambda name: "_" in name):
            first, _, second = name.partition("_")
            is_part = self.is_lemma(first, lemmatize(first, "VBG") if first.endswith("ing") else first)
            if second:
                is_part &= self.is_before(self.is_lemma(second))
                opens_pair |= is_part
                is_part |= np.roll(is_part, 1)
            named[is_part] = LABELS[f"nmod_{name}"]
        return named, opens_pair

    def _demote_prepositions(self) -> None:
        named, opens_pair = self._name_prepositions()
        self._promote(self.is_label("pobj"), "case")
        self._promote(self.is_label("pcomp") & (named == LABELS["nmod"]), "mark")
        has_case = self.has_child(self.is_label("case") & (self.tokens < self.head))
        # The outer word of "due to" or "from within" may still be above the noun.
        is_outer = opens_pair | (self.is_label("prep") & ~has_case & (named != LABELS["nmod"]))
        self._promote(has_case & self.is_label("prep", "pcomp") & is_outer[self.head], "case")
        cases = np.flatnonzero(self.is_label("case") & (self.tokens < self.head))
        self.preposition[self.head[cases]] = named[cases]
        modifies = self.is_label(*_MODIFIERS) & (self.preposition > 0)
        self.label[modifies] = self.preposition[modifies]
        self.label[self.is_label("prep", "pcomp") & np.roll(opens_pair, 1)] = LABELS["case"]
        self.label[self.is_label("prep", "pcomp")] = LABELS["advcl"]
        self.label[self.is_label("pobj")] = LABELS["dep"]

    def _demote_copulas(self) -> None:
        under_be = self.is_lemma("be")[self.head]
        has_predicate = self.has_child(self.is_label("attr", "expl", "xcomp", "ccomp"))
        is_phrase = (self.label == self.preposition) & (self.preposition > 0) & (self.tokens > self.head)
        self._promote(under_be & (self.is_label("attr") | (is_phrase & ~has_predicate[self.head])), "cop")
        self.label[self.is_label("attr")] = LABELS["oprd"]

    def _promote(self, is_candidate: Flags, demoted_label: str) -> None:
        """The first candidate under each head takes its place, its label and its other children."""
        is_candidate = is_candidate & ~is_candidate[self.head]
        parents, firsts = np.unique(self.head[is_candidate], return_index=True)
        children = np.flatnonzero(is_candidate)[firsts]
        stand_in = self.tokens.copy()
        stand_in[parents] = children
        head = stand_in[self.head]
        head[children], head[parents] = head[parents], children
        self.head = head
        self.label[children], self.label[parents] = self.label[parents], LABELS[demoted_label]


def label_flags(*names: str) -> Flags:
    """For each label code, whether it is one of these. `nmod_*` is every prepositional label."""
    return np.array([name in names or ("nmod_*" in names and name.startswith("nmod")) for name in LABELS])


def _label_code(label: str) -> int:
    general = label.partition(":")[0]
    return LABELS.get(_OTHER_NAMES.get(label) or _OTHER_NAMES.get(general, general), LABELS["dep"])
