"""Any file that `aetio parse` takes, as CoNLL-U."""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from aetio.corpus import BadRecord, Document, display_name, read_records_or_text
from aetio.syntax.backends import load_parser
from aetio.syntax.conllu import ConlluSentence, format_conllu, read_conllu
from aetio.syntax.parser import Parser
from aetio.syntax.sentences import split_sentences

_SENTENCES_AT_ONCE = 5_000
_FIRST_CONLLU_ROW = re.compile(r"^1(?:\t[^\t\n]*){9}$", re.MULTILINE)


def parse_file(path: Path, parser_name: str, on_skip: Callable[[BadRecord], None]) -> Iterator[str]:
    """CoNLL-U, many sentences at a time."""
    parser = load_parser(parser_name)
    sentences = _sentences(path, parser, on_skip)
    while piece := list(islice(sentences, _SENTENCES_AT_ONCE)):
        trees = parser.parse_tokens([tokens for tokens, _ in piece]).trees()
        yield "".join(map(format_conllu, trees, (source for _, source in piece)))


def _sentences(
    path: Path, parser: Parser, on_skip: Callable[[BadRecord], None]
) -> Iterator[tuple[list[str], ConlluSentence]]:
    count = 0
    for item in read_records_or_text(path):
        if isinstance(item, BadRecord):
            on_skip(item)
        elif isinstance(item, str) and (".conllu" in path.suffixes or _FIRST_CONLLU_ROW.search(item)):
            # All of it is read first, so that a bad row leaves no half-written output.
            yield from ((source.tokens, source) for source in list(read_conllu(item, display_name(path))))
        elif isinstance(item, str | Document):
            texts = [item] if isinstance(item, str) else [item.title, item.abstract]
            opening = [] if isinstance(item, str) else [_comment("newdoc id", item.id)]
            for sentence in (sentence for text in texts for sentence in split_sentences(text)):
                count += 1
                comments = [*opening, _comment("sent_id", str(count)), _comment("text", sentence)]
                yield parser.tokenize(sentence), ConlluSentence(comments)
                opening = []


def _comment(name: str, value: str) -> str:
    return f"# {name} = {' '.join(value.split())}"
