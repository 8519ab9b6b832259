"""An agent's answers for cases."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from aetio.ehr.agent import Agent
from aetio.ehr.causes import Linker
from aetio.ehr.features import features_of
from aetio.ehr.methods import STRATEGIES
from aetio.ehr.predictions import Prediction, Verdict
from aetio.ehr.prompts import Prompts
from aetio.ehr.visits import Case
from aetio.extractor.scorer import logistic
from aetio.llm.answers import probability_of_yes, yes_or_no
from aetio.llm.chat import Chat
from aetio.llm.messages import Reply, Request

#: Told how many are done, of how many, and what is being done.
Watch = Callable[[int, int, str], None]

_PERCENTAGE = re.compile(r"(?<![\d.,/–-])(\d{1,3}(?:[.,]\d+)?) ?(?:%|percent)|^\W*([2-9]|\d\d|100)\W*$")
_EVASION = re.compile(
    r"[^.]*\b(?:(?:cannot|can['’]t|unable to|impossible to) (?:be )?"
    r"(?:determin|say|tell|predict|forecast|answer)|not enough|insufficient (?:information|data))",
    re.I,
)
_REASONS, _LEAST_REASON = 4, 0.02


class Predictor:
    """A logistic regression needs no chat."""

    def __init__(self, agent: Agent, chat: Chat | None, watch: Watch) -> None:
        self._agent, self._chat, self._watch = agent, chat, watch
        self._linker = Linker(agent.causes)
        self._prompts = Prompts(agent) if agent.model else None

    def verdicts(self, cases: Sequence[Case]) -> list[Verdict]:
        if not (prompts := self._prompts):
            return list(map(self._weighed, cases))
        thoughts = [""] * len(cases)
        if STRATEGIES[self._agent.method].reasons_first:
            thoughts = list(map(_prose, self._ask("reasoning", list(map(prompts.think, cases)))))
        replies = self._ask("answering", list(map(prompts.verdict, cases, thoughts)))
        verdicts = list(map(self._read, replies, thoughts))
        vague = [place for place, verdict in enumerate(verdicts) if verdict.basis == "answer alone"]
        chances = self._ask("estimating", [prompts.chance(cases[place], thoughts[place]) for place in vague])
        for place, reply in zip(vague, chances, strict=True):
            chance = _stated_chance(reply.text)
            # After a no, a high figure is how sure it is of that.
            if chance is not None and (verdicts[place].says or chance <= 0.5):
                verdicts[place] = replace(verdicts[place], probability=chance, basis="stated chance")
        return verdicts

    def explanations(self, cases: Sequence[Case], answers: Sequence[bool]) -> list[str]:
        assert self._prompts
        return list(map(_prose, self._ask("explaining", list(map(self._prompts.explain, cases, answers)))))

    def predictions(self, cases: Sequence[Case], explains: bool = True) -> list[Prediction]:
        found = list(map(self.decided, cases, self.verdicts(cases)))
        silent = [
            at
            for at, one in enumerate(found)
            if explains and not one.reasoning and one.prediction is not None
        ]
        if silent:
            reasons = self.explanations(
                [cases[at] for at in silent], [bool(found[at].prediction) for at in silent]
            )
            for at, reasoning in zip(silent, reasons, strict=True):
                found[at] = replace(found[at], reasoning=reasoning)
        return found

    def decided(self, case: Case, verdict: Verdict) -> Prediction:
        calibration, probability = self._agent.calibration, verdict.probability
        decision = None if probability is None else probability >= calibration.threshold
        risk = None if probability is None else calibration.risk(probability)
        return Prediction(
            case.visit.patient,
            case.visit.id,
            decision,
            probability,
            risk,
            verdict.basis,
            verdict.reasoning,
            self._linker.links(case),
            case.narrative,
        )

    def _weighed(self, case: Case) -> Verdict:
        features, weights = features_of(case, self._linker.links(case)), self._agent.weights
        by_entry: dict[str, float] = {}
        for key in features.keys() & weights.keys():
            by_entry[features[key]] = by_entry.get(features[key], 0) + weights[key]
        probability = logistic(self._agent.intercept + sum(sorted(by_entry.values())))
        return Verdict(probability >= 0.5, probability, "weights", _reasons(by_entry, features))

    def _read(self, reply: Reply, reasoning: str) -> Verdict:
        assert self._chat
        if (says := yes_or_no(reply)) is None or _EVASION.match(reply.text):
            self._chat.note_unreadable(reply)
            return Verdict(None, None, "unreadable", reasoning)
        if (probability := probability_of_yes(reply)) is None:
            return Verdict(says, float(says), "answer alone", reasoning)
        return Verdict(says, probability, "log-probabilities", reasoning)

    def _ask(self, doing: str, requests: list[Request]) -> list[Reply]:
        assert self._chat
        done = iter(range(1, len(requests) + 1))
        return self._chat.ask_all(
            requests, lambda: self._watch(next(done), len(requests), f"{self._agent.method}: {doing}")
        )


def _stated_chance(text: str) -> float | None:
    """One percentage, or a bare number that cannot be a share."""
    stated = {float((figure or bare).replace(",", ".")) for figure, bare in _PERCENTAGE.findall(text)}
    is_range = re.search(r"\d%? ?(?:-|–|to|and) ?\d", text)
    return min(stated) / 100 if len(stated) == 1 and min(stated) <= 100 and not is_range else None


def _prose(reply: Reply) -> str:
    return (
        "" if reply.ending == "refused" else " ".join(reply.text.split()) + " …" * (reply.ending == "cut-off")
    )


def _reasons(by_entry: dict[str, float], features: dict[str, str]) -> str:
    sentences = []
    for verb, sign in ("Raises", 1), ("Lowers", -1):
        ranked = sorted(by_entry.items(), key=lambda pair: (-sign * pair[1], pair[0]))[:_REASONS]
        if listed := [
            f"{entry} (×{math.exp(weight):.2g})" for entry, weight in ranked if sign * weight > _LEAST_REASON
        ]:
            sentences.append(f"{verb} the odds: {'; '.join(listed)}.")
    if unseen := sorted(set(features.values()) - by_entry.keys()):
        more = f"; and {len(unseen) - _REASONS} more" * (len(unseen) > _REASONS)
        sentences.append(f"Not seen in training, and so not weighed: {'; '.join(unseen[:_REASONS])}{more}.")
    return " ".join(sentences) or "No entry moves the odds."
