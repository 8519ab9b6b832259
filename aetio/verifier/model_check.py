"""Does a model answer, and can it tell evidence from what only looks like it?"""

import json
import time
from dataclasses import dataclass
from functools import cache

from aetio.cache import Cache
from aetio.llm.answers import probability_of_yes, yes_or_no
from aetio.llm.chat import Chats
from aetio.llm.config import ModelSpec, configured_models, find_model
from aetio.llm.messages import Usage
from aetio.roc import area_under_curve
from aetio.verifier.prompts import DATA, PROMPTS
from aetio.verifier.questions import vetting_request
from aetio.word_lists import read_rows

#: The shares of the true claims that a model must accept, and of the false ones that it may.
LEAST_TRUE, MOST_FALSE = 0.75, 0.05
_TRUE = "true"


@dataclass(frozen=True, slots=True)
class ModelReport:
    """`accepted` has, for each kind of claim, how many it said yes to and how many there are."""

    model: str
    host: str | None
    passed: bool
    accepted: dict[str, tuple[int, int]]
    auc: float
    has_log_probabilities: bool
    seconds: float
    usage: Usage


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    model: str
    host: str | None
    passed: bool


@cache
def _claims() -> list[list[str]]:
    return read_rows(DATA / "model_check.tsv")


def check_model(name: str, timeout: float | None = None) -> ModelReport:
    """The outcome is remembered for this model at this address."""
    started, claims = time.monotonic(), _claims()
    chat = Chats(len(claims), fresh=True, timeout=timeout).named(name)
    requests = [vetting_request(symptom, cause, text, wants_odds=True) for _, symptom, cause, text in claims]
    # One call first, so that a model that does not answer costs no more.
    replies = [chat.ask(requests[0]), *chat.ask_all(requests[1:])]
    accepted = {kind: (0, 0) for kind, *_ in claims}
    labels, scores = [kind == _TRUE for kind, *_ in claims], []
    for reply, (kind, *_) in zip(replies, claims, strict=True):
        answer, probability = yes_or_no(reply), probability_of_yes(reply)
        if answer is None:
            chat.note_unreadable(reply)
        accepted[kind] = accepted[kind][0] + bool(answer), accepted[kind][1] + 1
        scores.append({True: 1, False: 0, None: 0.5}[answer] if probability is None else probability)
    right, wrong = accepted[_TRUE][0], sum(yes for kind, (yes, _) in accepted.items() if kind != _TRUE)
    passed = right >= LEAST_TRUE * sum(labels) and wrong <= MOST_FALSE * labels.count(False)
    Cache("checks").put({_key(chat.spec): json.dumps(passed).encode()})
    has_odds = any(reply.first_tokens for reply in replies)
    figures = (
        round(area_under_curve(labels, scores), 3),
        has_odds,
        round(time.monotonic() - started, 1),
    )
    return ModelReport(chat.spec.name, chat.spec.host, passed, accepted, *figures, chat.usage)


def listed_models() -> list[Listed]:
    specs = map(find_model, configured_models())
    return [Listed(spec.name, spec.model, spec.host, has_passed(spec)) for spec in specs]


def has_passed(spec: ModelSpec) -> bool:
    return Cache("checks").get([_key(spec)]) == {_key(spec): b"true"}


def _key(spec: ModelSpec) -> str:
    return json.dumps([spec.identity, PROMPTS["vet"], _claims()])
