import pytest

from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.batch import Selection
from aetio.extractor.narrowing import could_name
from aetio.extractor.pattern_set import load_pattern_set
from aetio.index.mentions import lookup_keys
from aetio.index.snapshot import open_snapshot

# Each symptom, with a text that names it in other words.
WORDINGS = [
    ("jaundice", "Gout causes icterus."),
    ("edema", "Gout causes severe pulmonary oedemas."),
    ("pain", "Gout causes myalgia."),
    ("gallstones", "Gout causes gall stones."),
    ("duodenal ulcer", "Gout causes duodenum ulcers."),
    ("hearing loss", "Gout causes loss of hearing."),
    ("hypertension", "Gout causes hyper-tension."),
    ("type 2 diabetes", "Gout causes type II diabetes."),
    ("Sjogren syndrome", "Gout causes Sjögren's syndrome."),
    ("covid 19", "Gout causes COVID19."),
    ("purple urine", "Gout causes dark purple urine."),
    ("acute respiratory distress syndrome", "Gout causes ARDS."),
    ("heart failure", "We studied heart failure (HF). It is common. Gout causes HF."),
    ("chronic heart failure", "We studied HF (heart failure). Gout causes chronic HF."),
    ("zorbic malaise", "We studied post-zorbic malaise (ZM). Gout causes ZM."),
]


@pytest.fixture
def patterns(tmp_path):
    path = tmp_path / "own.patterns"
    path.write_text("cause (>nsubj cause:[]) >dobj effect:[]\ncause:[] >nmod_with|>nmod_of effect:[]\n")
    return load_pattern_set(str(path))


def test_a_key_gives_what_a_full_scan_gives(sample_index, index_of, patterns):
    for index in (sample_index, index_of(*(text for _, text in WORDINGS))):
        for segment in open_snapshot(index.folder).segments:
            everything = list(Selection(None, patterns).in_index(segment))
            assert everything
            by_key = {}
            for mention in everything:
                for key in dict.fromkeys(lookup_keys(mention)):
                    by_key.setdefault(key, []).append(mention)
            # A concept's key costs a pass over the vocabulary.
            for key in sorted(by_key)[:: 1 + len(by_key) // 20]:
                assert list(Selection(frozenset([key]), patterns).in_index(segment)) == by_key[key]


def test_a_symptom_is_found_in_any_wording(index_of, patterns):
    (segment,) = open_snapshot(index_of(*(text for _, text in WORDINGS)).folder).segments
    for row, (symptom, _) in enumerate(WORDINGS):
        found = Selection(frozenset(symptom_keys([symptom])), patterns).in_index(segment)
        assert segment.documents.sentence_bounds[row + 1] - 1 in [one.sentence for one in found], symptom


def test_other_sentences_are_left_out(index_of):
    index = index_of("Gout causes fever. Gout causes acute disease.", "Flu causes back pain.")
    (segment,) = open_snapshot(index.folder).segments
    assert could_name(segment, frozenset(symptom_keys(["pain"]))).tolist() == [False, False, True]


def test_workers_narrow_alike(sample_index, monkeypatch):
    monkeypatch.setattr("aetio.extractor.batch._TASK_TOKENS", 500)
    alone = list(sample_index.extract(["jaundice"], patterns="drug-effects"))
    assert alone
    assert list(sample_index.extract(["jaundice"], patterns="drug-effects", jobs=2)) == alone
