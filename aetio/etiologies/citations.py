"""Quote and cite sentences."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aetio.etiologies.findings import Finding
from aetio.etiologies.records import Evidence
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment


class Source(NamedTuple):
    segment: Segment
    sentence: int
    mention: StoredMention | None = None


def source_of(finding: Finding) -> Source:
    return Source(finding.segment, finding.mention.sentence, finding.mention)


def cite(sources: Sequence[Source]) -> list[Evidence]:
    """In the same order. Each segment is read once for all its sentences."""
    places = defaultdict(list)
    for place, source in enumerate(sources):
        places[source.segment].append(place)
    cited: dict[int, Evidence] = {}
    for segment, chosen in places.items():
        numbers = np.array([sources[place].sentence for place in chosen])
        rows = segment.document_of(numbers)
        texts = zip(
            chosen, segment.texts(numbers), segment.titles(rows), segment.documents.take(rows), strict=True
        )
        for place, sentence, title, document in texts:
            claim = _claim(sentence, sources[place].mention)
            cited[place] = Evidence(document.id, sentence, title, document.year or None, document.url, *claim)
    return [cited[place] for place in range(len(sources))]


def _claim(sentence: str, mention: StoredMention | None) -> tuple[str | None, str | None, str, str | None]:
    if not mention:
        return None, None, "associated", None
    cause, effect = (
        sentence[mention.cause_start : mention.cause_end],
        sentence[mention.effect_start : mention.effect_end],
    )
    return cause, effect, mention.relation, mention.assertion
