import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from aetio.index.columns import ColumnWriter, map_columns
from aetio.index.documents import IdSet
from aetio.index.segment import Segment
from aetio.syntax.graph import derive_graph
from aetio.syntax.trees import Forest
from tests.handmade import random_trees, segment_of


@given(st.lists(st.lists(st.integers(-(2**40), 2**40) | st.integers(-130, 260), max_size=5), max_size=4))
def test_columns_keep_their_values(tmp_path_factory, pieces):
    path = tmp_path_factory.mktemp("c") / "columns"
    with ColumnWriter(path) as writer:
        writer.write("first", [1])
        spill = writer.spill("values")
        for piece in pieces:
            spill.append(piece)
        writer.finish()
    assert map_columns(path)["values"].tolist() == [value for piece in pieces for value in piece]


@given(st.lists(random_trees(), min_size=1, max_size=30), st.integers(1, 9))
def test_a_segment_gives_back_its_trees_and_graph(tmp_path_factory, trees, batch_size):
    path = tmp_path_factory.mktemp("s") / "segment"
    segment_of(path, trees, batch_size)
    segment, numbers = Segment(map_columns(path)), np.arange(len(trees))
    assert list(segment.forest(numbers).trees()) == trees
    assert segment.texts(numbers[::-1]) == [tree.text for tree in reversed(trees)]
    stored, derived = (
        segment.edges.graph(np.arange(len(segment.label))),
        derive_graph(Forest.from_trees(trees)),
    )
    assert [column.tolist() for column in vars(stored).values()] == [
        c.tolist() for c in vars(derived).values()
    ]
    assert segment.documents.find(IdSet(["0", "none"])) == [0]


def test_ids_with_one_hash_stay_apart(index_of, write_corpus):
    assert len(set(IdSet(["plumless", "buckeroo"]).hashes)) == 1
    index = index_of({"id": "plumless", "title": "One."})
    assert index.add(write_corpus({"id": "buckeroo", "title": "Two."})).replaced == 0
    assert index.info().documents == 2
