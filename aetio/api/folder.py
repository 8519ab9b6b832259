"""An index's folder: its latest commit, its size and its health."""

import os
import threading
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from aetio.api.arguments import PathLike, unwatched
from aetio.deadline import no_deadline
from aetio.errors import AetioError
from aetio.etiologies.completion import Completions
from aetio.extractor.rules import default_rules
from aetio.index.indexer import refresh
from aetio.index.manifest import MANIFEST, read_manifest
from aetio.index.snapshot import IndexInfo, Snapshot, open_snapshot
from aetio.plurals import counted

if TYPE_CHECKING:
    from aetio.patterns.bootstrap.survey import Memory
    from aetio.verifier.vectors import VectorStore

HOW_TO_FILL = (
    "Fill it with `aetio index add PATH` or `aetio index fetch QUERY`, or give `aetio causes` --fetch."
)


class Folder:
    def __init__(self, folder: PathLike | None = None, notify: Callable[[str], None] | None = None) -> None:
        """`notify` is told when a query has to wait for slow work."""
        chosen = (
            folder or os.environ.get("AETIO_INDEX") or platformdirs.user_data_path("aetio", False) / "index"
        )
        self.folder = Path(chosen).expanduser().absolute()
        self._notify = notify or (lambda _: None)
        # Beside the folder, not in it: deleting an index to build it afresh must not delete anyone's work.
        beside = os.path.abspath(self.folder) + ".work.sqlite"  # noqa: PTH100 - it must not follow links
        #: The file that holds curation and bootstrapping.
        self.work = Path(os.environ.get("AETIO_WORK") or beside).expanduser().absolute()
        self._view: View | None = None
        self._refreshing = threading.Lock()

    def info(self) -> IndexInfo:
        return self._latest().snapshot.info()

    def check(self) -> None:
        """Raises an AetioError that names the first damaged file."""
        snapshot = open_snapshot(self.folder)
        if not (self.folder / MANIFEST).exists():
            raise AetioError(f"There is no index in {self.folder}. {HOW_TO_FILL}")
        snapshot.check()

    def embed(self, watch: Callable[[int, int], None] | None = None) -> int:
        """Make the vectors for searching by meaning. Says how many sentences it encoded."""
        return self._fresh().vectors.update(watch or unwatched)

    def _vectors(self, view: "View") -> "VectorStore":
        """Once an index is embedded, it catches up with additions by itself."""
        if not view.vectors.exists:
            raise AetioError(
                "Searching by meaning needs the index's vectors. Make them with `aetio index embed`."
            )
        if missing := view.vectors.missing:
            self._notify(f"Updating the vectors of {counted(missing, 'sentence')}, once.")
            with no_deadline():
                view.vectors.update(unwatched)
        return view.vectors

    def _latest(self) -> "View":
        view = self._view
        if view is None or view.snapshot.manifest != read_manifest(self.folder):
            view = self._view = View(open_snapshot(self.folder))
        return view

    def _filled(self) -> "View":
        view = self._latest()
        if not view.snapshot.segments:
            raise AetioError(f"The index in {self.folder} is empty. {HOW_TO_FILL}")
        return view

    def _fresh(self) -> "View":
        with self._refreshing:
            view, rules = self._filled(), default_rules()
            if all(entry.stamp == rules.stamp for entry in view.snapshot.manifest.segments):
                return view
            self._notify("Another version of aetio wrote this index. Updating its mentions, once.")
            # One process, because a caller who only asks a question need not guard against spawned ones.
            with no_deadline():
                refresh(self.folder, rules, jobs=1)
            return self._latest()


class View:
    """One commit, with what has been worked out from it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @cached_property
    def completions(self) -> Completions:
        return Completions(self.snapshot.segments)

    @cached_property
    def memory(self) -> "Memory":
        from aetio.patterns.bootstrap.survey import Memory

        return Memory()

    @cached_property
    def vectors(self) -> "VectorStore":
        from aetio.verifier.vectors import VectorStore

        return VectorStore(self.snapshot)
