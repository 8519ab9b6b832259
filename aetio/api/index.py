"""An index, and every question that it answers."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from aetio.api.arguments import PathLike, check_counts, pattern_set_of, processes, selection_of
from aetio.corpus import find_files
from aetio.deadline import no_deadline
from aetio.errors import AetioError
from aetio.etiologies import curation
from aetio.etiologies.completion import Completions
from aetio.etiologies.exports import FORMATS, Stamp, export_list
from aetio.etiologies.filters import Filters
from aetio.etiologies.findings import Query
from aetio.etiologies.ranking import rank
from aetio.etiologies.records import Answer, Chain, Effects
from aetio.etiologies.review import Review, saved_symptoms
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.batch import from_index
from aetio.extractor.mentions import Mention
from aetio.extractor.rules import default_rules
from aetio.index.indexer import Added, add_files, refresh
from aetio.index.manifest import MANIFEST, read_manifest
from aetio.index.snapshot import IndexInfo, Snapshot, open_snapshot
from aetio.journal import Journal
from aetio.patterns.query.documents import Paper, Parse, read_paper, read_parse
from aetio.patterns.query.hits import find_hits
from aetio.patterns.query.reading import SearchQuery, WordLists, read_query
from aetio.patterns.query.records import Match, Results, with_text
from aetio.patterns.query.results import search

if TYPE_CHECKING:
    # Bootstrapping and chains are imported late: networkx would add a quarter to every other query's start.
    from aetio.patterns.bootstrap.records import Seed, Slots, Suggestion
    from aetio.patterns.bootstrap.session import Bootstrap
    from aetio.patterns.bootstrap.survey import Memory, Survey

HOW_TO_FILL = (
    "Fill it with `aetio index add PATH`, where PATH is JSON Lines or PubMed XML, or a folder of them."
)
_PATTERN_SETS = "pattern set"


class Index:
    """A folder of parsed documents. Each call sees the latest commit, whichever process made it.

    `jobs` is a number of processes, or None for one a core. Threads may share an index.
    """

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
        self._view: _View | None = None
        self._refreshing = threading.Lock()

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
            self.folder, files, parser, default_rules(), processes(jobs), watch or (lambda _: None)
        )

    def info(self) -> IndexInfo:
        return self._latest().snapshot.info()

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
        curated: bool = True,
        only: str | None = None,
        seen: frozenset[str] | None = None,
    ) -> Answer:
        """With several symptoms, the causes that explain more of them come first.

        With `only`, just the entry with that key is quoted. `seen` stands in for a saved symptom's documents.
        """
        query = self._query(symptoms, patterns, filters, curated)
        if seen is None and len(query.asked) == 1:
            seen = query.curations.get(next(iter(query.asked)), curation.Curation()).seen
        check_counts(evidence=evidence)
        return rank(self._fresh().snapshot.segments, replace(query, seen=seen), evidence, only)

    def effects(
        self,
        cause: str,
        evidence: int = 3,
        patterns: PathLike | None = None,
        filters: Filters | None = None,
        curated: bool = True,
    ) -> Effects:
        query = replace(self._query([cause], patterns, filters, curated), for_effects=True)
        check_counts(evidence=evidence)
        answer = rank(self._fresh().snapshot.segments, query, evidence)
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
        from aetio.etiologies.chains import MOST_LINKS, find_chains

        if not 2 <= links <= MOST_LINKS:
            raise AetioError(f"A chain has from 2 to {MOST_LINKS} links, not {links}.")
        query = self._query([symptom], None, filters, curated=True)
        origin = None if cause is None else next(iter(symptom_keys([cause])))
        return find_chains(self._fresh().snapshot.segments, query, origin, links, limit)

    def export(self, answer: Answer | Effects, format: str, filters: Filters | None = None) -> bytes:
        """A list as csv, xlsx or ris. `filters` are those that it was asked with, for its stamp."""
        if format not in FORMATS:
            raise AetioError(f"A list cannot be exported as {format[:20]!r}. Use {', '.join(FORMATS)}.")
        noun, asked, listed = (
            ("causes", answer.symptoms, answer.causes)
            if isinstance(answer, Answer)
            else ("effects", answer.causes, answer.effects)
        )
        query = [f"{noun} of {', '.join(one.text for one in asked)}", str(filters or "")]
        info = self.info()
        corpus = f"{self.folder.name}, {info.documents:,} documents, version {info.version}"
        stamp = Stamp("; ".join(filter(None, query)), date.today().isoformat(), corpus)
        return export_list(listed, answer.set_aside, stamp, format)

    def extract(
        self,
        symptoms: Iterable[str] | None = None,
        patterns: PathLike | None = None,
        set_aside: bool = False,
        jobs: int | None = 1,
    ) -> Iterator[Mention]:
        """Mentions in the order of the text: all of them, or those of some symptoms."""
        selection = selection_of(symptoms, patterns, set_aside)
        return from_index(self._fresh().snapshot, selection, processes(jobs))

    def search(
        self,
        query: str,
        limit: int = 20,
        offset: int = 0,
        kind: str | None = None,
        lists: WordLists | None = None,
        filters: Filters | None = None,
        where: Mapping[str, str] | None = None,
    ) -> Results:
        """One page, with counts. `where` gives captures the keys of values that they must have."""
        check_counts(limit=limit, offset=offset)
        read, page = self._read(query, kind, lists), range(offset, offset + limit)
        return search(
            self._fresh().snapshot.segments, read, (filters or Filters()).documents, page, where or {}
        )

    def matches(
        self,
        query: str,
        kind: str | None = None,
        lists: WordLists | None = None,
        filters: Filters | None = None,
    ) -> Iterator[Match]:
        """All of them, in the order of the text."""
        pattern = self._read(query, kind, lists).pattern
        found = find_hits(self._fresh().snapshot.segments, pattern, (filters or Filters()).documents)
        return (match for hits in found for match in with_text(hits))

    def document(self, id: str) -> Paper:
        return read_paper(self._latest().snapshot.segments, id)

    def parse(self, id: str, place: int) -> Parse:
        """Of a document's sentence, counted from 0."""
        return read_parse(self._fresh().snapshot.segments, id, place)

    def complete(self, typed: str) -> list[str]:
        return self._fresh().completions.of(typed)

    def review(self, symptom: str) -> Review:
        return Review(symptom, Journal(self.work, curation.TOPIC), lambda: self._fresh().snapshot.segments)

    def saved_symptoms(self) -> list[str]:
        return saved_symptoms(Journal(self.work, curation.TOPIC))

    def suggest(
        self,
        seeds: Iterable["Seed"],
        wrong: Iterable["Seed"] = (),
        slots: "Slots | None" = None,
        limit: int | None = 20,
    ) -> list["Suggestion"]:
        """One round of suggestions, of which nothing is saved."""
        from aetio.patterns.bootstrap.state import State
        from aetio.patterns.bootstrap.suggestions import suggest

        return suggest(self._survey(), State.starting_from(seeds, wrong, slots), limit)

    def bootstrap(self, name: str) -> "Bootstrap":
        from aetio.patterns.bootstrap.session import Bootstrap

        return Bootstrap(
            name, Journal(self.work, _PATTERN_SETS), self._survey, lambda text: self._read(text).pattern
        )

    def pattern_sets(self) -> list[str]:
        return sorted({step.name for step in Journal(self.work, _PATTERN_SETS).steps()})

    def _query(
        self, names: Iterable[str], patterns: PathLike | None, filters: Filters | None, curated: bool
    ) -> Query:
        curations = curation.curations_of(Journal(self.work, curation.TOPIC).steps() if curated else ())
        return Query(symptom_keys(names), False, pattern_set_of(patterns), filters or Filters(), curations)

    def _read(self, query: str, kind: str | None = None, lists: WordLists | None = None) -> SearchQuery:
        return read_query(query, self._fresh().snapshot.manifest.parser, kind, lists)

    def _survey(self) -> "Survey":
        from aetio.patterns.bootstrap.survey import Survey

        view = self._fresh()
        return Survey(view.snapshot.segments, view.memory)

    def _latest(self) -> "_View":
        view = self._view
        if view is None or view.snapshot.manifest != read_manifest(self.folder):
            view = self._view = _View(open_snapshot(self.folder))
        return view

    def _fresh(self) -> "_View":
        with self._refreshing:
            view, rules = self._latest(), default_rules()
            if not view.snapshot.segments:
                raise AetioError(f"The index in {self.folder} is empty. {HOW_TO_FILL}")
            if all(entry.stamp == rules.stamp for entry in view.snapshot.manifest.segments):
                return view
            self._notify("Another version of aetio wrote this index. Updating its mentions, once.")
            # One process, because a caller who only asks a question need not guard against spawned ones.
            with no_deadline():
                refresh(self.folder, rules, jobs=1)
            return self._latest()


class _View:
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
