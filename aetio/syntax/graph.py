"""The graph that patterns match: a tree's arcs, and the arcs that its grammar implies.

In "fever due to sepsis or drugs" the parser links only "sepsis" to "fever". The graph links "drugs" too, so
that one pattern covers many wordings.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from aetio.arrays import Flags, Ints, bounds_of, sorted_distinct, spread
from aetio.syntax.content_tree import GRAPH_LABELS, LABELS, ContentTree, label_flags
from aetio.syntax.trees import Forest
from aetio.word_lists import read_rows

#: Added to a label for the same edge seen from its dependent.
UP = 128
_LIGHT_NOUNS = read_rows(Path(__file__).with_name("data") / "light_nouns.tsv")
_SUBJECTS = ("nsubj", "nsubjpass")
_DEEPEST_CLAUSE = 4
_LONGEST_LIST = 40
# An edge list has a column for each edge.
HEAD, LABEL, DEPENDENT = range(3)


@dataclass(frozen=True)
class Graph:
    """Each token's edges in both directions: how far away the other token is, and the label."""

    bounds: Ints
    step: Ints
    label: Ints


def derive_graph(forest: Forest) -> Graph:
    tree = ContentTree(forest)
    _mend_labels(tree)
    members = _list_members(tree)
    edges = np.hstack([_tree_edges(tree), _noun_roles(tree), _hyphenated_agents(tree), _shared_objects(tree)])
    edges = np.hstack([edges, _inherited_subjects(tree, edges)])
    edges = np.hstack([edges, _predicated_phrases(tree, edges), _conjoined_phrases(tree, members)])
    edges = np.hstack([edges, _listed_predicates(tree, edges, members)])
    edges = np.hstack([edges, _listed_arguments(tree, edges, members)])
    return _as_graph(edges, len(tree.tokens))


def _edges(heads: Ints, labels: Ints | int, dependents: Ints) -> Ints:
    return np.stack([heads, np.broadcast_to(labels, heads.shape), dependents])


