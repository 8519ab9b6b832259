"""Trees and segments that need no model."""

from hypothesis import strategies as st

from aetio.extractor.rules import default_rules
from aetio.index.documents import StoredDocument
from aetio.index.segment_writer import write_segment
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP, derive_graph
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.trees import Forest, Form, Tree

WORDS = ["pain", "Pains", "cause", "caused", "due", "to", "of", "by", "and", "is", "case", "which", ":"]
TAGS = ["NN", "NNS", "VBN", "VBZ", "JJ", "IN"]
LABELS = ["nsubj", "dobj", "conj", "appos", "amod", "acl", "prep", "pobj", "pcomp", "attr", "case", "xcomp"]


def tree(text):
    """From `word/TAG/label/head`, where the head is a word of the sentence."""
    rows = [token.split("/") for token in text.split()]
    words = [row[0] for row in rows]
    forms = [Form(f"{word} ", lemmatize(word, tag), tag) for word, tag, *_ in rows]
    return Tree(forms, [words.index(row[3]) for row in rows], [row[2] for row in rows])


@st.composite
def random_trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 9)))))
    heads, labels = [order[0]] * len(order), ["root"] * len(order)
    for place, token in enumerate(order[1:], start=1):
        heads[token], labels[token] = draw(st.sampled_from(order[:place])), draw(st.sampled_from(LABELS))
    tagged = [(draw(st.sampled_from(WORDS)), draw(st.sampled_from(TAGS))) for _ in order]
    return Tree([Form(f"{word} ", lemmatize(word, tag), tag) for word, tag in tagged], heads, labels)


def edges_of(tree):
    """(token, label code, other token), in both directions."""
    graph = derive_graph(Forest.from_trees([tree]))
    return {
        (token, int(graph.label[edge]), token + int(graph.step[edge]))
        for token in range(len(tree.forms))
        for edge in range(graph.bounds[token], graph.bounds[token + 1])
    }


def named_edges(tree):
    words = tree.words
    return {f"{words[a]} {GRAPH_LABELS[label]} {words[b]}" for a, label, b in edges_of(tree) if label < UP}


def segment_of(path, trees, batch_size=3):
    """A document for each tree."""
    batches = []
    for first in range(0, len(trees), batch_size):
        some = trees[first : first + batch_size]
        documents = [StoredDocument(str(first + place), 0, 0, 0, 0, 1) for place in range(len(some))]
        forest = Forest.from_trees(some)
        batches.append(default_rules().derive(documents, forest))
    return write_segment(path, batches, lambda _: [])


def is_well_formed(tree):
    roots = [token for token, head in enumerate(tree.heads) if token == head]
    tops = list(tree.heads)
    for _ in range(len(tops).bit_length()):
        tops = [tops[top] for top in tops]
    labelled = [token for token, label in enumerate(tree.labels) if label == "root"]
    return len(roots) == 1 and set(tops) == set(roots) and labelled == roots
