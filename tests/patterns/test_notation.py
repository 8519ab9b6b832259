from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aetio import AetioError
from aetio.patterns.notation import parse_pattern
from aetio.patterns.pattern_file import read_patterns


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a:[] b:[]", "a:[] @1 b:[]"),
        ("x (>dobj y)", "X >dobj y"),
        ("[lemma=a|b & tag=nn]", "[tag=NN&lemma=b|a]"),
        ('"x"', "x"),
        ("x >nsubj* y", "x >nsubj|>nsubjpass y"),
    ],
)
def test_spellings_of_one_pattern(one, other):
    assert parse_pattern(one) == parse_pattern(other)


@pytest.mark.parametrize(
    ("text", "message", "pointed_at"),
    [
        ("a >nsubjj b", "Did you mean nsubj?", "nsubjj"),
        ("[pos=NN]", "Use lemma, word, tag, entity or name", "pos"),
        ("[entity=gene]", "entity types are", "gene"),
        ("[entity=drug]", "Did you mean chemical?", "drug"),
        ("[tag=noun]", "NN* for nouns", "noun"),
        ("<>[] >dobj b", "a name must follow", "<>"),
        ("a (>dobj b", '")" is missing', ""),
        ("a ) b", "closes nothing", ")"),
        ("x:a x:b", "used twice", "x:b"),
        ("a !(>dobj x:b)", "must not match", "x:b"),
        ("caus* b", "Only a tag", "caus"),
        ("a @3..1 b", "lesser first", "@3"),
        ("a , b", "in quotes", ","),
        ("a (" * 500, "at most 40 words", "a"),
    ],
    ids=lambda value: value[:12],
)
def test_errors_point_at_the_place(text, message, pointed_at):
    with pytest.raises(AetioError) as caught:
        parse_pattern(text)
    explanation, shown, pointer = str(caught.value).split("\n")
    assert message in explanation
    assert shown[pointer.index("^") :].startswith(pointed_at)


@given(st.text('ab:[]()<>|!?@-.1&="*{} '))
def test_any_text_is_a_pattern_or_a_clear_error(text):
    with suppress(AetioError):
        assert parse_pattern(text) == parse_pattern(f" {text} ")


def test_a_file_has_lists_sections_names_and_long_lines():
    text = "# note\n{a} = x y\n{b} = {a} \\\n  z\n\n[causes 0.5]\nfirst = {b} >dobj e:[]\n[lemma=q] w\n"
    first, second = read_patterns(text, "file")
    assert (first.name, first.section, first.root) == (
        "first",
        "causes 0.5",
        parse_pattern("x|y|z >dobj e:[]"),
    )
    assert (second.name, second.place) == ("[lemma=q] w", "file, line 8")


def test_a_file_error_has_its_line():
    with pytest.raises(AetioError, match=r"file, line 2: There is no list \{verb\}.*Did you mean verbs"):
        list(read_patterns("{verbs} = a\n{verb} b", "file"))


def test_lists_cannot_expand_without_bound():
    text = "{a} = x\n" + "{a} = {a} {a} {a}\n" * 40
    with pytest.raises(AetioError, match="more than 100,000 characters"):
        list(read_patterns(text, "file"))
