"""Health records: their narratives and cohorts, and agents that predict from them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from aetio.api.arguments import PathLike, check_counts, unwatched
from aetio.ehr.agent import Agent
from aetio.ehr.causes import Cause
from aetio.ehr.cohort import Cohort, build_cohort, open_cases
from aetio.ehr.methods import (
    LOGISTIC,
    STRATEGIES,
    USUAL_BATCHES,
    USUAL_STRATEGY,
    USUAL_TEST_CASES,
    USUAL_VALIDATION_CASES,
    check_strategy,
)
from aetio.ehr.models import AgentModels
from aetio.ehr.predictions import Forecast
from aetio.ehr.predictor import Predictor, Watch
from aetio.ehr.sources.dataset import Dataset, UnknownCode
from aetio.ehr.tasks import Task, load_task
from aetio.ehr.visits import Case
from aetio.errors import AetioError
from aetio.llm.chat import Chat, Chats
from aetio.llm.messages import Usage

if TYPE_CHECKING:
    # Imported late, because scikit-learn takes a second.
    from aetio.ehr.evaluation import Evaluation
    from aetio.ehr.training import Trainer


@dataclass(frozen=True, slots=True)
class Narrative:
    patient: str
    visit: str
    text: str
    #: Its codes that have no name, as written.
    unknown: list[str]


class Patients:
    """A data set in any layout that docs/ehr-data.md lists. Closing it deletes its working copy."""

    def __init__(self, path: PathLike) -> None:
        self._dataset = dataset = Dataset(Path(path).expanduser())
        self.schema, self.patients, self.visits = dataset.schema, dataset.patients, dataset.visits
        self.left_out, self.missing_tables = dict(dataset.left_out), dataset.missing_tables
        #: Without dates, visits are in the order of their numbers.
        self.is_dated = dataset.is_dated
        self._chats = Chats(0)

    def __enter__(self) -> "Patients":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._dataset.close()

    @property
    def usage(self) -> list[Usage]:
        """Of the latest job."""
        return self._chats.usage

    def narratives(self) -> Iterator[Narrative]:
        return (
            Narrative(
                visit.patient,
                visit.id,
                Case(visit).narrative,
                [term.code or term.text for term in visit.terms if not term.name],
            )
            for records in self._dataset.timelines()
            for visit in records
            if visit.is_visit
        )

    def unknown_codes(self) -> list[UnknownCode]:
        return self._dataset.unknown_codes()

    def cohort(self, task: PathLike | Task) -> Cohort:
        return build_cohort(self._dataset, load_task(task))

    def train(
        self,
        task: PathLike | Task,
        models: str | AgentModels | None = None,
        method: str | None = None,
        causes: Iterable[Cause] = (),
        validation: int = USUAL_VALIDATION_CASES,
        batches: int = USUAL_BATCHES,
        watch: Watch | None = None,
    ) -> Agent:
        """Without a model, a logistic regression. `causes` are from `Index.task_causes`."""
        chosen = _as_models(models)
        method = method or (USUAL_STRATEGY if chosen.name else LOGISTIC)
        if method == LOGISTIC and chosen.name:
            raise AetioError(
                f"{LOGISTIC} uses no language model. Leave out the model, or choose another method."
            )
        _check_methods(chosen, [] if method == LOGISTIC else [method])
        trainer = self._trainer(task, chosen, causes, validation, batches, watch)
        agent = trainer.calibrated(trainer.prompted(method)) if chosen.name else trainer.logistic
        if 2 * agent.validation.unreadable > agent.validation.cases:
            raise AetioError(
                f"Of {chosen.name}'s answers on validation patients, {agent.validation.unreadable:,} of "
                f"{agent.validation.cases:,} are neither yes nor no, so there is no agent. Use another model."
            )
        return agent

    def evaluate(
        self,
        task: PathLike | Task,
        models: str | AgentModels | None = None,
        methods: Iterable[str] = (),
        causes: Iterable[Cause] = (),
        test: int | None = None,
        validation: int = USUAL_VALIDATION_CASES,
        batches: int = USUAL_BATCHES,
        watch: Watch | None = None,
    ) -> "Evaluation":
        """The baselines, and with a model every strategy or those named. A count of 0 is all cases."""
        from aetio.ehr.evaluation import evaluate

        chosen, known = _as_models(models), list(causes)
        usual = [name for name in STRATEGIES if chosen.name and (known or name != "checked-causes")]
        names = list(dict.fromkeys([methods] if isinstance(methods, str) else methods)) or usual
        _check_methods(chosen, names)
        check_counts(test=test or 0)
        trainer = self._trainer(task, chosen, known, validation, batches, watch)
        if not trainer.cohort.test:
            raise AetioError(
                "No patient falls in the test split, which takes one in five. Give more patients."
            )
        return evaluate(trainer, names, (USUAL_TEST_CASES if test is None and chosen.name else test) or None)

    def predict(
        self,
        agent: PathLike | Agent,
        models: str | AgentModels | None = None,
        patients: Iterable[str] = (),
        reasons: bool = True,
        watch: Watch | None = None,
    ) -> Forecast:
        """For each patient whose outcome is still to come, or for those named."""
        agent, chosen = agent if isinstance(agent, Agent) else Agent.load(Path(agent)), _as_models(models)
        if chosen.name and not agent.model:
            raise AetioError(f"This agent is a {LOGISTIC}, and uses no language model. Leave out the model.")
        if chosen.name not in (None, agent.model):
            raise AetioError(
                f"This agent's threshold holds for {agent.model} alone. Train another with {chosen.name}."
            )
        chat, *_ = self._connect(chosen, agent.model)
        excluded: Counter[str] = Counter()
        named = {patients} if isinstance(patients, str) else set(map(str, patients))
        cases = list(open_cases(self._dataset, agent.task, named, excluded))
        predictions = Predictor(agent, chat, watch or unwatched).predictions(cases, reasons)
        return Forecast(agent.task.outcome, predictions, dict(excluded))

    def _trainer(
        self,
        task: PathLike | Task,
        models: AgentModels,
        causes: Iterable[Cause],
        validation: int,
        batches: int,
        watch: Watch | None,
    ) -> "Trainer":
        from aetio.ehr.training import Trainer

        check_counts(validation=validation)
        if batches < 1:
            raise AetioError(f"batches must be at least 1, not {batches}.")
        chat, critic = self._connect(models, models.name, models.critic or models.name)
        return Trainer(
            self.cohort(task), list(causes), chat, critic, validation or None, batches, watch or unwatched
        )

    def _connect(self, models: AgentModels, *names: str | None) -> list[Chat | None]:
        """The only way to a chat, so no prompt can pass by the check of its host."""
        self._chats = Chats(models.max_calls, models.fresh, models.timeout)
        chats = [self._chats.named(name) if name else None for name in names]
        for chat in filter(None, chats):
            models.check_host(chat.spec.name, chat.spec.host)
        return chats


def _as_models(models: str | AgentModels | None) -> AgentModels:
    return models if isinstance(models, AgentModels) else AgentModels(models)


def _check_methods(models: AgentModels, methods: list[str]) -> None:
    for method in methods:
        check_strategy(method)
    if not models.name and (methods or models.critic):
        raise AetioError(f"{methods[0] if methods else 'A critic'} needs a language model. Give --model.")
