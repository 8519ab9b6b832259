"""One key for all spellings of a name.

The bundled vocabulary is keyed by fingerprint: rebuild it after changing these rules or their word lists.
"""

import re
import unicodedata
from functools import lru_cache

from aetio.normalizer.records import DATA
from aetio.normalizer.words import normal_word
from aetio.word_lists import read_rows, read_words

Words = tuple[str, ...]

EQUIVALENT = {
    normal_word(word): normal_word(row[0]) for row in read_rows(DATA / "equivalent_words.tsv") for word in row
}
SHORTEST_JOINED = 3
PREFIXES = read_words(DATA / "prefixes.txt")
_NUMBERED = read_words(DATA / "numbered.txt")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 30)}

_POSSESSIVE = re.compile(r"(?<=\w)['`]s\b")
# Only where a noun phrase starts is "a" an article: not in "vitamin A deficiency" or "A-type".
_ARTICLE = re.compile(r"(?:^\W*|\b(of|to|by|with|in|from) +)an? +(?=\w)|\bthe +(?=\w)")
# Signs tell "HER2+" from "HER2-"; the hyphen of "drug- and alcohol-induced" is none.
_TOKEN = re.compile(r"[^\W\d_]+|\d+(?:\.\d+)?|[+<>≤≥]|(?<=[\w(])-(?=\)|$| (?!and |or |to |\W))")


# A name that the vocabulary lacks is read again at once, for its fingerprint.
@lru_cache(maxsize=1 << 8)
def normal_words(name: str) -> Words:
    """The words of a name in their order, without case, punctuation, articles, possessives or plurals."""
    if name.isascii() and name.isalpha():
        return (normal_word(name.lower()),)
    words: list[str] = []
    previous = ""
    for token in _TOKEN.findall(_plain_text(name)):
        if previous in PREFIXES and len(token) > 2 and token.isalpha():
            token = previous + token
            words[-1] = normal_word(token)
        elif previous in _NUMBERED:
            words.extend(_arabic(token))
        else:
            words.append(normal_word(token))
        previous = token
    return tuple(words)


def fingerprint(name: str) -> str:
    """An opaque key that is equal for spellings of one name; empty if the name has no words."""
    return join_words(normal_words(name))


def reworded(words: Words) -> Words:
    """The words under which "renal tumor" is "kidney neoplasm"."""
    return tuple([EQUIVALENT.get(word, word) for word in words])


def uninverted(name: str) -> str:
    """A catalogue's "pain, chest" is "chest pain"."""
    return " ".join(reversed(name.split(", ")))


def term_of(name: str) -> str:
    """What approximate matching compares: unlike a fingerprint, it keeps the words apart."""
    return " ".join(reworded(normal_words(name)))


def join_words(words: Words) -> str:
    key = ""
    after_word = False
    for word in _usual_order(words):
        # "Gall stone" is "gallstone", but letters and numbers stay apart: "1,2" is not "12".
        is_word = len(word) >= SHORTEST_JOINED and word.isalpha()
        key += word if is_word and after_word else f" {word}"
        after_word = is_word
    return key[1:]


def _plain_text(name: str) -> str:
    text = name.lower()
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    if "'" in text or "`" in text:
        text = _POSSESSIVE.sub("", text)
    return _ARTICLE.sub(r"\1 ", text) if "a " in text or "an " in text or "the " in text else text


@lru_cache(maxsize=1 << 12)
def _plain_character(character: str) -> str:
    if character in "’‘ʼ′´":
        return "'"
    if character == "−" or unicodedata.category(character) == "Pd":
        return "-"
    if character in "®™\N{SOFT HYPHEN}":
        return ""
    return "".join(map(_spelled_out, unicodedata.normalize("NFKD", character).casefold()))


def _spelled_out(character: str) -> str:
    if unicodedata.combining(character):
        return ""
    title = unicodedata.name(character, "")
    if title.startswith("GREEK SMALL LETTER"):
        return f" {title.split()[-1].lower().replace('lamda', 'lambda')} "
    return {"æ": "ae", "œ": "oe", "ø": "o"}.get(character, character)


def _arabic(token: str) -> Words:
    if token in _ROMAN:
        return (_ROMAN[token],)
    if token[:-1] in _ROMAN and token[-1] in "abcd":
        return (_ROMAN[token[:-1]], token[-1])
    return (normal_word(token),)


def _usual_order(words: Words) -> Words:
    """Turn "X of Y" into "Y X", and put a leading "type 2" last.

    Sorting the words would be simpler, but merges "absence of seizures" with "absence seizures" and
    "left-to-right" with "right-to-left".
    """
    subtype: Words = ()
    if len(words) > 2 and words[0] == "type" and _is_label(words[1]):
        # A letter may belong to the number ("type 1a") or to the name ("type 1 T cell").
        length = 3 if words[1].isdigit() and words[2] in ("a", "b", "c", "d") else 2
        subtype, words = words[:length], words[length:]
    if words.count("of") == 1 and "and" not in words and "or" not in words:
        at = words.index("of")
        if 0 < at < len(words) - 1:
            words = words[at + 1 :] + words[:at]
    return words + subtype


def _is_label(word: str) -> bool:
    return word.isdigit() or len(word) == 1
