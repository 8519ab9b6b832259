"""Any spaCy pipeline with a dependency parser, as a back end."""

from collections.abc import Iterable

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from aetio.errors import AetioError
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.parser import Parser
from aetio.syntax.trees import Forest, Form, Tree


class SpacyParser(Parser):
    def __init__(self, pipeline: Language) -> None:
        if not any("token.dep" in pipeline.get_pipe_meta(name).assigns for name in pipeline.pipe_names):
            raise AetioError("This spaCy pipeline has no dependency parser. Choose one that has.")
        self._pipeline = pipeline

    @classmethod
    def load(cls, name: str) -> "SpacyParser":
        try:
            return cls(spacy.load(name, exclude=["ner", "lemmatizer"]))
        except OSError as error:
            raise AetioError(
                f"spaCy cannot load {name!r}. Give an installed pipeline's name or its folder."
            ) from error

    def tokenize(self, sentence: str) -> list[str]:
        with self._pipeline.memory_zone():
            starts = [token.idx for token in self._pipeline.make_doc(sentence) if not token.is_space]
        return [sentence[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]

    def _parse_pieces(self, pieces: Iterable[list[str]]) -> Forest:
        pieces = list(pieces)
        # Outside a zone, spaCy keeps every string that it has seen.
        with self._pipeline.memory_zone():
            parsed = self._pipeline.pipe(map(self._as_doc, pieces), batch_size=128)
            return Forest.from_trees(map(_as_tree, pieces, parsed))

    def _as_doc(self, tokens: list[str]) -> Doc:
        return Doc(
            self._pipeline.vocab,
            words=[token.rstrip() for token in tokens],
            spaces=[token[-1].isspace() for token in tokens],
            sent_starts=[position == 0 for position in range(len(tokens))],
        )


def _as_tree(texts: list[str], doc: Doc) -> Tree:
    # Patterns are written for our lemmas, whichever parser made the tree.
    forms = [
        Form(text, lemmatize(token.text, token.tag_), token.tag_ or "XX")
        for text, token in zip(texts, doc, strict=True)
    ]
    return Tree(forms, [token.head.i for token in doc], [token.dep_.lower() for token in doc])
