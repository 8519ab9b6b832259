"""Split a sentence into tokens the way the CRAFT treebank does."""

import re

# Words whose period is part of the word. The sentence splitter reads this too.
ABBREVIATIONS = (
    "al|approx|ca|cf|Co|Corp|Dr|Drs|[Ff]igs?|Inc|Jr|Ltd|Mr|Mrs|Prof|resp|sp|spp|St|subsp|var|viz|vs|etc"
)
HYPHENS = frozenset("-‐‑–")
_BOUND_PREFIXES = "anti|auto|co|extra|hyper|hypo|inter|intra|mid|multi|non|peri|post|pre|pseudo|re|semi|sub"
_LETTERS = r"[\w\u0300-\u036f\u00ad]+"

_TOKEN = re.compile(
    rf"""
    [Cc]an(?=not\b)
    | [A-Za-z]++\s++                                    # most tokens, so it is tried early
    | [A-Za-z]++(?=[,;)/]|\.\s*+$)                      # most others; the rules below would find them too
    | (?:
        [,();:%/] | [-.](?![-.\d])
      | https?://[^\s()<>]*[\w/]
      | (?:[A-Za-z]\.){{2,4}}(?=[\s,;:)]++\S)           # e.g., i.v.
      | (?:[A-Z]|{ABBREVIATIONS})\.(?=[\s,;:)]++\S)     # S. aureus, but not a sentence's last period
      | (?i:{_BOUND_PREFIXES}|x(?=-ray))[-‐‑]{_LETTERS}
      | [A-Za-z]+(?=n['’]t\b) | n['’]t\b | (?<=\w)['’]s\b
      | (?:(?<![\w)])\.(?=\d)|°)?{_LETTERS}(?:(?<=\d)[.,·](?=\d){_LETTERS})*+(?:\+(?![\w/]))?
      | \+/-|--+|\.\.\.
      | \S
    )\s*+
    """,
    re.VERBOSE,
)


def split_tokens(sentence: str) -> list[str]:
    """Each token with the white space that follows it, so that joining them restores the text."""
    return _TOKEN.findall(sentence)
