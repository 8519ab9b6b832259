"""The Python interface. The command line calls nothing else."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import platformdirs

from aetio.corpus import find_files
from aetio.errors import AetioError
from aetio.etiologies.ranking import rank_causes
from aetio.etiologies.records import Answer
from aetio.etiologies.symptoms import read_symptoms, symptom_keys
from aetio.extractor.mentions import Mention, extract_mentions
from aetio.extractor.pattern_set import CausalPattern, read_pattern_set
from aetio.extractor.rules import default_rules
from aetio.index.indexer import Added, add_files, refresh
from aetio.index.manifest import MANIFEST, read_manifest
from aetio.index.segment import Segment
from aetio.index.snapshot import IndexInfo, Snapshot, open_snapshot
from aetio.index.workers import available_cores

PathLike = str | os.PathLike[str]


class Index:
    """A folder of parsed documents. Each call sees the latest commit, whichever process made it."""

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
        if jobs is not None and jobs < 1:
            raise AetioError(f"jobs must be at least 1, not {jobs}.")
        files = find_files(map(Path, paths), skipping=self.folder)
        return add_files(
            self.folder, files, parser, default_rules(), jobs or available_cores(), watch or (lambda _: None)
        )

    def info(self) -> IndexInfo:
        return self._latest().info()

    def check(self) -> None:
        """Raises an AetioError that names the first damaged file."""
        if not (self.folder / MANIFEST).exists() and not read_manifest(self.folder).segments:
            raise AetioError(f"There is no index in {self.folder}. {HOW_TO_FILL}")
        open_snapshot(self.folder).check()

    def causes(self, *symptoms: str, evidence: int = 3, patterns: PathLike | None = None) -> Answer:
        """With several symptoms, the causes that explain more of them come first."""
        if evidence < 0:
            raise AetioError(f"evidence must be at least 0, not {evidence}.")
        asked, pattern_set = read_symptoms(symptoms), _pattern_set(patterns)
        return rank_causes(self._segments(), asked, pattern_set, evidence)

    def extract(
        self, symptoms: Iterable[str] | None = None, patterns: PathLike | None = None, set_aside: bool = False
    ) -> Iterator[Mention]:
        """Mentions in the order of the text: all of them, or those of some symptoms."""
        names = [symptoms] if isinstance(symptoms, str) else symptoms
        keys = None if names is None else frozenset(symptom_keys(names))
        pattern_set, segments = _pattern_set(patterns), self._segments()
        return (
            mention
            for segment in segments
            for mention in extract_mentions(segment, keys, pattern_set, set_aside)
        )

    def _latest(self) -> Snapshot:
        if self._snapshot is None or self._snapshot.manifest != read_manifest(self.folder):
            self._snapshot = open_snapshot(self.folder)
        return self._snapshot

    def _segments(self) -> list[Segment]:
        snapshot, rules = self._latest(), default_rules()
        if not snapshot.segments:
            raise AetioError(f"The index in {self.folder} is empty. {HOW_TO_FILL}")
        if any(entry.stamp != rules.stamp for entry in snapshot.manifest.segments):
            self._notify("Another version of aetio wrote this index. Updating its mentions, once.")
            # One process, because a caller who only asks a question need not guard against spawned ones.
            refresh(self.folder, rules, jobs=1)
            snapshot = self._latest()
        return snapshot.segments


HOW_TO_FILL = (
    "Fill it with `aetio index add PATH`, where PATH is JSON Lines or PubMed XML, or a folder of them."
)


def _pattern_set(path: PathLike | None) -> list[CausalPattern] | None:
    return None if path is None else read_pattern_set(Path(path))
