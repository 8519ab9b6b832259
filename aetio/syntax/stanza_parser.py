"""Stanza's models, such as its biomedical `craft` and `genia` packages, as a back end."""

from collections.abc import Callable, Iterable

import stanza

from aetio.errors import AetioError
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.parser import Parser
from aetio.syntax.trees import Forest, Form, Tree


class StanzaParser(Parser):
    def __init__(self, pipeline: Callable[[list[list[str]]], stanza.Document]) -> None:
        self._pipeline = pipeline

    @classmethod
    def load(cls, package: str) -> "StanzaParser":
        try:
            pipeline = stanza.Pipeline(
                "en",
                package=package,
                processors="tokenize,pos,lemma,depparse",
                tokenize_pretokenized=True,
                download_method=None,
                logging_level="ERROR",
            )
        except (OSError, ValueError) as error:
            raise AetioError(
                f"Stanza cannot load the package {package!r}. Download it first: "
                f"in Python, stanza.download('en', package={package!r})"
            ) from error
        return cls(pipeline)

    def _parse_pieces(self, pieces: Iterable[list[str]]) -> Forest:
        if not (pieces := list(pieces)):
            return Forest.from_trees([])
        document = self._pipeline([[token.rstrip() for token in tokens] for tokens in pieces])
        return Forest.from_trees(
            Tree(
                [
                    Form(text, lemmatize(word.text, word.xpos), word.xpos)
                    for text, word in zip(tokens, sentence.words, strict=True)
                ],
                [(word.head or word.id) - 1 for word in sentence.words],
                [word.deprel for word in sentence.words],
            )
            for tokens, sentence in zip(pieces, document.sentences, strict=True)
        )
