"""Lists of causes and effects, from the patterns and from models."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from aetio.api.arguments import PathLike, check_counts, pattern_set_of, unwatched
from aetio.api.folder import Folder, View
from aetio.errors import AetioError
from aetio.etiologies import curation
from aetio.etiologies.exports import FORMATS, Stamp, export_list
from aetio.etiologies.filters import Filters
from aetio.etiologies.findings import Query
from aetio.etiologies.methods import USUAL_METHOD, by_method, check_method
from aetio.etiologies.proposals import Consultation
from aetio.etiologies.ranking import rank
from aetio.etiologies.records import Answer, Chain, Effects
from aetio.etiologies.review import Review, saved_symptoms
from aetio.etiologies.symptoms import symptom_keys
from aetio.journal import Journal
from aetio.verifier.models import Models

if TYPE_CHECKING:
    # The verifier and the chains are imported late, so that a plain list starts sooner.
    from aetio.ehr.causes import Cause
    from aetio.ehr.tasks import Task
    from aetio.etiologies.consulting import Watch
    from aetio.llm.chat import Chats
    from aetio.verifier.pipeline import Pipeline


class Lists(Folder):
    def causes(
        self,
        *symptoms: str,
        evidence: int = 3,
        patterns: PathLike | None = None,
        filters: Filters | None = None,
        curated: bool = True,
        models: str | Models | Consultation | None = None,
        method: str = USUAL_METHOD,
        only: str | None = None,
        seen: frozenset[str] | None = None,
        watch: "Watch | None" = None,
    ) -> Answer:
        """With several symptoms, the causes that explain more of them come first.

        With `only`, just the entry with that key is quoted. `seen` stands in for a saved symptom's documents.
        """
        query = self._query(symptoms, patterns, filters, curated)
        if seen is None and len(query.asked) == 1:
            seen = query.curations.get(next(iter(query.asked)), curation.Curation()).seen
        check_counts(evidence=evidence)
        check_method(method, models is not None)
        if isinstance(models, str | Models):
            models = as_models(models)
            if method == "patterns":
                models = replace(models, names=(), vet=models.vetter)
            models = self._consult(query, models, watch)
        segments = models.segments if models else self._fresh().snapshot.segments
        return by_method(rank(segments, replace(query, seen=seen), evidence, only, models), method)

    def consult(
        self,
        *symptoms: str,
        models: str | Models,
        filters: Filters | None = None,
        watch: "Watch | None" = None,
    ) -> Consultation:
        """Ask once, and give the result to `causes` and `review` any number of times."""
        return self._consult(self._query(symptoms, None, filters, curated=True), as_models(models), watch)

    def verify(
        self,
        symptom: str,
        causes: Iterable[str],
        evidence: int = 3,
        filters: Filters | None = None,
        models: str | Models | None = None,
        watch: "Watch | None" = None,
    ) -> Answer:
        """An entry for each cause, in order. Without a model, the built-in vetter decides alone."""
        from aetio.etiologies.consulting import verify

        check_counts(evidence=evidence)
        query = self._query([symptom], None, filters, curated=False)
        pipeline = self._pipeline(self._fresh(), query, as_models(models or ()))
        names = [causes] if isinstance(causes, str) else list(causes)
        return verify(query, names, pipeline, evidence, watch or unwatched)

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

    def task_causes(
        self, task: "PathLike | Task", filters: Filters | None = None, models: str | Models | None = None
    ) -> list["Cause"]:
        """Of a prediction task's target, for `Patients`. A model is told only the target's names."""
        from aetio.ehr.causes import causes_in
        from aetio.ehr.tasks import load_task

        target = load_task(task).target
        names = target.concepts or [target.name]
        return causes_in(self.causes(name, evidence=1, filters=filters, models=models) for name in names)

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

    def complete(self, typed: str) -> list[str]:
        return self._fresh().completions.of(typed)

    def review(self, symptom: str, consultation: Consultation | None = None) -> Review:
        return Review(
            symptom, Journal(self.work, curation.TOPIC), lambda: self._fresh().snapshot.segments, consultation
        )

    def saved_symptoms(self) -> list[str]:
        return saved_symptoms(Journal(self.work, curation.TOPIC))

    def _query(
        self, names: Iterable[str], patterns: PathLike | None, filters: Filters | None, curated: bool
    ) -> Query:
        curations = curation.curations_of(Journal(self.work, curation.TOPIC).steps() if curated else ())
        return Query(symptom_keys(names), False, pattern_set_of(patterns), filters or Filters(), curations)

    def _consult(
        self, query: Query, models: Models, watch: "Watch | None", chats: "Chats | None" = None
    ) -> Consultation:
        from aetio.etiologies.consulting import consult

        view = self._fresh()
        return consult(
            view.snapshot.segments,
            query,
            self._pipeline(view, query, models, chats),
            watch or unwatched,
        )

    def _pipeline(self, view: View, query: Query, models: Models, chats: "Chats | None" = None) -> "Pipeline":
        from aetio.verifier.pipeline import Pipeline

        return Pipeline(
            view.snapshot.segments, query.filters.documents, models, lambda: self._vectors(view), chats
        )


def as_models(models: str | tuple[()] | Models) -> Models:
    return models if isinstance(models, Models) else Models(models)
