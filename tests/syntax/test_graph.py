import pytest
from hypothesis import given
from hypothesis import strategies as st

from aetio.syntax.graph import UP, derive_graph
from aetio.syntax.trees import Forest
from tests.handmade import edges_of, named_edges, random_trees, tree

CASES = {
    "two-word preposition, and conjuncts": (
        "fever/NN/root/fever due/IN/prep/fever to/IN/pcomp/due sepsis/NN/pobj/due or/CC/cc/sepsis "
        "drugs/NNS/conj/sepsis",
        ["fever nmod_due_to sepsis", "fever nmod_due_to drugs"],
    ),
    "the same in Universal Dependencies": (
        "fever/NN/root/fever due/IN/case/sepsis to/IN/fixed/due sepsis/NN/nmod/fever or/CC/cc/drugs "
        "drugs/NNS/conj/sepsis",
        ["fever nmod_due_to sepsis", "fever nmod_due_to drugs"],
    ),
    "copula before a preposition": (
        "fever/NN/nsubj/was was/VBD/root/was due/IN/prep/was to/IN/pcomp/due sepsis/NN/pobj/due",
        ["fever nmod_due_to sepsis"],
    ),
    "copula before a list": (
        "causes/NNS/nsubj/are are/VBP/root/are gout/NN/attr/are and/CC/cc/gout lupus/NN/conj/gout",
        ["gout nsubj causes", "lupus nsubj causes", "gout cop are"],
    ),
    "relative clause": (
        "stone/NN/root/stone that/WDT/dep/causes causes/VBZ/relcl/stone pain/NN/dobj/causes",
        ["causes nsubj stone"],
    ),
    "participle": (
        "pain/NN/root/pain caused/VBN/acl/pain by/IN/prep/caused gout/NN/pobj/by",
        ["caused nsubjpass pain"],
    ),
    "hyphenated agent": (
        "drug/NN/npadvmod/induced -/HYPH/punct/induced induced/VBN/amod/fever fever/NN/root/fever",
        ["induced nmod_by drug", "induced nsubjpass fever"],
    ),
    "such as": (
        "drugs/NNS/nsubj/cause such/JJ/amod/as as/IN/prep/drugs aspirin/NN/pobj/as cause/VBP/root/cause",
        ["cause nsubj aspirin"],
    ),
    "apposition": (
        "gout/NN/nsubj/hurts arthritis/NN/appos/gout hurts/VBZ/root/hurts",
        ["hurts nsubj arthritis"],
    ),
    "light noun": (
        "treatment/NN/nsubj/hurts with/IN/prep/treatment iron/NN/pobj/with hurts/VBZ/root/hurts",
        ["hurts nsubj iron"],
    ),
    "control": (
        "gout/NN/nsubjpass/known is/VBZ/auxpass/known known/VBN/root/known to/TO/aux/hurt "
        "hurt/VB/xcomp/known",
        ["hurt nsubj gout"],
    ),
}


@pytest.mark.parametrize(("text", "edges"), CASES.values(), ids=CASES)
def test_derived_edges(text, edges):
    assert set(edges) <= named_edges(tree(text))


@given(random_trees())
def test_edges_stay_in_the_sentence_and_go_both_ways(tree):
    edges = edges_of(tree)
    assert all(0 <= other < len(tree.forms) and other != token for token, _, other in edges)
    assert edges == {(other, label ^ UP, token) for token, label, other in edges}


@given(st.lists(random_trees(), min_size=2, max_size=5))
def test_a_graph_does_not_depend_on_its_neighbours(trees):
    together = derive_graph(Forest.from_trees(trees))
    apart = [derive_graph(Forest.from_trees([tree])) for tree in trees]
    assert together.step.tolist() == [step for graph in apart for step in graph.step.tolist()]
    assert together.label.tolist() == [label for graph in apart for label in graph.label.tolist()]
