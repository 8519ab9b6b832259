import pytest

from aetio import AetioError, Index, extract_entities, extract_files
from aetio.extractor import batch
from aetio.index import chunks
from aetio.samples import ABSTRACTS

TITLE = "Bizzorbate-induced renal and hepatic failure."
ABSTRACT = "Vit. Q caused vomiting. Aspirin did not cause vomiting."
ENTITIES = [
    ("zorbate", "Chemical", "C1"),
    ("renal and hepatic failure", "Disease", "D1|D2"),
    ("Vit. Q", "Chemical", "-1"),
    ("vomiting", "Disease", "MESH:D3"),
]


def pubtator(tmp_path, shift=0):
    text = f"{TITLE} {ABSTRACT}"
    rows = (
        f"7\t{text.index(name) + shift}\t{text.index(name) + len(name) + shift}\t{name}\t{type}\t{ids}\n"
        for name, type, ids in ENTITIES
    )
    path = tmp_path / "entities.txt"
    path.write_text(f"7|t|{TITLE}\n7|a|{ABSTRACT}\n{''.join(rows)}7\tCID\tC1\tD1\n\n8|t|No entities.\n8|a|\n")
    return path


@pytest.mark.parametrize("jobs", [1, 2])
def test_files_give_what_an_index_of_them_gives(sample_index, monkeypatch, jobs):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 4000)
    assert list(extract_files(ABSTRACTS, set_aside=True, jobs=jobs)) == list(
        sample_index.extract(set_aside=True)
    )
    assert not Index().folder.exists()


def test_workers_give_what_one_process_gives(sample_index, monkeypatch):
    monkeypatch.setattr(batch, "_TASK_TOKENS", 500)
    alone = list(sample_index.extract(patterns="drug-effects"))
    assert ("Flucloxacillin", "jaundice") in {(mention.cause.text, mention.effect.text) for mention in alone}
    assert list(sample_index.extract(patterns="drug-effects", jobs=2)) == alone


def test_a_bad_record_is_never_lost_in_silence(write_corpus):
    corpus, skipped = write_corpus({"id": "no text"}, "Gout causes fever."), []
    assert len(list(extract_files(corpus, on_skip=skipped.append))) == len(skipped) == 1
    with pytest.raises(AetioError, match="line 1"):
        list(extract_files(corpus))


def test_given_entities_keep_their_spans_and_ids(tmp_path):
    mentions = list(extract_entities(pubtator(tmp_path), patterns="drug-effects"))
    assert [(m.cause.text, m.cause.concept, m.effect.text, m.effect.concept) for m in mentions] == [
        ("zorbate", "C1", "renal and hepatic failure", "D1"),
        ("zorbate", "C1", "renal and hepatic failure", "D2"),
        ("Vit. Q", None, "vomiting", "MESH:D3"),
    ]
    assert (mentions[0].document, mentions[0].sentence, mentions[0].cause.start) == ("7", TITLE, 3)


def test_entities_that_do_not_fit_their_text_are_refused(tmp_path):
    with pytest.raises(AetioError, match=r"line 3: the text from 5 to 12 is .* not 'zorbate'"):
        list(extract_entities(pubtator(tmp_path, shift=2)))
    with pytest.raises(AetioError, match=r"line 1: .* is not PubTator"):
        list(extract_entities(ABSTRACTS))
