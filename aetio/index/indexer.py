"""Add files to an index on all cores, committing them in input order."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from aetio.corpus import BadRecord
from aetio.errors import AetioError
from aetio.index.chunks import Chunk, read_chunks
from aetio.index.draft import Draft, open_draft
from aetio.index.manifest import Entry
from aetio.index.merge_policy import next_merge
from aetio.index.tasks import Rules, build_segment, merge_segments
from aetio.index.workers import QUEUE_DEPTH, start_workers
from aetio.syntax.backends import BUILTIN


@dataclass(slots=True)
class Added:
    """`documents` counts those written, and `replaced` the earlier ones that were replaced or deleted."""

    files: int = 0
    documents: int = 0
    replaced: int = 0
    skipped: list[BadRecord] = field(default_factory=list)
    bytes_read: int = 0
    #: None if the input is a pipe.
    bytes_in_all: int | None = None


class PartlyAddedError(AetioError):
    """A file could not be read. `added` is what the files before it gave."""

    def __init__(self, error: AetioError, added: Added) -> None:
        earlier = "The file before it was" if added.files == 1 else f"The {added.files} files before it were"
        super().__init__(f"{error} " + (f"{earlier} added." if added.files else "Nothing was added."))
        self.added = added


def add_files(
    folder: Path,
    files: list[Path],
    parser: str | None,
    rules: Rules,
    jobs: int,
    watch: Callable[[Added], None],
) -> Added:
    errors: list[AetioError] = []
    chunks = read_chunks(files, errors.append)
    # Starting workers takes as long as a chunk, so a small input gets no more than it can use.
    first = list(islice(chunks, jobs))
    size = sum(path.stat().st_size for path in files) if all(path.is_file() for path in files) else None
    added = Added()
    if first:
        with open_draft(folder) as draft, start_workers(len(first)) as workers:
            _choose_parser(draft, parser)
            added = _Indexer(draft, workers, rules, watch).add(chain(first, chunks), QUEUE_DEPTH * jobs, size)
    if errors:
        raise PartlyAddedError(errors[0], added)
    return added


def refresh(folder: Path, rules: Rules, jobs: int) -> None:
    """Derive the graph and the mentions again wherever other rules made them."""
    with open_draft(folder) as draft:
        stale = sum(entry.stamp != rules.stamp for entry in draft.segments)
        with start_workers(max(min(jobs, stale), 1)) as workers:
            _Indexer(draft, workers, rules, lambda _: None).finish_merges()


def _choose_parser(draft: Draft, parser: str | None) -> None:
    if draft.segments and parser not in (None, draft.parser):
        raise AetioError(
            f"The index in {draft.folder} was parsed with {draft.parser}, so it cannot take {parser}. "
            "Leave out --parser, or start another index with --index."
        )
    draft.parser = parser or draft.parser or BUILTIN


class _Indexer:
    def __init__(self, draft: Draft, workers: Executor, rules: Rules, watch: Callable[[Added], None]) -> None:
        self._draft, self._workers, self._rules, self._watch = draft, workers, rules, watch
        self._merges: dict[Future[Entry], list[Entry]] = {}
        self._so_far, self._committed = Added(), Added()
        self._uncommitted_skips: list[BadRecord] = []
        self._is_file_open = False

    def add(self, chunks: Iterable[Chunk], in_flight: int, size: int | None) -> Added:
        self._so_far.bytes_in_all = size
        queue: deque[tuple[Chunk, Future[Entry] | None]] = deque()
        for chunk in chunks:
            queue.append((chunk, self._build(chunk)))
            while queue and (len(queue) >= in_flight or not queue[0][1] or queue[0][1].done()):
                self._take(*queue.popleft())
        while queue:
            self._take(*queue.popleft())
        if not self._is_file_open:
            self.finish_merges()
        return self._committed

    def finish_merges(self) -> None:
        while True:
            self._tend_merges()
            self._draft.commit()
            if not self._merges:
                return
            wait(self._merges, return_when=FIRST_COMPLETED)

    def _build(self, chunk: Chunk) -> Future[Entry] | None:
        if not (documents := chunk.documents):
            return None
        draft = self._draft
        return self._workers.submit(build_segment, draft.new_path(), documents, draft.parser, self._rules)

    def _take(self, chunk: Chunk, built: Future[Entry] | None) -> None:
        so_far = self._so_far
        so_far.replaced += self._draft.delete(list(chunk.records))
        if built:
            self._draft.append(built.result())
            so_far.documents += built.result().documents
        so_far.files += chunk.files
        so_far.bytes_read += chunk.input_bytes
        self._uncommitted_skips += chunk.skipped
        self._is_file_open = not chunk.files
        if chunk.files:
            self._draft.commit()
            so_far.skipped += self._uncommitted_skips
            self._committed, self._uncommitted_skips = replace(so_far), []
        self._tend_merges()
        self._watch(so_far)

    def _tend_merges(self) -> None:
        draft = self._draft
        for merge in [merge for merge in self._merges if merge.done()]:
            draft.replace(self._merges.pop(merge), merge.result())
        while sources := next_merge(draft.segments, draft.busy, self._rules.stamp):
            draft.busy |= {source.name for source in sources}
            self._merges[self._workers.submit(merge_segments, draft.new_path(), sources, self._rules)] = (
                sources
            )
