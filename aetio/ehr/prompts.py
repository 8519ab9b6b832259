"""The predictor's requests. They tell of a case only by its narrative, which has no id and no date."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from aetio.ehr.agent import Agent, Example
from aetio.ehr.causes import Linker
from aetio.ehr.methods import SHOTS, STRATEGIES
from aetio.ehr.visits import Case
from aetio.llm.messages import Request, as_data
from aetio.word_lists import read_settings

WORDINGS: dict[str, dict[str, str]] = read_settings(Path(__file__).with_name("data") / "prompts.toml")
_WORDS = WORDINGS["predictor"]
_VERDICT_TOKENS, _REASONING_TOKENS = 100, 160
_MOST_CAUSES = 8


def yes_no(answer: bool | None) -> str:
    return "Yes" if answer else "No"


class Prompts:
    def __init__(self, agent: Agent) -> None:
        self._agent, self._strategy = agent, STRATEGIES[agent.method]
        self._linker = Linker(agent.causes if self._strategy.cites_causes else ())

    def verdict(self, case: Case, reasoning: str) -> Request:
        request = self._request(case, self._worded("verdict"), reasoning)
        return replace(request, most_tokens=_VERDICT_TOKENS, wants_odds=True, examples=self._examples(case))

    def chance(self, case: Case, reasoning: str) -> Request:
        return replace(self._request(case, self._worded("chance"), reasoning), examples=self._examples(case))

    def think(self, case: Case) -> Request:
        return self._request(case, self._worded("think"))

    def explain(self, case: Case, answer: bool) -> Request:
        """Without the examples, after whose one-word answers a small model gives only one word."""
        return self._request(case, self._worded("explain", answer=yes_no(answer)))

    def _request(self, case: Case, question: str, reasoning: str = "") -> Request:
        causes = "; ".join(dict.fromkeys(link.entry for link in self._linker.links(case)[:_MOST_CAUSES]))
        parts = [
            self._worded("record", narrative=as_data(case.narrative)),
            causes and self._worded("causes", target=self._agent.task.target.name, causes=as_data(causes)),
            reasoning and self._worded("reasoning", reasoning=as_data(reasoning)),
            question,
        ]
        return Request(self._instructions, "\n\n".join(filter(None, parts)), _REASONING_TOKENS)

    @cached_property
    def _instructions(self) -> str:
        agent, parts = self._agent, [_WORDS["instructions"], self._worded("task")]
        if agent.task.population:
            parts.append(self._worded("population", population=agent.task.population.name))
        if self._strategy.reasons_first:
            parts.append(self._worded("guidance", percent=round(100 * agent.prevalence)))
        if agent.instructions:
            parts.append(self._worded("advice", advice="\n".join(f"- {one}" for one in agent.instructions)))
        return " ".join(parts)

    def _examples(self, case: Case) -> tuple[tuple[str, str], ...]:
        shown = (
            self._similar(case.narrative) if self._strategy.examples == "similar" else self._agent.examples
        )
        return tuple(
            (self._worded("record", narrative=as_data(one.narrative)), yes_no(one.label)) for one in shown
        )

    def _worded(self, name: str, **values: object) -> str:
        return _WORDS[name].format(outcome=self._agent.task.outcome, **values)

    def _similar(self, narrative: str) -> Sequence[Example]:
        """The nearest comes last, where a model heeds it most. Labels are not balanced: they are evidence."""
        if len(self._agent.examples) <= SHOTS:
            return self._agent.examples
        words, pool = self._pool
        likeness = (pool @ words.transform([narrative]).T).toarray().ravel()
        return [self._agent.examples[place] for place in likeness.argsort(kind="stable")[-SHOTS:]]

    @cached_property
    def _pool(self) -> tuple[Any, Any]:
        """A word counts by how much it tells of the outcome, so that likeness in what matters decides."""
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import FunctionTransformer, Normalizer

        examples = self._agent.examples
        counter = CountVectorizer(binary=True, token_pattern=r"\w+")
        present = counter.fit_transform([one.narrative for one in examples])
        counts, positive = present.sum(axis=0).A1, present.T @ [float(one.label) for one in examples]
        weights = (abs(positive - counts * self._agent.prevalence) / counts**0.5 + 0.1) ** 0.5
        weighing = make_pipeline(FunctionTransformer(lambda rows: rows.multiply(weights)), Normalizer()).fit(
            present
        )
        return make_pipeline(counter, weighing), weighing.transform(present)
