"""What one word does in a noun phrase."""

from aetio.extractor.lexicon import AGENTIVE, COMPOUNDING, NUMBERED, QUALIFIERS
from aetio.extractor.sentence import Sentence
from aetio.syntax.tokens import HYPHENS

_LONGEST_SHORT_FORM = 10


def is_inside(sentence: Sentence, token: int) -> bool:
    """Whether it can stand before the head of a phrase."""
    return (
        sentence.tags[token].startswith(("NN", "JJ", "FW", "AFX", "POS"))
        or is_hyphenated(sentence, token)
        or joins(sentence, token + 1)
        or is_label(sentence, token)
        or modifies_later_word(sentence, token)
    )


def is_noun(sentence: Sentence, token: int) -> bool:
    """A dose such as "20mg" is none, whatever its tag."""
    word = sentence.words[token]
    return sentence.tags[token].startswith(("NN", "FW")) and not (word[0].isdigit() and word.endswith("g"))


def is_label(sentence: Sentence, token: int) -> bool:
    """A letter, a number or "type 2" after a noun, which tells one disease or substance from its siblings."""
    word, following = sentence.words[token], sentence.words[token + 1]
    if len(word) > 4 or not word.isalnum() or not is_noun(sentence, token - 1):
        return False
    if word == "type":
        return following != "type" and is_label(sentence, token + 1)
    if word.isdigit():
        return len(word) < 3 and sentence.words[token - 1] in NUMBERED and following not in ("%", "-", "to")
    is_letter = len(word) == 1 and (word != "a" or sentence.tags[token] != "DT")
    return (is_letter or word in ("ii", "iii", "iv")) and sentence.texts[token][0].isupper()


def bracket_around(sentence: Sentence, token: int) -> int | None:
    """The opening bracket, if the token is in a bracketed short form after a noun: "heart failure (HF)"."""
    words, first, last = sentence.words, token, token
    while token - first < _LONGEST_SHORT_FORM and sentence.is_joined(first - 1) and words[first - 1] != "(":
        first -= 1
    if words[first - 1] != "(" or not is_noun(sentence, first - 2):
        return None
    while last - token < _LONGEST_SHORT_FORM and sentence.is_joined(last) and words[last + 1] != ")":
        last += 1
    is_short_form = sum(map(str.isupper, sentence.text(first, last + 1))) > 1
    return first - 1 if words[last + 1] == ")" and is_short_form else None


def joins(sentence: Sentence, token: int) -> bool:
    """Whether this is a hyphen inside a word."""
    return sentence.words[token] in HYPHENS and sentence.is_joined(token - 1) and sentence.is_joined(token)


def is_hyphenated(sentence: Sentence, token: int) -> bool:
    return joins(sentence, token) or joins(sentence, token - 1)


def ends_agent(sentence: Sentence, token: int) -> bool:
    return sentence.words[token + 1 + joins(sentence, token + 1)] in AGENTIVE


def modifies_later_word(sentence: Sentence, token: int) -> bool:
    if sentence.words[token] in COMPOUNDING and is_noun(sentence, token - 1):
        return is_noun(sentence, token + 1)
    return sentence.tags[token].startswith(("JJ", "VBN", "VBG", "CD")) and any(
        owner > token for owner in sentence.linked(token, "<amod <compound <nummod")
    )


def shares_head(sentence: Sentence, token: int) -> bool:
    """The "and" of "renal and hepatic failure"."""
    is_between_adjectives = sentence.tags[token - 1] == sentence.tags[token + 1] == "JJ"
    return (
        sentence.tags[token] == "CC" and is_between_adjectives and sentence.words[token + 1] not in QUALIFIERS
    )
