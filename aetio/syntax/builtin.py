"""The bundled tagger and parser, run by ONNX Runtime on one thread."""

import json
from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aetio.arrays import bounds_of, number, number_sorted
from aetio.syntax.decoding import decode_trees
from aetio.syntax.features import FEATURES_PER_WORD, word_features
from aetio.syntax.lemmas import lemmatize
from aetio.syntax.networks import batches, open_session
from aetio.syntax.parser import LONGEST_PIECE, Parser, noting_lengths
from aetio.syntax.trees import Forest, Form

MODEL = Path(__file__).with_name("model")
# ONNX Runtime scales each batch by its extremes before it rounds. Two constant units in every layer fix the
# extremes, so that a sentence's parse does not depend on the sentences beside it.
PINS = (1.0, -1.0)
_BATCH_TOKENS = 600
_REMEMBERED_FORMS = 1 << 18


class BuiltinParser(Parser):
    def __init__(self, folder: Path = MODEL) -> None:
        names = json.loads((folder / "names.json").read_text())
        self._tags: list[str] = names["tags"]
        self._labels: list[str] = names["labels"]
        self._row_of = {feature: row for row, feature in enumerate(names["features"])}
        with np.load(folder / "tables.npz") as tables:
            self._features = tables["features"] * tables["scales"]
            positions, reach = np.arange(LONGEST_PIECE), names["reach"]
            self._distance = tables["distance"][
                np.clip(positions - positions[:, None], -reach, reach) + reach
            ]
        self._encoder = open_session((folder / "encoder.onnx").read_bytes())
        self._labeller = open_session((folder / "labeller.onnx").read_bytes())
        self._feature_rows = lru_cache(_REMEMBERED_FORMS)(self._find_feature_rows)

    def _parse_pieces(self, pieces: Iterable[list[str]]) -> Forest:
        lengths: list[int] = []
        texts, text = number(chain.from_iterable(noting_lengths(pieces, lengths)))
        embeddings = self._embed(texts)
        bounds = bounds_of(lengths)
        tag, head, label = np.empty((3, len(text)), np.int64)
        for _, tokens in batches(bounds, _BATCH_TOKENS):
            inputs = {"state0": embeddings.take(text[tokens.T], axis=0)}
            arcs, tag[tokens], as_dependent, as_head = self._encoder.run(None, inputs)
            sentences, length = tokens.shape
            arcs += self._distance[:length, :length]
            heads = decode_trees(arcs)
            head[tokens] = heads + tokens[:, :1]
            pairs = {
                "as_dependent": as_dependent.reshape(tokens.size, -1),
                "as_head": as_head[np.arange(sentences)[:, None], heads].reshape(tokens.size, -1),
            }
            label[tokens.ravel()] = self._labeller.run(None, pairs)[0]
        tagged, form = number_sorted(text * len(self._tags) + tag)
        text_of, tag_of = (column.tolist() for column in np.divmod(tagged, len(self._tags)))
        forms = list(map(_form, map(texts.__getitem__, text_of), map(self._tags.__getitem__, tag_of)))
        return Forest(forms, self._labels, form, head, label, bounds)

    def _embed(self, texts: list[str]) -> NDArray[np.float32]:
        rows = np.frombuffer(b"".join(map(self._feature_rows, texts)), np.intc).reshape(-1, FEATURES_PER_WORD)
        total = self._features.take(rows[:, 0], axis=0)
        for column in rows.T[1:]:
            total += self._features.take(column, axis=0)
        return np.hstack([np.tanh(total), np.tile(np.array(PINS, np.float32), (len(texts), 1))])

    def _find_feature_rows(self, text: str) -> bytes:
        return array("i", [self._row_of.get(name, 0) for name in word_features(text.rstrip())]).tobytes()


@lru_cache(_REMEMBERED_FORMS)
def _form(text: str, tag: str) -> Form:
    return Form(text, lemmatize(text.rstrip(), tag), tag)
