"""Tell a query's kind from its marks, and read it as a pattern."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aetio.errors import AetioError, LimitError
from aetio.patterns.notation import LONGEST_TEXT, expand_lists, parse_pattern
from aetio.patterns.pattern import Node
from aetio.patterns.pattern_file import split_lists
from aetio.patterns.query.keywords import read_keywords, read_sequence
from aetio.patterns.word_notation import write_values
from aetio.syntax.backends import load_parser

KINDS = ("keywords", "sequence", "example", "pattern")
WordLists = Mapping[str, Iterable[str]]
_TYPOGRAPHY = str.maketrans("“”„\0", '""" ')


@dataclass(frozen=True)
class SearchQuery:
    kind: str
    pattern: Node


def read_query(
    text: str, parser: str, kind: str | None = None, lists: WordLists | None = None
) -> SearchQuery:
    """`parser` is the name of the index's, which reads an example as it read the sentences."""
    if len(text) > LONGEST_TEXT:
        raise LimitError("size", f"The query is over the size limit of {LONGEST_TEXT:,} characters.")
    if kind not in (None, *KINDS):
        raise AetioError(f"There is no kind of query {kind!r}. Use {', '.join(KINDS)}.")
    given = {name: write_values(words) for name, words in (lists or {}).items()}
    defined, text = split_lists(text.encode(errors="replace").decode().translate(_TYPOGRAPHY), given)
    # In an example, a list of one word must not pass for the example's own word.
    defined = {
        name: f"{words}|{words}" if re.fullmatch(r'[\w-]+|"[^"]*"', words) else words
        for name, words in defined.items()
    }
    # Typesetters space out "<>:".
    text = expand_lists(re.sub(r"<\s*+>\s*", "<>", text), defined)
    if not text:
        raise AetioError("The query is empty. Try: <>:sciatica is $caused by <>:endometriosis")
    quoted = re.fullmatch(r'"([^"]*(?:\.\.\.|…|\*|\[|:\S|\|)[^"]*)"', text)
    if quoted and kind in (None, "sequence"):
        kind, text = "sequence", quoted[1]
    kind = kind or _kind_of(text)
    if kind == "example":
        # Only an example needs networkx, which is slow to import.
        from aetio.patterns.query.example import read_example

        return SearchQuery(kind, read_example(text, load_parser(parser)))
    read = {"keywords": read_keywords, "sequence": read_sequence}.get(kind, parse_pattern)
    return SearchQuery(kind, read(text))


def _kind_of(text: str) -> str:
    marks = re.sub(r"\[[^\[\]]*\]", "[]", re.sub(r'"[^"]*"', "x", text))
    # "Age > 65" is no edge.
    if re.search(r"[<>](?!\s*[=\d.])|@[-\d*]", marks.replace("<>", "")):
        return "pattern"
    if re.search(r"\.\.\.|…", marks):
        return "sequence"
    has_plain_word = any(re.fullmatch(r"[\w'’,.-]+", word) for word in marks.split())
    if "$" in marks or (has_plain_word and len(re.findall(r"(?::|<>(?!\w*:))(?:\[\])?\w|\[\]\w", marks)) > 1):
        return "example"
    return "sequence" if re.search(r"(?<!\w)\*", marks) else "keywords"
