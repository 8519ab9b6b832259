import random
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aetio import AetioError, LimitError
from aetio.index import forms
from aetio.patterns import matcher, steps
from aetio.patterns.notation import parse_pattern, write_pattern
from tests.handmade import random_trees, segment_of, tree
from tests.patterns.naive import naive_matches

TESTS = [
    *["[]"] * 8,
    "pain",
    "pains|cause",
    "[lemma=cause]",
    "[word=pains|of]",
    "[tag=NN*]",
    "[lemma!=pain&tag!=IN]",
    "zzz",
    '"due to"|"case of pain"|cause',
    '[word!="is caused"|"pain and"&tag!=IN]',
    "[entity=symptom]",
    "[entity!=symptom&tag=NN]",
    "[entity!=none&word=pain]",
]
STEPS = [
    ">",
    "<",
    ">|<",
    ">nsubj|>dobj",
    "<conj|>appos|<amod",
    ">nmod*",
    ">nsubj!|<dobj!|>conj",
    "",
    "@-2..2",
    "@2..4",
    "@*",
    "@2..",
]
STONE = tree(
    "Stones/NNS/nsubj/cause cause/VBP/root/cause severe/JJ/amod/pain pain/NN/dobj/cause "
    "and/CC/cc/pain fever/NN/conj/pain"
)


def random_pattern(chance):
    names = count()

    def node(depth, can_capture):
        text = f"c{next(names)}:" * (can_capture and chance.random() < 0.7) + chance.choice(TESTS)
        for _ in range(chance.choice([0, 1, 1, 2]) if depth < 2 else 0):
            need = chance.choice(["", "", "", "?", "!"])
            text += f" {need}({chance.choice(STEPS)} {node(depth + 1, can_capture and need != '!')})"
        return text

    return parse_pattern(node(0, can_capture=True))


def matches(segment, patterns):
    """For each pattern, a sorted list of (sentence, places in that sentence)."""
    results = [[] for _ in patterns]
    for window in matcher.match_windows(segment, patterns):
        for result, found in zip(results, window, strict=True):
            for sentence, tokens in zip(found.sentences.tolist(), found.tokens.T.tolist(), strict=True):
                start = int(segment.sentence_bounds[sentence])
                result.append((sentence, tuple(max(token - start, matcher.ABSENT) for token in tokens)))
    return results


@settings(max_examples=150)
@given(st.lists(random_trees(), min_size=1, max_size=20), st.integers(0, 10**6))
def test_agrees_with_the_naive_matcher(tmp_path_factory, trees, seed):
    chance = random.Random(seed)
    patterns = [random_pattern(chance) for _ in range(8)]
    with pytest.MonkeyPatch.context() as patch:
        # Small limits, so that a small input has common forms and several windows.
        patch.setattr(forms, "_NEVER_COMMON", chance.choice([1, 200]))
        patch.setattr(forms, "_POSTINGS_IN_MEMORY", chance.choice([7, 1000]))
        patch.setattr(matcher, "WINDOW_TOKENS", chance.choice([20, 1000]))
        segment = segment_of(tmp_path_factory.mktemp("m") / "segment", trees)
        segment.is_deleted[:] = [chance.random() < 0.15 for _ in trees]
        found = matches(segment, patterns)
    live = [(number, tree) for number, tree in enumerate(trees) if not segment.is_deleted[number]]
    for pattern, result in zip(patterns, found, strict=True):
        assert result == sorted(
            (number, match) for number, tree in live for match in naive_matches(tree, pattern)
        )


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("a:[] <nsubj cause >dobj b:[]", ["Stones pain", "Stones fever"]),
        ("a:[] <nsubj! cause >dobj! b:[]", ["Stones pain"]),
        ("cause >dobj a:[] !(>amod [])", ["fever"]),
        ("cause >dobj a:[] ?(>amod b:[])", ["pain severe", "fever -"]),
        ("stone cause a:[]", ["severe"]),
        ("[word=stone] a:[]", []),
        ("fever @-3..-1 a:[tag=NN|JJ]", ["severe", "pain"]),
    ],
)
def test_examples(tmp_path, pattern, expected):
    (found,) = matches(segment_of(tmp_path / "segment", [STONE]), [parse_pattern(pattern)])
    assert [" ".join([*STONE.words, "-"][token] for token in tokens) for _, tokens in found] == expected


def test_too_many_partial_matches_shrink_the_window_and_then_stop(tmp_path, monkeypatch):
    segment, pattern = (
        segment_of(tmp_path / "segment", [STONE] * 40),
        parse_pattern("a:[] @-5..5 b:[] @-5..5 c:[]"),
    )
    expected = matches(segment, [pattern])
    monkeypatch.setattr(matcher, "MOST_PARTIAL_MATCHES", 100)
    assert matches(segment, [pattern]) == expected
    monkeypatch.setattr(matcher, "MOST_PARTIAL_MATCHES", 10)
    with pytest.raises(AetioError, match="partial matches in the document 0"):
        matches(segment, [pattern])


def test_a_step_cannot_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "_MOST_REACHED", 20)
    with pytest.raises(LimitError, match="too many partial matches"):
        matches(segment_of(tmp_path / "segment", [STONE]), [parse_pattern("a:[] @* b:[]")])


@given(st.integers(0, 10**6))
def test_a_written_pattern_reads_back(seed):
    pattern = random_pattern(random.Random(seed))
    assert parse_pattern(write_pattern(pattern)) == pattern
