"""What goes to a model, and what comes back."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Literal, Protocol

from aetio.errors import AetioError
from aetio.plurals import counted

Ending = Literal["complete", "cut-off", "refused"]
# Chat templates mark turns with such as <|im_end|>, </s> and [INST].
_TURN_MARK = re.compile(r"<(?=[|｜/a-zA-Z])|\[(?=/?[A-Z_]{4,}\])")


class ModelError(AetioError):
    """A model that does not answer."""


@dataclass(frozen=True, slots=True)
class Request:
    instructions: str
    prompt: str
    most_tokens: int
    temperature: float = 0
    #: Requests that differ only in this are separate draws.
    run: int = 0
    wants_odds: bool = False
    #: Earlier prompts with their answers. A small model mixes up examples that are part of the prompt.
    examples: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    ending: Ending
    tokens_in: int = 0
    tokens_out: int = 0
    #: The likeliest first tokens with their log-probabilities, if the model gives them.
    first_tokens: dict[str, float] = field(default_factory=dict)

    @property
    def whole_lines(self) -> str:
        """The last line of a cut-off answer may be half a name, and half a name may be another disease."""
        return self.text.rpartition("\n")[0] if self.ending == "cut-off" else self.text


@dataclass(slots=True)
class Usage:
    """Tokens are those of the calls made now. The last three count answers, cached ones too."""

    model: str
    calls: int = 0
    cached: int = 0
    tokens_in: int = 0
    tokens_out: int = 0
    cut_off: int = 0
    refused: int = 0
    unreadable: int = 0

    def __str__(self) -> str:
        faults = {"cut off": self.cut_off, "refused": self.refused, "unreadable": self.unreadable}
        problems = ", ".join(f"{count} {fault}" for fault, count in faults.items() if count)
        tokens = f"{self.tokens_in:,} tokens in and {self.tokens_out:,} out"
        return (
            f"{self.model}: {counted(self.calls, 'call')}, {tokens}."
            + f" From the cache: {counted(self.cached, 'answer')}." * bool(self.cached)
            + f" Answers: {problems}." * bool(problems)
        )


class Transport(Protocol):
    def send_all(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        """Each request's place and its reply, as they come."""


def without_thoughts(text: str) -> str:
    return text.rpartition("</think>")[2].partition("<think>")[0]


def turns(request: Request) -> list[dict[str, str]]:
    texts = [request.instructions, *chain(*request.examples), request.prompt]
    roles = ["system", *["user", "assistant"] * len(request.examples), "user"]
    return [{"role": role, "content": text} for role, text in zip(roles, texts, strict=True)]


def as_data(text: str) -> str:
    """Quoted on one line, so that it can end neither its quotation nor the turn."""
    return json.dumps(_TURN_MARK.sub(r"\g<0> ", " ".join(text.split())), ensure_ascii=False)
