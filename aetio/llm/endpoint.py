"""A model behind an OpenAI-compatible chat endpoint. The client retries, and honours Retry-After."""

import json
import re
import time
import weakref
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from aetio.llm.config import ModelSpec
from aetio.llm.messages import Ending, ModelError, Reply, Request, turns, without_thoughts
from aetio.threads import as_finished

_LARGEST_REPLY = 1 << 24
_ALTERNATIVES = 5
_ROOM_TO_THINK = 8000
# Local servers take any key, and the client wants one.
_NO_KEY = "none"
_SHORTEST_SECRET = 8
_OWN_HEADERS = ("accept", "content-type", "user-agent")
_ENDINGS: dict[str, Ending] = {"length": "cut-off", "content_filter": "refused", "refusal": "refused"}
#: The parameters that some models refuse, by the word for them in the complaint.
_OPTIONAL = {"logprobs": "log.?prob", "temperature": "temperature", "max_tokens": "max_completion_tokens"}


class Endpoint:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._refused: frozenset[str] = frozenset()
        self._extra_tokens = 0
        # Neither a proxy nor a redirect may take a prompt to a host that the user did not name.
        connections = httpx2.Client(trust_env=spec.host is not None, follow_redirects=False)
        weakref.finalize(self, connections.close)
        self._client = openai.OpenAI(
            api_key=spec.key or _NO_KEY,
            base_url=spec.base_url,
            timeout=spec.timeout,
            max_retries=spec.retries,
            http_client=connections,
        )
        self._headers: dict[str, Any] = {}
        if spec.key_env != "OPENAI_API_KEY":
            # The client takes headers from the environment, which are meant for another server.
            self._headers = {
                name.lower(): openai.omit
                for name in self._client.default_headers
                if name.lower() not in _OWN_HEADERS
            }
            self._headers["authorization"] = f"Bearer {self._client.api_key}"
        if spec.api_version:
            self._headers |= {"api-key": spec.key, "authorization": openai.omit}

    def send_all(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        return as_finished(self._answer, requests, self._spec.concurrency)

    def _answer(self, request: Request) -> Reply:
        extra_tokens = self._extra_tokens
        reply = self._send(request)
        # A reasoning model spends its allowance before it writes a word.
        if reply.ending == "cut-off" and not reply.text.strip() and not extra_tokens:
            self._extra_tokens = _ROOM_TO_THINK
            again = self._send(request)
            return replace(
                again,
                tokens_in=reply.tokens_in + again.tokens_in,
                tokens_out=reply.tokens_out + again.tokens_out,
            )
        return reply

    def _send(self, request: Request) -> Reply:
        retries = self._spec.retries
        while True:
            refused = self._refused
            try:
                return self._read(json.loads(self._post(request, refused)))
            except openai.APIStatusError as error:
                if error.code == "content_filter":
                    return Reply("", "refused")
                named = {name for name, word in _OPTIONAL.items() if re.search(word, error.message, re.I)}
                if error.status_code not in (400, 422, 500, 501) or named <= refused:
                    raise self._failure(self._describe(error)) from None
                self._refused |= named
            except (openai.APITimeoutError, httpx2.TimeoutException):
                raise self._failure(
                    f"gave no answer in {self._spec.timeout:g} seconds. Try a longer --timeout"
                ) from None
            except openai.APIConnectionError as error:
                raise self._failure(f"cannot be reached ({error.__cause__}). Check its address") from None
            except (httpx2.HTTPError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
                if (retries := retries - 1) < 0:
                    raise self._failure(
                        "sends no chat completion. Check its address, which often ends in /v1"
                    ) from None

    def _post(self, request: Request, refused: frozenset[str]) -> bytes:
        spec, limit = self._spec, "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
        options: dict[str, Any] = {
            "messages": turns(request),
            "extra_headers": self._headers,
            limit: request.most_tokens + self._extra_tokens,
        }
        if "temperature" not in refused:
            options["temperature"] = request.temperature
        if request.wants_odds and "logprobs" not in refused:
            options |= {"logprobs": True, "top_logprobs": _ALTERNATIVES}
        if spec.api_version:
            options["extra_query"] = {"api-version": spec.api_version}
        with self._client.chat.completions.with_streaming_response.create(
            model=spec.model, **options
        ) as response:
            # The client's time-out starts again with each byte, and a stalled gateway keeps sending spaces.
            body, end = bytearray(), time.monotonic() + spec.timeout
            for piece in response.iter_bytes():
                body += piece
                if time.monotonic() > end:
                    raise httpx2.ReadTimeout("stalled")
                if len(body) > _LARGEST_REPLY:
                    raise self._failure(f"sends over {_LARGEST_REPLY:,} bytes. Check its address")
        return bytes(body)

    def _read(self, completion: dict[str, Any]) -> Reply:
        if completion.get("error"):
            raise self._failure(f"reports an error: {completion['error']}")
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        message = choice["message"]
        text = message.get("content") or ""
        if isinstance(text, list):
            text = "".join(part["text"] for part in text if part["type"] == "text")
        tokens = (choice.get("logprobs") or {}).get("content") or []
        return Reply(
            self._without_key(without_thoughts(text)),
            "refused" if message.get("refusal") else _ENDINGS.get(choice.get("finish_reason"), "complete"),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
            {
                one["token"]: float(one["logprob"])
                for first in tokens[:1]
                for one in first.get("top_logprobs") or ()
            },
        )

    def _describe(self, error: openai.APIStatusError) -> str:
        status = error.status_code
        # The complaint about a key often quotes a part of it.
        if status in (401, 403):
            return f"refuses the request ({status}). Check the key in {self._spec.key_env or 'key_env'}"
        wait = error.response.headers.get("Retry-After")
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        return f"answers {status}{f' and asks to wait ({wait})' if wait else ''}: {body or 'no reason given'}"

    def _failure(self, problem: str) -> ModelError:
        said = " ".join(self._without_key(problem).split())[:400].rstrip(".")
        return ModelError(f"The model {self._spec.name} at {urlsplit(self._spec.base_url).netloc} {said}.")

    def _without_key(self, text: str) -> str:
        """A short key, such as "x", is a placeholder, and would match inside words."""
        key, text = self._spec.key, text.encode(errors="replace").decode()
        return text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text
