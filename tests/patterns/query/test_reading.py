from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aetio import AetioError, LimitError
from aetio.bootstrap_ui.arcs import draw_pattern
from aetio.patterns.notation import parse_pattern, write_pattern
from aetio.patterns.query.reading import read_query

ANY = "[tag!=WDT|WP]"
PAPER = f"<>sciatica:{ANY} <nsubjpass [word=caused] >nmod_by <>endometriosis:{ANY}"


@pytest.mark.parametrize(
    ("query", "kind", "pattern"),
    [
        ("<>:sciatica is $caused by <>:endometriosis", "example", PAPER),
        ("<  > :sciatica is $caused by <  > :endometriosis", "example", PAPER),
        ("<>:sciatica is $caused $by <>:endometriosis.", "example", PAPER),
        (
            "effect:[e]fever is $[l]caused by cause:[t&w!=it]stones",
            "example",
            "effect:[entity=disease|symptom] <nsubjpass [lemma=cause] >nmod_by cause:[tag=NNS & word!=it]",
        ),
        (
            "a:aspirin does !not $[lemma=cause|induce]cause ?how:severe $pain",
            "example",
            f"a:{ANY} <nsubj [lemma=cause|induce] !(>neg [word=not]) >dobj [word=pain] ?(>amod how:{ANY})",
        ),
        (
            "$fever is caused $[w=by|with]by x:gout",
            "example",
            f"[word=fever] <nsubjpass [] >nmod* x:{ANY} >case [word=by|with]",
        ),
        ("a:cisplatin-$induced b:vomiting", "example", f"a:{ANY} <nmod_by [word=induced] >nsubjpass b:{ANY}"),
        ('$"chest pain" $due $to :COVID-19', "example", f'[word="chest pain"] >nmod_due_to covid_19:{ANY}'),
        (
            "a:aspirin $[l]causes|induces b:pain|fever",
            "example",
            f"a:{ANY} <nsubj [lemma=cause|induce] >dobj b:fever|pain",
        ),
        (
            "{d} = gout\na:{d} causes|brings $pain",
            "example",
            "a:gout <nsubj [word=brings|causes] >dobj [word=pain]",
        ),
        ("drug:aspirin event:bleeding", "keywords", "drug:aspirin @* event:bleeding"),
        ("age > 65 | 70 'chest pain'", "keywords", 'age (@* ">") (@* 65|70) @* "chest pain"'),
        ("S. aureus 1,25-dihydroxy", "keywords", '"s. aureus" @* "1,25-dihydroxy"'),
        ("{d} = heart failure, sepsis\n{d} ... fever", "sequence", '"heart failure"|sepsis @1.. fever'),
        ("Fever rash", "keywords", "fever @* rash"),
        ("Gout: a cause (of pain)?", "keywords", "gout (@* a) (@* cause) (@* of) @* pain"),
        ("“chest pain” AND gout OR lupus NOT rat", "keywords", '"chest pain" (@* gout|lupus) !(@* rat)'),
        ("-rat ?:[e=chemical] <>:pain", "keywords", "<>pain:pain !(@* rat) ?(@* chemical:[entity=chemical])"),
        ("{v} = gout, “heart failure”\nfever {v}", "keywords", 'fever @* gout|"heart failure"'),
        ("caused by...<>x:*", "sequence", "caused by @1.. <>x:[]"),
        ("a ...0-2... b ...3... :* :*", "sequence", "a @1..3 b @4 word:[] word2:[]"),
        ('!not "due to" x:* ?disease', "sequence", "due !(@-1 not) to x:[] ?(@1 disease)"),
        ('"x:[tag=NN] - induced"', "sequence", "x:[tag=NN] - induced"),
        ("fever>nmod_due_to x:[]", "pattern", "fever >nmod_due_to x:[]"),
    ],
)
def test_a_query_is_read_as_a_pattern(query, kind, pattern):
    read = read_query(query, "builtin")
    assert (read.kind, write_pattern(read.pattern)) == (kind, write_pattern(parse_pattern(pattern)))


@pytest.mark.parametrize(
    ("query", "message", "pointed_at"),
    [
        ("x:gout is $[lema]caused by y:a", "Did you mean lemma?", "lema"),
        ("x:* is $caused by y:gout", "A word of the example sentence must follow", "*"),
        ("x:gout is $caused by x:flu", "used twice", "x:flu"),
        ("x:[e]blorp is $caused", "[entity=disease]", "x:[e]"),
        ("fever :e=DISEASE", "[e=DISEASE]", "e="),
        ('fever "chest pain', "not closed", '"chest'),
        ("fever [entity=disease", '"]"', ""),
        ("(fever OR pyrexia) rash", "fever|pyrexia rash", "(fever"),
        ("fever !x:rash", "cannot be captured", "!x"),
        ("!fever", "no word that must be found", "!fever"),
        ("caused ?mainly by *", "...0-1...", "?mainly"),
        ('* gout|"heart failure"', "one by one", "gout"),
        ("fever year:2015", "--since", "year"),
        ("a ...9-2... b", "lesser number first", "...9"),
        ("fever {drugs}", "{drugs} = one other", "{drugs}"),
        ("w " * 50, "at most 40 words", "w"),
    ],
    ids=lambda value: value[:14],
)
def test_an_error_points_at_the_place_and_says_what_to_do(query, message, pointed_at):
    with pytest.raises(AetioError) as caught:
        read_query(query, "builtin")
    explanation, shown, pointer = str(caught.value).split("\n")
    assert message in explanation
    assert shown[pointer.index("^") :].startswith(pointed_at)


def test_a_huge_query_is_refused_by_its_size():
    with pytest.raises(LimitError, match="size limit of 100,000") as caught:
        read_query("a|" * 60_000, "builtin")
    assert caught.value.limit == "size"


PARTS = [
    "fever",
    "caused",
    "by",
    "is",
    "x",
    "e",
    "Ⅷ",
    "²",
    "5",
    "\n",
    "\ud800",
    " ",
    " ",
    " ",
    "...",
    "<>",
    *'$:[]=|?!*"-(){}>@,.&_\\',
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PARTS), max_size=14).map("".join))
def test_any_text_is_a_clear_error_or_a_pattern_that_can_be_shown(text):
    pattern = None
    with suppress(AetioError):
        pattern = read_query(text, "builtin").pattern
    if pattern:
        assert parse_pattern(write_pattern(pattern)) == pattern
        assert draw_pattern(write_pattern(pattern), pattern.captures).boxes
