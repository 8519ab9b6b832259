"""The Python interface, which the commands call too."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import platformdirs

from aetio.corpus import BadRecord, find_files
from aetio.errors import AetioError
from aetio.etiologies.filters import Filters
from aetio.etiologies.findings import Query
from aetio.etiologies.ranking import rank
from aetio.etiologies.records import Answer, Chain, Effects
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.batch import Selection, from_entities, from_files, from_index
from aetio.extractor.mentions import Mention
from aetio.extractor.pattern_set import BUNDLED_SETS, DEFAULT_SET, PatternSet, load_pattern_set
from aetio.extractor.rules import default_rules
from aetio.index.indexer import Added, add_files, refresh
from aetio.index.manifest import MANIFEST, read_manifest
from aetio.index.snapshot import IndexInfo, Snapshot, open_snapshot
from aetio.index.workers import available_cores
from aetio.syntax.backends import BUILTIN

PathLike = str | os.PathLike[str]
HOW_TO_FILL = (
    "Fill it with `aetio index add PATH`, where PATH is JSON Lines or PubMed XML, or a folder of them."
)


class Index:
    """A folder of parsed documents. Each call sees the latest commit, whichever process made it.

    `jobs` is a number of processes, or None for one a core.
    """

    def __init__(self, folder: PathLike | None = None, notify: Callable[[str], None] | None = None) -> None:
        """`notify` is told when a query has to wait for slow work."""
        chosen = (
            folder or os.environ.get("AETIO_INDEX") or platformdirs.user_data_path("aetio", False) / "index"
        )
        self.folder = Path(chosen).expanduser().absolute()
        self._notify = notify or (lambda _: None)
        self._snapshot: Snapshot | None = None

    def add(
        self,
        *paths: PathLike,
        jobs: int | None = None,
        parser: str | None = None,
        watch: Callable[[Added], None] | None = None,
    ) -> Added:
        """Add files, and the files in folders. A document replaces an earlier one with its id."""
        files = find_files(map(Path, paths), skipping=self.folder)
        return add_files(
            self.folder, files, parser, default_rules(), _processes(jobs), watch or (lambda _: None)
        )

    def info(self) -> IndexInfo:
        return self._latest().info()

    def check(self) -> None:
        """Raises an AetioError that names the first damaged file."""
        snapshot = open_snapshot(self.folder)
        if not (self.folder / MANIFEST).exists():
            raise AetioError(f"There is no index in {self.folder}. {HOW_TO_FILL}")
        snapshot.check()

    def causes(
        self,
        *symptoms: str,
        evidence: int = 3,
        patterns: PathLike | None = None,
        filters: Filters | None = None,
    ) -> Answer:
        """With several symptoms, the causes that explain more of them come first."""
        return self._rank(
            Query(symptom_keys(symptoms), False, _patterns(patterns), filters or Filters()), evidence
        )

    def effects(
        self, cause: str, evidence: int = 3, patterns: PathLike | None = None, filters: Filters | None = None
    ) -> Effects:
        answer = self._rank(
            Query(symptom_keys([cause]), True, _patterns(patterns), filters or Filters()), evidence
        )
        return Effects(answer.symptoms, answer.causes, answer.set_aside)

    def chains(
        self,
        symptom: str,
        cause: str | None = None,
        links: int = 3,
        limit: int = 10,
        filters: Filters | None = None,
    ) -> list[Chain]:
        """The best chains of 2 to `links` links that end in the symptom, from the cause or from any."""
        # Importing networkx would add a quarter to every other query's start.
        from aetio.etiologies.chains import MOST_LINKS, find_chains

        if not 2 <= links <= MOST_LINKS:
            raise AetioError(f"A chain has from 2 to {MOST_LINKS} links, not {links}.")
        query = Query(symptom_keys([symptom]), filters=filters or Filters())
        origin = None if cause is None else next(iter(symptom_keys([cause])))
        return find_chains(self._fresh().segments, query, origin, links, limit)

    def extract(
        self,
        symptoms: Iterable[str] | None = None,
        patterns: PathLike | None = None,
        set_aside: bool = False,
        jobs: int | None = 1,
    ) -> Iterator[Mention]:
        """Mentions in the order of the text: all of them, or those of some symptoms."""
        selection = _selection(symptoms, patterns, set_aside)
        return from_index(self._fresh(), selection, _processes(jobs))

    def _rank(self, query: Query, evidence: int) -> Answer:
        if evidence < 0:
            raise AetioError(f"evidence must be at least 0, not {evidence}.")
        return rank(self._fresh().segments, query, evidence)

    def _latest(self) -> Snapshot:
        if self._snapshot is None or self._snapshot.manifest != read_manifest(self.folder):
            self._snapshot = open_snapshot(self.folder)
        return self._snapshot

    def _fresh(self) -> Snapshot:
        snapshot, rules = self._latest(), default_rules()
        if not snapshot.segments:
            raise AetioError(f"The index in {self.folder} is empty. {HOW_TO_FILL}")
        if any(entry.stamp != rules.stamp for entry in snapshot.manifest.segments):
            self._notify("Another version of aetio wrote this index. Updating its mentions, once.")
            # One process, because a caller who only asks a question need not guard against spawned ones.
            refresh(self.folder, rules, jobs=1)
        return self._latest()


def extract_files(
    paths: PathLike | Iterable[PathLike],
    symptoms: Iterable[str] | None = None,
    patterns: PathLike | None = None,
    set_aside: bool = False,
    jobs: int | None = 1,
    on_skip: Callable[[BadRecord], None] | None = None,
) -> Iterator[Mention]:
    """As `Index.extract`, straight from corpus files. Without `on_skip`, a bad record is an error."""
    files = find_files(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    return from_files(
        files, _selection(symptoms, patterns, set_aside), BUILTIN, _processes(jobs), on_skip or _refuse
    )


def extract_entities(
    pubtator: PathLike,
    symptoms: Iterable[str] | None = None,
    patterns: PathLike | None = None,
    set_aside: bool = False,
    jobs: int | None = 1,
) -> Iterator[Mention]:
    """As `Index.extract`, with the text, the spans and the ids of a PubTator file."""
    return from_entities(Path(pubtator), _selection(symptoms, patterns, set_aside), BUILTIN, _processes(jobs))


def _refuse(record: BadRecord) -> None:
    raise AetioError(f"{record}. Correct it, or give on_skip to go on without it.")


def _selection(symptoms: Iterable[str] | None, patterns: PathLike | None, set_aside: bool) -> Selection:
    names = [symptoms] if isinstance(symptoms, str) else symptoms
    return Selection(
        None if names is None else frozenset(symptom_keys(names)), _patterns(patterns), set_aside
    )


def _patterns(name: PathLike | None) -> str | PatternSet:
    text = DEFAULT_SET if name is None else os.fspath(name)
    return text if text in BUNDLED_SETS else load_pattern_set(text)


def _processes(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise AetioError(f"jobs must be at least 1, not {jobs}.")
    return jobs or available_cores()
