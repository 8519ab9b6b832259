"""The dictionary form of a word, from its spelling and its Penn tag."""

import re
from functools import lru_cache
from pathlib import Path

from aetio.syntax.endings import Endings
from aetio.word_lists import read_rows

_DATA = Path(__file__).with_name("data")
_VERBS = {form: base for base, *forms in read_rows(_DATA / "verbs.tsv") for form in forms}
_PLURALS = Endings(dict(read_rows(_DATA / "plurals.tsv")))
_FUNCTION_WORDS = {"an": "a", "n't": "not", "n’t": "not"}
_DOUBLED = re.compile(r"(?:[^aeiou][aeiou]|qui)([bdgmnprtv])\1$|(?:trol|[bcdnpv]el|nal)l$")
_LOST_E = re.compile(
    r"""(?: [cuvz] | [^s]s | [^n]g | (?:cha|ra|le|hi|fri|plu)ng | [^aeiouwrly]l
      | [^aeo]at | (?:cre|ne|me|cle|se)at
      | (?:[^aeiou]|qu|gu)(?:[aiou][bdkm]|[aiu][lr]|[ai]n|[aiouy]p|ut|ot|af|ok) | [^aeiou]yp | [^aeo]ed
      | (?:pl|l|cr|p)et | (?:c|un|wr|nv|exped)it | (?:st|pl|sc|gn|^b)or | (?:h|rf)er | (?:cl|ph|tp|z)on
      | (?:^t|pr|mm)un | (?:ven|eath|^bath|[tpw]ast|^ach|^ow|^ey|^dy)
    )$""",
    re.VERBOSE,
)


def lemmatize(word: str, tag: str) -> str:
    word = word.lower()
    if tag.startswith("VB"):
        prefix, hyphen, verb = word.rpartition("-")
        return prefix + hyphen + (_VERBS.get(verb) or _regular_verb(verb, tag))
    return _singular(word) if tag in ("NNS", "NNPS") else _FUNCTION_WORDS.get(word, word)


# The extractor asks several questions about one word in a row.
@lru_cache(1 << 10)
def _singular(word: str) -> str:
    if (listed := _PLURALS.replace(word)) is not None:
        return listed
    return word[:-1] if word.endswith("s") and len(word) > 1 else word


def _regular_verb(word: str, tag: str) -> str:
    if len(word) < 4 or tag in ("VB", "VBP"):
        return word
    if word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if word.endswith("s"):
        return word[:-2] if word.endswith(("sses", "shes", "ches", "xes", "oes")) else word[:-1]
    if word.endswith("eed"):
        return word[:-1]
    stem = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if stem == word or len(stem) < 2:
        return word
    if _DOUBLED.search(stem):
        return stem[:-1]
    return stem + "e" if _LOST_E.search(stem) else stem
