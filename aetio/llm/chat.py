"""Ask models within a budget, and never pay twice for one answer."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, astuple, replace

from aetio.cache import Cache
from aetio.errors import AetioError
from aetio.llm.answers import is_refusal
from aetio.llm.config import ModelSpec, find_model
from aetio.llm.messages import Reply, Request, Transport, Usage


class OutOfCallsError(AetioError):
    """The cap on calls is reached."""


class Chats:
    """The models of one job, which share its cap. With `fresh`, no earlier job's answer is used."""

    def __init__(self, most_calls: int, fresh: bool = False, timeout: float | None = None) -> None:
        self.most_calls, self.fresh, self._timeout = most_calls, fresh, timeout
        self.lock = threading.Lock()
        self._chats: dict[str, Chat] = {}

    def named(self, name: str) -> "Chat":
        if name not in self._chats:
            spec = find_model(name)
            self._chats[name] = Chat(replace(spec, timeout=self._timeout or spec.timeout), self)
        return self._chats[name]

    @property
    def usage(self) -> list[Usage]:
        return [replace(chat.usage) for chat in self._chats.values()]


class Chat:
    """Threads may share one. A model that fails raises: no other stands in for it."""

    def __init__(self, spec: ModelSpec, job: Chats) -> None:
        self.spec, self.usage = spec, Usage(spec.name)
        self._job, self._cache = job, Cache("answers")
        self._places = threading.Semaphore(spec.concurrency)
        self._answered: set[int] = set()
        self._transport: Transport | None = None

    def ask(self, request: Request) -> Reply:
        with self._places:
            return self.ask_all([request])[0]

    def ask_all(
        self, requests: Sequence[Request], on_reply: Callable[[], None] = lambda: None
    ) -> list[Reply]:
        """Each answer is cached as it comes, so an interrupted job resumes where it stopped."""
        keys = [json.dumps([self.spec.identity, *astuple(request)]) for request in requests]
        stored = self._cache.get([key for key in keys if not self._job.fresh or hash(key) in self._answered])
        replies = {key: Reply(**json.loads(value)) for key, value in stored.items()}
        missing = {key: request for key, request in zip(keys, requests, strict=True) if key not in stored}
        for _ in range(len(keys) - len(missing)):
            on_reply()
        for key, reply in self._call(missing) if missing else ():
            self._cache.put({key: json.dumps(asdict(reply)).encode()})
            self._answered.add(hash(key))
            replies[key] = reply
            on_reply()
        with self._job.lock:
            self.usage.cached += len(keys) - len(missing)
            self.usage.cut_off += sum(replies[key].ending == "cut-off" for key in keys)
            self.usage.refused += sum(replies[key].ending == "refused" for key in keys)
        return [replies[key] for key in keys]

    def note_unreadable(self, reply: Reply) -> None:
        with self._job.lock:
            self.usage.unreadable += reply.ending != "refused"

    def _call(self, requests: dict[str, Request]) -> Iterator[tuple[str, Reply]]:
        with self._job.lock:
            left = self._job.most_calls - sum(usage.calls for usage in self._job.usage)
            keys = list(requests)[: max(left, 0)]
            self.usage.calls += len(keys)
            transport = self._transport = self._transport or (_connect(self.spec) if keys else None)
        unanswered = len(keys)
        try:
            for place, reply in transport.send_all([requests[key] for key in keys]) if transport else ():
                unanswered -= 1
                with self._job.lock:
                    self.usage.tokens_in += reply.tokens_in
                    self.usage.tokens_out += reply.tokens_out
                yield keys[place], replace(reply, ending="refused") if is_refusal(reply.text) else reply
        finally:
            # After a failure, the calls that were only set aside are not reported as made.
            with self._job.lock:
                self.usage.calls -= max(unanswered - self.spec.concurrency, 0)
        if len(keys) < len(requests):
            raise OutOfCallsError(
                f"The cap of {self._job.most_calls:,} calls is reached. "
                "The answers so far are kept: run it again, or raise --max-calls."
            )


def _connect(spec: ModelSpec) -> Transport:
    """Both are slow to import, and a cached answer needs neither."""
    if spec.base_url:
        from aetio.llm.endpoint import Endpoint

        return Endpoint(spec)
    from aetio.llm.local import LocalModel

    return LocalModel(spec)
