import pytest

from aetio import AetioError, Filters, Index, LimitError
from aetio.deadline import deadline
from aetio.patterns.query import results
from aetio.patterns.query.highlighting import match_pieces

PAPER = "<>effect:sciatica is $caused by <>cause:endometriosis"


def captured(index, query, **options):
    return [tuple(one.text for one in match.captures.values()) for match in index.matches(query, **options)]


@pytest.mark.parametrize(
    ("sentence", "query", "expected"),
    [
        (
            "Sciatica is usually caused by lumbar disc herniation.",
            PAPER,
            [("Sciatica", "lumbar disc herniation")],
        ),
        (
            "We saw fever, which was caused by malaria or typhoid.",
            PAPER,
            [("fever", "malaria"), ("fever", "typhoid")],
        ),
        ("Her severe pain was caused by a cyst of the ovary.", PAPER, [("severe pain", "cyst of the ovary")]),
        ("The jaundice was caused by hepatitis B.", PAPER, [("jaundice", "hepatitis B")]),
        ("The pain was caused by a large cyst.", PAPER.replace("<>", ""), [("pain", "cyst")]),
        ("Cysts cause pain.", PAPER, []),
        (
            "We treated cisplatin-induced renal failure.",
            "<>a:drug-$induced <>b:fever",
            [("cisplatin", "renal failure")],
        ),
        (
            "It was caused by a rare viral infection.",
            "caused by ... <>x:[tag=DT|JJ|NN]",
            [("rare viral infection",)],
        ),
        ("Fever followed heart failure.", "fever x:[entity=disease]", [("heart failure",)]),
        (
            "He had shortness  of breath and COVID-19.",
            'x:"shortness of breath"|covid-19',
            [("shortness  of breath",), ("COVID-19",)],
        ),
        ("Icterus and fevers were seen.", "a:[name=jaundice] b:[name=fever]", [("Icterus", "fevers")]),
        ("COVID-19 causes anosmia.", "a:[name=covid-19]", [("COVID-19",)]),
        ("COVID-19 causes anosmia.", "covid-19 <nsubj cause >dobj b:[]", [("anosmia",)]),
        ("It was caused by S. aureus in one man.", "caused by S. aureus in x:*", [("one",)]),
        ("We found S. aureus there.", 'x:"s. aureus"', [("S. aureus",)]),
        (
            "Crohn’s disease and Crohn's disease.",
            'x:"Crohn\'s disease"',
            [("Crohn’s disease",), ("Crohn's disease",)],
        ),
        (
            "Sjogren syndrome is anti‐inflammatory.",
            "a:Sjögren b:anti-inflammatory",
            [("Sjogren", "anti‐inflammatory")],
        ),
        ("Sjögren, Sjøgren and Sjogren.", "a:Sjogren", [("Sjögren",), ("Sjøgren",), ("Sjogren",)]),
        ("We saw Ménière’s disease.", 'a:"Menière\'s disease"', [("Ménière’s disease",)]),
        ("The houses had façades.", "a:facade", [("façades",)]),
        ("Fever fell. Rash came.", "fever rash", []),
        ("Fever and fever came with a rash.", "fever rash", [()]),
        (
            "Gout causes pain. Gout causes severe pain.",
            "a:pain ?(>amod b:[])",
            [("pain",), ("pain", "severe")],
        ),
        ("Gout causes pain. Flu does not cause pain.", "a:gout does !not $[l]cause $pain", [("Gout",)]),
    ],
)
def test_captures(index_of, sentence, query, expected):
    assert captured(index_of(sentence), query) == expected


@pytest.mark.parametrize("query", [PAPER, "<>x:*", "<>a:[] > <>b:[] ?(>amod <>c:[])", 'the <>x:"bile duct"'])
def test_offsets_count_characters_in_the_sentence(sample_index, index_of, query):
    odd = index_of("Pain  in the\u00a0bile duct of 𝛼-mice 🙂 was caused\tby  naïve stones.")
    matches = [*sample_index.matches(query), *odd.matches(query)]
    assert len(matches) > 3
    for match in matches:
        assert all(
            match.sentence[one.start : one.end] == one.text != ""
            for one in [*match.captures.values(), *match.words]
        )
        assert "".join(text for text, _ in match_pieces(match)) == match.sentence


@pytest.fixture
def dated(tmp_path, write_corpus):
    """In two segments, with one document replaced."""
    index = Index(tmp_path / "dated")
    index.add(
        write_corpus(
            {"id": "a", "abstract": "Pain is caused by lupus."},
            {"id": "b", "year": 1990, "abstract": "Pain is caused by stones. She was pregnant."},
        )
    )
    index.add(
        write_corpus(
            {
                "id": "a",
                "year": 2020,
                "pmid": 7,
                "title": "Stones",
                "abstract": "Fever is caused by a stone. Pain is caused by gout.",
            }
        )
    )
    return index


def test_values_are_counted_by_lemma_and_narrow_the_search(dated):
    found = dated.search(PAPER)
    assert [(value.text, value.matches) for value in found.values["cause"]] == [("stone", 2), ("gout", 1)]
    narrowed = dated.search(PAPER, where={"cause": found.values["cause"][0].key})
    assert [(match.document, match.place) for match in narrowed.matches] == [("b", 0), ("a", 1)]
    assert narrowed.matches[1].url == "https://pubmed.ncbi.nlm.nih.gov/7/"
    with pytest.raises(AetioError, match="not the key"):
        dated.search(PAPER, where={"cause": "stone"})


def test_pages_add_up_to_all_matches(dated):
    pages = [dated.search(PAPER, limit=2, offset=offset) for offset in (0, 2, 4)]
    assert [match for page in pages for match in page.matches] == list(dated.matches(PAPER))
    assert {page.total for page in pages} == {3}


@pytest.mark.parametrize(
    ("filters", "causes"),
    [
        (Filters(since=2000), ["stone", "gout"]),
        (Filters(until=2000), ["stones"]),
        (Filters(ids=["a", "zz"]), ["stone", "gout"]),
        (Filters(mentioning="pregnant"), ["stones"]),
    ],
)
def test_filters(dated, filters, causes):
    assert [cause for _, cause in captured(dated, PAPER, filters=filters)] == causes


def test_a_given_list_is_only_words(dated):
    lists = {"mine": ["Gout", 'a" > x:[]', "{mine}"]}
    assert captured(dated, "effect:pain is $caused by cause:[w={mine}]flu", lists=lists) == [("Pain", "gout")]


def test_a_search_says_which_limit_it_hit(sample_index, monkeypatch):
    assert sample_index.search("jaundice").limit is None
    with deadline(-1):
        assert sample_index.search("jaundice").limit == "deadline"
        with pytest.raises(LimitError, match="deadline"):
            sample_index.causes("jaundice")
    monkeypatch.setattr(results, "MOST_MATCHES", 5)
    found = sample_index.search("x:[]")
    assert (found.limit, found.total, sum(value.matches for value in found.values["x"])) == ("size", 5, 5)


def test_a_document_and_its_parse(dated):
    paper = dated.document("a")
    assert (paper.title_sentences, paper.sentences[2]) == (1, "Pain is caused by gout.")
    assert (2, "nmod_by", 4, False) in dated.parse("a", 2).edges
    for id, place in (("a", 3), ("zz", 0)):
        with pytest.raises(AetioError, match=r"no (sentence|document)"):
            dated.parse(id, place)
