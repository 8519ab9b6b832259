"""Likeness of meaning, from a sentence-transformers model."""

from collections.abc import Sequence
from typing import Any

from aetio.errors import AetioError

# The ranker's weight for meaning is fitted to this model's cosines.
MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class DenseReranker:
    def __init__(self) -> None:
        try:
            from sentence_transformers import SentenceTransformer
        except ImportError:
            raise AetioError("The re-ranker needs an extra: pip install 'aetio[models]'") from None
        try:
            self._model = SentenceTransformer(MODEL)
        except OSError as error:
            raise AetioError(f"The model {MODEL} could not be downloaded. Check the connection.") from error
        self._vectors: dict[str, Any] = {}

    def __call__(self, name: str, terms: Sequence[str]) -> list[float]:
        if new := [text for text in dict.fromkeys([name, *terms]) if text not in self._vectors]:
            vectors = self._model.encode(new, normalize_embeddings=True, show_progress_bar=False)
            self._vectors.update(zip(new, vectors, strict=True))
        return [float(self._vectors[name] @ self._vectors[term]) for term in terms]
