"""Every mention in an index or in files, in the order of the text, on several cores."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from aetio.arrays import Ints
from aetio.collector import collector_paused
from aetio.corpus import BadRecord, Document
from aetio.corpus.pubtator import Annotated, read_pubtator
from aetio.errors import AetioError
from aetio.extractor.finder import find_mentions
from aetio.extractor.given_entities import entity_batch
from aetio.extractor.mentions import Mention, stored_mentions, with_text
from aetio.extractor.narrowing import could_name
from aetio.extractor.pattern_set import DEFAULT_SET, PatternSet, load_pattern_set
from aetio.extractor.rules import default_rules
from aetio.index.chunks import file_input, read_chunks
from aetio.index.manifest import Entry
from aetio.index.mentions import StoredMention, lookup_keys
from aetio.index.segment import Segment
from aetio.index.segment_writer import Batch, write_segment
from aetio.index.snapshot import Snapshot
from aetio.index.tasks import parse_documents
from aetio.index.workers import Jobs, map_in_order
from aetio.syntax.backends import load_parser

_TASK_TOKENS = 1 << 20
_TASK_DOCUMENTS = 500


@dataclass(frozen=True)
class Selection:
    """Which mentions are wanted. A bundled pattern set goes by name, so that no worker is sent it."""

    keys: frozenset[str] | None = None
    patterns: str | PatternSet = DEFAULT_SET
    with_set_aside: bool = True

    def in_index(self, segment: Segment) -> Iterator[StoredMention]:
        if self.patterns == DEFAULT_SET:
            return self._counted(stored_mentions(segment, self.keys))
        return self.found_in(segment)

    def found_in(
        self, segment: Segment, documents: range | None = None, terms_only: bool = False
    ) -> Iterator[StoredMention]:
        pattern_set = load_pattern_set(self.patterns) if isinstance(self.patterns, str) else self.patterns
        # The ids of given entities are not the vocabulary's.
        if self.keys is not None and not terms_only:
            segment = segment.only(could_name(segment, self.keys, documents))
        found = self._counted(find_mentions(segment, pattern_set, documents, terms_only))
        return (
            mention
            for mention in found
            if self.keys is None or not self.keys.isdisjoint(lookup_keys(mention))
        )

    def _counted(self, mentions: Iterator[StoredMention]) -> Iterator[StoredMention]:
        return (mention for mention in mentions if self.with_set_aside or not mention.reason)


def from_index(snapshot: Snapshot, selection: Selection, jobs: Jobs) -> Iterator[Mention]:
    if selection.patterns == DEFAULT_SET or jobs == 1:
        return chain.from_iterable(
            with_text(segment, selection.in_index(segment)) for segment in snapshot.segments
        )
    stored = zip(snapshot.manifest.segments, snapshot.segments, strict=True)
    tasks = [(entry, run) for entry, segment in stored for run in segment.document_ranges(_TASK_TOKENS)]
    # Starting workers takes longer than a small index does.
    if isinstance(jobs, int):
        jobs = min(jobs, 1 + sum(entry.tokens for entry in snapshot.manifest.segments) // _TASK_TOKENS)
    task = partial(_in_run, snapshot.folder, snapshot.retracted, selection)
    return chain.from_iterable(map_in_order(task, tasks, jobs, snapshot.folder))


def from_files(
    files: list[Path], selection: Selection, parser: str, jobs: Jobs, on_skip: Callable[[BadRecord], None]
) -> Iterator[Mention]:
    errors: list[AetioError] = []

    def tasks() -> Iterator[list[Document]]:
        for chunk in read_chunks(map(file_input, files), errors.append):
            for record in chunk.skipped:
                on_skip(record)
            yield from filter(None, [chunk.documents])

    yield from chain.from_iterable(map_in_order(partial(_in_documents, selection, parser), tasks(), jobs))
    if errors:
        raise errors[0]


def from_entities(path: Path, selection: Selection, parser: str, jobs: Jobs) -> Iterator[Mention]:
    documents = read_pubtator(path)
    tasks: Iterable[list[Annotated]] = iter(lambda: list(islice(documents, _TASK_DOCUMENTS)), [])
    return chain.from_iterable(map_in_order(partial(_in_annotated, selection, parser), tasks, jobs))


@collector_paused()
def _in_run(folder: Path, retracted: Ints, selection: Selection, task: tuple[Entry, range]) -> list[Mention]:
    segment = task[0].open(folder)
    segment.documents.retract(retracted)
    return list(with_text(segment, selection.found_in(segment, task[1])))


@collector_paused()
def _in_documents(selection: Selection, parser: str, documents: list[Document]) -> list[Mention]:
    return _in_batch(selection, parse_documents(documents, parser, default_rules()), terms_only=False)


@collector_paused()
def _in_annotated(selection: Selection, parser: str, documents: list[Annotated]) -> list[Mention]:
    return _in_batch(selection, entity_batch(documents, load_parser(parser)), terms_only=True)


def _in_batch(selection: Selection, batch: Batch, terms_only: bool) -> list[Mention]:
    # Windows cannot delete the file while it is mapped.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        segment = write_segment(Path(folder) / "segment", [batch], lambda _: [])
        return list(with_text(segment, selection.found_in(segment, terms_only=terms_only)))