def _pairs(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """The places of all pairs of equal values."""
    order = np.argsort(right, kind="stable")
    ordered = right[order]
    at_left, at_right = spread(np.searchsorted(ordered, left), np.searchsorted(ordered, left, "right"))
    return at_left, order[at_right]


def _mend_labels(tree: ContentTree) -> None:
    # In a title such as "Gout: a rare cause of back pain", the two halves name one thing.
    colons = np.cumsum(tree.is_lemma(":", "--", "—"))
    is_noun = tree.is_tag("NN")
    is_half = tree.is_label("dep", "parataxis") & is_noun & is_noun[tree.head] & (colons != colons[tree.head])
    tree.label[is_half] = LABELS["appos"]
    # CRAFT calls the subject of a relative clause "dep".
    is_subject = _is_relative(tree) & tree.is_label("dep")
    tree.label[is_subject] = _subject_label(tree)[tree.head[is_subject]]


def _is_relative(tree: ContentTree) -> Flags:
    return tree.is_lemma("which", "that", "who", "whom") & ~tree.is_label("mark", "det")


def _subject_label(tree: ContentTree) -> Ints:
    is_active = tree.has_child(tree.is_label("aux") & tree.is_lemma("have"))
    is_participle = tree.is_tag("VBN") | (tree.is_tag("VBD") & tree.is_label("amod", "acl"))
    is_passive = tree.has_child(tree.is_label("auxpass")) | (is_participle & ~is_active)
    return np.where(is_passive, LABELS["nsubjpass"], LABELS["nsubj"])


def _tree_edges(tree: ContentTree) -> Ints:
    tokens = np.flatnonzero(tree.label < len(GRAPH_LABELS))
    return _edges(tree.head[tokens], tree.label[tokens], tokens)


def _noun_roles(tree: ContentTree) -> Ints:
    """A noun has a role in the clause that modifies it: "a stone (that is) causing pain"."""
    is_modifier = tree.is_label("acl", "relcl") | (
        tree.is_label("amod") & (tree.is_tag("VB") | (tree.tokens > tree.head))
    )
    clauses = np.flatnonzero(is_modifier & ~tree.has_child(tree.is_label(*_SUBJECTS)))
    pronouns = np.flatnonzero(_is_relative(tree) & is_modifier[tree.head] & (tree.label < len(GRAPH_LABELS)))
    verbs = tree.head[pronouns]
    return np.hstack(
        [
            _edges(clauses, _subject_label(tree)[clauses], tree.head[clauses]),
            _edges(verbs, tree.label[pronouns], tree.head[verbs]),
        ]
    )


def _hyphenated_agents(tree: ContentTree) -> Ints:
    """ "Drug-induced" is "induced by a drug"."""
    is_participle = tree.is_tag("VBN", "VBD") & (tree.tokens < tree.head)
    is_agent = tree.is_label("npadvmod", "compound") & is_participle[tree.head] & (tree.tokens < tree.head)
    agents = np.flatnonzero(is_agent)
    return _edges(tree.head[agents], LABELS["nmod_by"], agents)


def _shared_objects(tree: ContentTree) -> Ints:
    """In "cause or worsen pain", both verbs have the object."""
    firsts = np.flatnonzero(tree.is_tag("VB") & tree.is_before(tree.is_lemma("and", "or", "/")))
    seconds = np.flatnonzero(tree.is_label("conj") & np.isin(tree.head, firsts))
    objects = np.flatnonzero(tree.is_label("dobj", "nmod_by"))
    at_verb, at_object = _pairs(seconds, tree.head[objects])
    return _edges(tree.head[seconds[at_verb]], tree.label[objects[at_object]], objects[at_object])


def _inherited_subjects(tree: ContentTree, edges: Ints) -> Ints:
    """A clause without a subject has that of the clause above it: "X is known to cause Y"."""
    is_predicate = tree.is_tag("VB", "JJ") | tree.has_child(tree.is_label("cop")) | (tree.preposition > 0)
    is_open = tree.is_label("xcomp", "oprd") | (tree.is_label("conj", "advcl") & is_predicate)
    clauses = np.flatnonzero(is_open & ~tree.has_child(tree.is_label(*_SUBJECTS, "csubj", "expl")))
    labels = _subject_label(tree)
    # In "we believe it to cause pain" the object is meant.
    is_controlled = tree.is_label("xcomp", "oprd") & tree.has_child(tree.is_label("dobj"))[tree.head]
    found = []
    sources = edges[:, label_flags(*_SUBJECTS, "dobj")[edges[LABEL]]]
    for _ in range(_DEEPEST_CLAUSE):
        at_clause, at_source = _pairs(tree.head[clauses], sources[HEAD])
        fits = is_controlled[clauses[at_clause]] == (sources[LABEL, at_source] == LABELS["dobj"])
        heirs = clauses[at_clause[fits]]
        sources = _edges(heirs, labels[heirs], sources[DEPENDENT, at_source[fits]])
        found.append(sources)
    return np.hstack(found)


def _predicated_phrases(tree: ContentTree, edges: Ints) -> Ints:
    """ "The fever was due to sepsis" says "fever due to sepsis"."""
    subjects = edges[:, (edges[LABEL] == LABELS["nsubj"]) & (tree.preposition[edges[HEAD]] > 0)]
    return _edges(subjects[DEPENDENT], tree.preposition[subjects[HEAD]], subjects[HEAD])


def _conjoined_phrases(tree: ContentTree, members: Ints) -> Ints:
    """In "nausea and vomiting due to X", the phrase after both belongs to both."""
    phrases = np.flatnonzero(tree.is_label("nmod_due_to", "nmod_secondary_to", "nmod_from", "nmod_of"))
    conjuncts = members[tree.is_tag("NN")[members] & ~tree.is_label("appos")[members]]
    owners = tree.head[phrases]
    found = []
    while len(phrases):
        at_phrase, at_conjunct = _pairs(owners, tree.head[conjuncts])
        is_earlier = conjuncts[at_conjunct] < phrases[at_phrase]
        phrases, owners = phrases[at_phrase[is_earlier]], conjuncts[at_conjunct[is_earlier]]
        found.append(_edges(owners, tree.label[phrases], phrases))
    return np.hstack([np.zeros((3, 0), np.int64), *found])


def _list_members(tree: ContentTree) -> Ints:
    """Conjuncts, examples, appositives and the X of "a case of X": each stands in for its head."""
    is_member = tree.is_label("conj", "appos", "nmod_such_as", "nmod_including", "nmod_like")
    is_member &= ~tree.has_child(tree.is_label("cop", *_SUBJECTS))
    for preposition, nouns in _LIGHT_NOUNS:
        is_member |= tree.is_label(f"nmod_{preposition}") & tree.is_lemma(*nouns.split())[tree.head]
    return np.flatnonzero(is_member)


def _listed_predicates(tree: ContentTree, edges: Ints, members: Ints) -> Ints:
    """In "the causes are X and Y", Y has the subject too."""
    has_subject = (edges[LABEL] == LABELS["nsubj"]) & tree.has_child(tree.is_label("cop"))[edges[HEAD]]
    return _shared_with_list(tree, edges[::-1, has_subject & (tree.preposition[edges[HEAD]] == 0)], members)[
        ::-1
    ]


def _listed_arguments(tree: ContentTree, edges: Ints, members: Ints) -> Ints:
    is_role = label_flags(*_SUBJECTS, "dobj", "oprd", "appos", "nmod_*")[edges[LABEL]]
    return _shared_with_list(tree, edges[:, is_role], members)


def _shared_with_list(tree: ContentTree, shared: Ints, members: Ints) -> Ints:
    """A copy of each edge for each member of its dependent's list."""
    # "In X and with Y" has two prepositions.
    own_label = np.where(tree.is_label("conj"), tree.preposition, 0)
    is_prepositional = label_flags("nmod_*")
    found = []
    for _ in range(_LONGEST_LIST):
        at_edge, at_member = _pairs(shared[DEPENDENT], tree.head[members])
        (heads, labels, firsts), others = shared[:, at_edge], members[at_member]
        labels = np.where(is_prepositional[labels] & (own_label[others] > 0), own_label[others], labels)
        # In "pain caused by X, and fever", the fever is not caused by X.
        shared = _edges(heads, labels, others)[:, np.sign(firsts - heads) == np.sign(others - heads)]
        found.append(shared)
        if not shared.size:
            break
    return np.hstack(found)


def _as_graph(edges: Ints, tokens: int) -> Graph:
    heads, labels, dependents = edges[:, edges[HEAD] != edges[DEPENDENT]]
    downward = (heads * tokens + dependents) * 2 * UP + labels
    upward = (dependents * tokens + heads) * 2 * UP + labels + UP
    codes = sorted_distinct(np.concatenate([downward, upward]))
    pair, label = np.divmod(codes, 2 * UP)
    source, target = np.divmod(pair, max(tokens, 1))
    return Graph(bounds_of(np.bincount(source, minlength=tokens)), target - source, label)
