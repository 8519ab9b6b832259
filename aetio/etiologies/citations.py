"""Quote and cite the sentences behind findings."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from aetio.etiologies.records import Evidence
from aetio.index.documents import StoredDocument
from aetio.index.mentions import StoredMention
from aetio.index.segment import Segment


class Finding(NamedTuple):
    """A mention, and where it is. `row` is its document's number in the segment."""

    mention: StoredMention
    segment: Segment
    row: int
    document: StoredDocument


def cite(findings: list[Finding]) -> list[Evidence]:
    """In the same order. Each segment is read once for all its sentences."""
    places = defaultdict(list)
    for place, finding in enumerate(findings):
        places[finding.segment].append(place)
    cited: dict[int, Evidence] = {}
    for segment, chosen in places.items():
        sentences = segment.texts(np.array([findings[place].mention.sentence for place in chosen]))
        titles = segment.titles(np.array([findings[place].row for place in chosen]))
        for place, sentence, title in zip(chosen, sentences, titles, strict=True):
            mention, _, _, document = findings[place]
            url = f"https://pubmed.ncbi.nlm.nih.gov/{document.pmid}/" if document.pmid else None
            year = document.year or None
            cited[place] = Evidence(
                document.id, sentence, title, year, url, mention.relation, mention.assertion
            )
    return [cited[place] for place in range(len(findings))]
