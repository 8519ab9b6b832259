import pytest
from hypothesis import given
from hypothesis import strategies as st

from aetio.syntax.lemmas import lemmatize
from aetio.syntax.sentences import split_sentences
from aetio.syntax.tokens import split_tokens


@pytest.mark.parametrize(
    "marked",
    [
        "She lacked vitamin D. |Rickets followed.",
        "He had hepatitis B. |Jaundice was absent.",
        "Cultures grew S. aureus and E. coli. |Both were treated.",
        "Age was 40 +/- 2.5 years vs. 52 years (p < 0.05). |It fell.",
        "Drugs, e.g. Aspirin, were stopped. |p53 was normal.",
        "As Smith et al. (1999) showed, it hurts. |Why? |Nobody knows.",
        "BACKGROUND: |Pain is common. |METHODS: |We looked.",
        "Rare disease |BACKGROUND: |Pain. |PATIENTS AND METHODS: |None.",
        "The pain resolved.|The fever did not.",
        "A heading without a stop\n\n|and what follows it.",
        "One sentence that is\nwrapped over two lines.",
    ],
)
def test_sentence_boundaries(marked):
    assert split_sentences(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cisplatin-induced non-bloody stools.", "cisplatin - induced non-bloody stools ."),
        ("Crohn's disease (CD), 2.5 mg", "Crohn 's disease ( CD ) , 2.5 mg"),
        ("S. aureus cannot lack vitamin D.", "S. aureus can not lack vitamin D ."),
    ],
)
def test_tokens(text, words):
    assert [token.strip() for token in split_tokens(text)] == words.split()


@given(st.text() | st.text("Aa1 .\n\t?(-'\x1c\x85\xa0\u2009:"))
def test_splitting_loses_no_character(text):
    tokens = [token for sentence in split_sentences(text) for token in split_tokens(sentence)]
    assert "".join(tokens) == text.strip()
    assert all(len(token.split()) == 1 and not token[0].isspace() for token in tokens)


@pytest.mark.parametrize(
    ("word", "tag", "lemma"),
    [
        ("Caused", "VBN", "cause"),
        ("led", "VBD", "lead"),
        ("occurring", "VBG", "occur"),
        ("was", "VBD", "be"),
        ("etiologies", "NNS", "etiology"),
        ("diagnoses", "NNS", "diagnosis"),
        ("diagnoses", "VBZ", "diagnose"),
        ("sequelae", "NNS", "sequela"),
        ("sepsis", "NN", "sepsis"),
    ],
)
def test_lemmas(word, tag, lemma):
    assert lemmatize(word, tag) == lemma
