"""Names for a search box: the conditions that the index gives causes for."""

from collections import Counter
from collections.abc import Sequence

from aetio.etiologies.filing import kind_of
from aetio.index.segment import Segment
from aetio.normalizer import CONDITIONS, default_vocabulary

_SHOWN = 8


class Completions:
    def __init__(self, segments: Sequence[Segment]) -> None:
        counts: Counter[str] = Counter()
        for segment in segments:
            counts.update(segment.mentions.effect_concepts())
        #: The commonest first. With a space before each name, " jau" finds the start of any word.
        self._concepts = [
            [(f" {name.lower()}", name) for name in default_vocabulary().synonyms(id)]
            for id in sorted(counts, key=lambda id: (-counts[id], id))
            if kind_of(id) in CONDITIONS
        ]
        self._texts = ["\n".join(lower for lower, _ in names) for names in self._concepts]

    def of(self, typed: str) -> list[str]:
        """Usual names that start with the text, then synonyms that do, then names with a word that does."""
        start = f" {' '.join(typed.lower().split())}"
        found = [
            min(
                (2 * (not lower.startswith(start)) + (place > 0), len(name), name)
                for place, (lower, name) in enumerate(names)
                if start in lower
            )
            for names, text in zip(self._concepts, self._texts, strict=True)
            if start in text
        ]
        return [name for *_, name in sorted(found, key=lambda entry: entry[0])[:_SHOWN]]
