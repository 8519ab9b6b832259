"""Changing an index: adding from files and from PubMed, removing, compacting and rebuilding."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from aetio.api.arguments import PathLike, check_counts, processes, unwatched
from aetio.api.folder import Folder
from aetio.arrays import Flags
from aetio.corpus import find_files
from aetio.errors import AetioError
from aetio.etiologies.symptoms import symptom_keys
from aetio.extractor.rules import default_rules
from aetio.index import upkeep
from aetio.index.indexer import Added, Watch, add_files, add_inputs
from aetio.index.segment import Segment
from aetio.index.workers import Jobs
from aetio.normalizer.wordings import tidy_name
from aetio.pubmed import USUAL_FETCH_LIMIT
from aetio.syntax.backends import load_parser

if TYPE_CHECKING:
    # Imported late, since most commands reach no network.
    from aetio.pubmed.fetching import Add, Fetched
    from aetio.pubmed.syncing import Synced


class Filling(Folder):
    def add(
        self,
        *paths: PathLike,
        jobs: Jobs | None = None,
        parser: str | None = None,
        watch: Watch | None = None,
    ) -> Added:
        """Add files, and the files in folders. A document replaces an earlier one with its id."""
        files = find_files(map(Path, paths), skipping=self.folder)
        return add_files(self.folder, files, parser, default_rules(), processes(jobs), watch or unwatched)

    def fetch(
        self, query: str, limit: int = USUAL_FETCH_LIMIT, jobs: Jobs | None = None, watch: Watch | None = None
    ) -> "Fetched":
        """Add what a PubMed query finds: the newest `limit` papers, or with 0 all."""
        from aetio.pubmed.fetching import fetch_query

        check_counts(limit=limit)
        return fetch_query(self._latest().snapshot, tidy_name(query), limit or None, self._adder(jobs, watch))

    def fetch_symptom(
        self,
        symptom: str,
        limit: int = USUAL_FETCH_LIMIT,
        jobs: Jobs | None = None,
        watch: Watch | None = None,
    ) -> "Fetched":
        """As `fetch`, for the abstracts that name it or a synonym."""
        from aetio.pubmed.fetching import symptom_query

        ((key, name),) = symptom_keys([symptom]).items()
        return self.fetch(symptom_query(name, key), limit, jobs, watch)

    def fetch_pmids(
        self, pmids: Iterable[int], jobs: Jobs | None = None, watch: Watch | None = None
    ) -> "Fetched":
        from aetio.pubmed.fetching import fetch_pmids

        return fetch_pmids(self._latest().snapshot, pmids, self._adder(jobs, watch))

    def sync(
        self,
        source: PathLike | None = None,
        limit: int = 0,
        jobs: Jobs | None = None,
        watch: Watch | None = None,
    ) -> "Synced":
        """Apply the baseline and the updates that the index lacks: `limit` files, or with 0 all."""
        from aetio.pubmed.mirror import NLM
        from aetio.pubmed.syncing import sync

        check_counts(limit=limit)
        return sync(self.folder, os.fspath(source or NLM), limit or None, self._adder(jobs, watch))

    def remove(self, *ids: str) -> int:
        """By id or by PMID, and all or none. Says how many documents there were."""
        segments = self._filled().snapshot.segments
        held = {id for one in segments for id in one.documents.ids.take(np.flatnonzero(one.with_ids(ids)))}
        pmids = {
            id: int(digits)
            for id in ids
            if (digits := id.removeprefix("pmid:")).isdecimal() and len(digits) < 11
        }
        # A bare number is the user's own id, if any document has it.
        pmids = {id: pmid for id, pmid in pmids.items() if pmid and not (id in held and id.isdecimal())}

        def chosen(segment: Segment) -> Flags:
            return segment.with_ids(ids) | (
                np.isin(segment.documents.pmid, list(pmids.values())) & ~segment.is_deleted
            )

        found = {pmid for one in segments for pmid in one.documents.pmid[chosen(one)].tolist()}
        if unknown := [id for id in ids if id not in held and pmids.get(id, -1) not in found]:
            raise AetioError(
                f"The index has no document {unknown[0][:80]!r}, so nothing was removed. Check the id."
            )
        return upkeep.remove(self.folder, chosen)

    def compact(self, jobs: Jobs | None = None, watch: upkeep.Watch | None = None) -> None:
        """Merge the segments, and free the space of deleted documents."""
        self._filled()
        upkeep.compact(self.folder, default_rules(), processes(jobs), watch or unwatched)

    def rebuild(
        self, parser: str | None = None, jobs: Jobs | None = None, watch: upkeep.Watch | None = None
    ) -> None:
        """Parse the stored text again, with the index's parser or another."""
        current = self._filled().snapshot.manifest.parser
        # A wrong name must fail before anything is changed.
        load_parser(parser or current)
        upkeep.rebuild(self.folder, parser, default_rules(), processes(jobs), watch or unwatched)

    def _adder(self, jobs: Jobs | None, watch: Watch | None) -> "Add":
        workers = processes(jobs)
        return lambda inputs, added: add_inputs(
            self.folder, inputs, added, None, default_rules(), workers, watch or unwatched
        )
