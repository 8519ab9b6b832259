import numpy as np
import pytest

from aetio import extract_entities
from aetio.extractor.cause_tagger import CauseTagger
from aetio.extractor.tagging import Tagging
from aetio.extractor.views import REACH, load_views
from aetio.index.snapshot import open_snapshot
from aetio.index.terms import ENTITY_TYPES


def symptoms(index):
    (segment,) = open_snapshot(index.folder).segments
    return segment, np.flatnonzero(segment.terms.type_of_token == ENTITY_TYPES.index("symptom"))


def test_it_finds_a_cause_that_no_pattern_does(index_of):
    (mention,) = index_of("The most common adverse event in the linaclotide group was diarrhea.").extract()
    assert (mention.cause.text, mention.effect.text, mention.pattern) == ("linaclotide", "diarrhea", "tagger")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("We report fever induced by piperacillin/tazobactam.", "piperacillin/tazobactam"),
        (
            "Thrombocytopenia is a complication of glycoprotein IIb/IIIa inhibitors.",
            "glycoprotein IIb/IIIa inhibitors",
        ),
    ],
)
def test_it_mends_the_bounds_of_a_phrase(index_of, text, cause):
    assert [mention.cause.text for mention in index_of(text).extract()] == [cause]


def test_a_view_stays_in_its_sentence_and_within_reach(index_of):
    segment, heads = symptoms(
        index_of("Gout is rare. It causes fever. " + "Very " * 80 + "mild cough" + " again" * 80)
    )
    views = load_views(segment, heads)
    assert np.diff(views.bounds).tolist() == [4, 2 * REACH + 1]
    assert views.token[views.effect].tolist() == heads.tolist()


def test_a_view_gets_the_same_logits_alone_as_among_others(sample_index):
    (segment, heads), tagger = symptoms(sample_index), CauseTagger()
    alone = [tagger.tag(load_views(segment, heads[at : at + 1])) for at in range(len(heads))]
    np.testing.assert_allclose(np.vstack(alone), tagger.tag(load_views(segment, heads)), atol=1e-4)


def test_bounds_fit_where_they_part_nothing_joined_and_cross_no_cut():
    # Tokens 11 and 12 are one name, 13 may follow it, and 10 and 14 are outside.
    joins, cuts = [-9, -9, 9, -9, -9], [-9, 9, -9, -9, 9]
    tagging = Tagging(10, 15, [], np.array([[0] * 5, joins, cuts], np.float32).T)
    spans = [(start, end) for start in range(10, 13) for end in range(13, 16)] + [(11, 12)]
    assert [span for span in spans if tagging.opinion(*span).fit > -1] == [(11, 13), (11, 14)]


def test_given_entities_keep_their_bounds(tmp_path):
    path = tmp_path / "entities.txt"
    path.write_text(
        "1|t|Fever induced by piperacillin/tazobactam.\n1|a|\n"
        "1\t0\t5\tFever\tSymptom\tD1\n1\t17\t29\tpiperacillin\tChemical\tC1\n"
    )
    assert [mention.cause.text for mention in extract_entities(path, set_aside=True)] == ["piperacillin"]
