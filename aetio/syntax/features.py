"""What the bundled model knows about a word before it sees the sentence."""

import re

_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("123456789", "0"),
        **dict.fromkeys("‐‑–−", "-"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("‘’", "'"),
        "\u00ad": None,
    }
)
_SHAPES = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ123456789", "x" * 26 + "X" * 26 + "0" * 9
)
_BEYOND_TWO_ALIKE = re.compile(r"(.)\1*(?=\1\1)")

FEATURES_PER_WORD = 7


def plain_word(word: str) -> str:
    return "±" if word == "+/-" else word.lower().translate(_PLAIN_MARKS)


def word_features(word: str) -> tuple[str, ...]:
    """The names of the embedding rows whose sum stands for the word. The whole word comes first."""
    plain = plain_word(word)
    shape = _BEYOND_TWO_ALIKE.sub("", word[:30].translate(_SHAPES))[:7]
    return (
        "w" + plain,
        "s" + shape,
        "p" + plain[:3],
        "1" + plain[-1:],
        "2" + plain[-2:],
        "3" + plain[-3:],
        "4" + plain[-4:],
    )
