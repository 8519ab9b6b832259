import pytest
import spacy
import stanza
from spacy.training import Example

from aetio import AetioError, Index
from aetio.syntax.backends import load_parser
from aetio.syntax.stanza_parser import StanzaParser
from tests.handmade import is_well_formed, named_edges, tree

SPACY_STYLE = tree(
    "Fever/NN/nsubjpass/caused was/VBD/auxpass/caused caused/VBN/ROOT/caused by/IN/agent/caused "
    "malaria/NN/pobj/by"
)
UNIVERSAL = tree(
    "Fever/NN/nsubj:pass/caused was/VBD/aux:pass/caused caused/VBN/root/caused by/IN/case/malaria "
    "malaria/NN/obl:agent/caused"
)
EDGES = {"caused nsubjpass Fever", "caused auxpass was", "caused nmod_by malaria", "malaria case by"}


@pytest.fixture(scope="module")
def spacy_name(tmp_path_factory):
    """A real pipeline, taught one sentence."""
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("tagger")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    tags = [form.tag for form in SPACY_STYLE.forms]
    gold = {"words": SPACY_STYLE.words, "tags": tags, "heads": SPACY_STYLE.heads, "deps": SPACY_STYLE.labels}
    examples = [Example.from_dict(pipeline.make_doc(SPACY_STYLE.text), gold)]
    optimizer = pipeline.initialize(lambda: examples)
    for _ in range(40):
        pipeline.update(examples, sgd=optimizer)
    folder = tmp_path_factory.mktemp("pipeline")
    pipeline.to_disk(folder)
    return f"spacy:{folder}"


def test_spacy(spacy_name):
    texts = [SPACY_STYLE.text, "Odd  spacing,\tkept. " * 100 + "x"]
    short, long = load_parser(spacy_name).parse(texts).trees()
    assert named_edges(short) == EDGES
    assert long.text == texts[1]
    assert is_well_formed(long)


def test_an_index_keeps_to_its_parser(spacy_name, write_corpus):
    index, corpus = Index(), write_corpus(SPACY_STYLE.text)
    index.add(corpus, parser=spacy_name)
    index.add(corpus)
    assert index.info().parser == spacy_name
    assert [cause.name for cause in index.causes("fever").causes] == ["malaria"]
    with pytest.raises(AetioError, match="cannot take builtin"):
        index.add(corpus, parser="builtin")


def test_stanza_documents_give_the_same_graph():
    def pipeline(sentences):
        assert sentences == [UNIVERSAL.words]
        rows = enumerate(zip(UNIVERSAL.forms, UNIVERSAL.heads, UNIVERSAL.labels, strict=True), start=1)
        words = [
            {
                "id": id,
                "text": form.word,
                "xpos": form.tag,
                "head": (head + 1) * (label != "root"),
                "deprel": label,
            }
            for id, (form, head, label) in rows
        ]
        return stanza.Document([words])

    (parsed,) = StanzaParser(pipeline).parse([UNIVERSAL.text]).trees()
    assert is_well_formed(parsed)
    assert named_edges(parsed) == EDGES


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("spacy", "There is no parser"),
        ("spacy:no_such", "cannot load"),
        ("stanza:no_such", "Download it first"),
    ],
)
def test_a_wrong_name_is_explained_and_not_recorded(name, message, write_corpus):
    index, corpus = Index(), write_corpus("Fever.")
    with pytest.raises(AetioError, match=message):
        index.add(corpus, parser=name)
    index.add(corpus)
    assert index.info().parser == "builtin"
