"""A Hugging Face chat model in this process."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, takewhile
from typing import Any

from aetio.extras import needing_extra
from aetio.llm.answers import bare_word
from aetio.llm.config import ModelSpec
from aetio.llm.messages import Ending, ModelError, Reply, Request, turns, without_thoughts

with needing_extra("models", "A local model"):
    import torch
    from jinja2 import TemplateError
    from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicLayer, StoppingCriteria
    from transformers.utils import logging

_ALTERNATIVES = 20
_MOST_REPEATS = 3
#: Each token of a batch takes about 0.2 MB in a small model.
_BATCH_TOKENS = 5000
# The random seed is the whole process's, and one answer already uses every core.
_one_at_a_time = threading.Lock()


class LocalModel:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        #: The last prompt and its keys and values. Prompts often differ only in their last lines.
        self._last: tuple[list[int], Any] = [], None

    def send_all(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        return enumerate(self._in_batches(requests))

    def _in_batches(self, requests: Sequence[Request]) -> Iterator[Reply]:
        """Writing is bound by reading the weights, so several answers cost little more than one."""
        for (most_tokens, *_), run in groupby(
            requests, lambda one: (one.most_tokens, one.temperature, one.run)
        ):
            alike = list(run)
            prompts = list(map(self._tokens, alike))
            is_alone = any(one.temperature or one.wants_odds for one in alike)
            size = 1 if is_alone else max(_BATCH_TOKENS // (max(map(len, prompts)) + most_tokens), 1)
            for start in range(0, len(alike), size):
                with _one_at_a_time, torch.inference_mode():
                    replies = self._answer(alike[start], prompts[start : start + size])
                yield from replies

    def _answer(self, request: Request, prompts: list[list[int]]) -> list[Reply]:
        tokenizer, model = _load(self._spec.model)
        length = max(map(len, prompts))
        room = getattr(model.config, "max_position_embeddings", length + request.most_tokens) - length
        if room < 1:
            raise ModelError(f"A prompt of {length:,} tokens is too long for {self._spec.name}. Use another.")
        torch.manual_seed(request.run)
        sampling = {"temperature": request.temperature} if request.temperature else {}
        stop = _Enough(tokenizer, length, request.wants_odds)
        output = model.generate(
            **tokenizer.pad({"input_ids": prompts}, return_tensors="pt").to(model.device),
            **sampling,
            cache=self._shared_start(prompts[0]) if len(prompts) == 1 else None,
            do_sample=bool(sampling),
            max_new_tokens=min(request.most_tokens, room),
            max_time=self._spec.timeout * len(prompts),
            stopping_criteria=[stop],
            pad_token_id=tokenizer.pad_token_id,
            return_dict_in_generate=True,
            output_logits=request.wants_odds,
        )
        # A layer with a sliding window or a state cannot be wound back.
        layers = getattr(output.cache, "layers", [None])
        if len(prompts) == 1 and all(type(layer) is DynamicLayer for layer in layers):
            self._last = prompts[0], output.cache
        first_tokens = {}
        if request.wants_odds:
            odds, tokens = output.logits[0][0].float().log_softmax(0).topk(_ALTERNATIVES)
            first_tokens = dict(zip(tokenizer.batch_decode(tokens[:, None]), odds.tolist(), strict=True))
        ends = torch.tensor(model.generation_config.eos_token_id or []).flatten().tolist()
        replies = []
        for prompt, row in zip(prompts, output.sequences[:, length:].tolist(), strict=True):
            written = list(takewhile(lambda token: token not in [*ends, tokenizer.pad_token_id], row))
            text = tokenizer.decode(written, skip_special_tokens=True)
            is_whole = stop.is_verdict(text) or (len(written) < len(row) and not _is_looping(text))
            ending: Ending = "complete" if is_whole else "cut-off"
            replies.append(Reply(without_thoughts(text), ending, len(prompt), len(written), first_tokens))
        return replies

    def _shared_start(self, prompt: list[int]) -> Any:
        (last, cache), self._last = self._last, ([], None)
        shared = sum(takewhile(bool, (one == other for one, other in zip(last, prompt[:-1], strict=False))))
        if not shared:
            return None
        if surplus := cache.get_seq_length() - shared:
            cache.crop(-surplus)
        return cache

    def _tokens(self, request: Request) -> list[int]:
        options = {"add_generation_prompt": True, "return_dict": False, "enable_thinking": False}
        with _one_at_a_time:
            tokenizer, _ = _load(self._spec.model)
            try:
                return list(tokenizer.apply_chat_template(turns(request), **options))
            except TemplateError:
                # Some templates have no system role.
                system, first, *rest = turns(request)
                first["content"] = f"{system['content']}\n\n{first['content']}"
                return list(tokenizer.apply_chat_template([first, *rest], **options))


class _Enough(StoppingCriteria):
    def __init__(self, tokenizer: Any, start: int, wants_verdict: bool) -> None:
        self._tokenizer, self._start, self._wants_verdict = tokenizer, start, wants_verdict

    def __call__(self, input_ids: Any, scores: Any, **_: Any) -> Any:
        texts = self._tokenizer.batch_decode(input_ids[:, self._start :])
        return torch.tensor(
            [self.is_verdict(text) or _is_looping(text) for text in texts], device=input_ids.device
        )

    def is_verdict(self, text: str) -> bool:
        return self._wants_verdict and bare_word(text) in ("yes", "no")


def _is_looping(text: str) -> bool:
    """A small model ends a long list by repeating itself until it is stopped."""
    counts = Counter(filter(None, (line.strip("0123456789.-*) ") for line in text.lower().split("\n")[:-1])))
    return max(counts.values(), default=0) > _MOST_REPEATS


@lru_cache(3)
def _load(name: str) -> tuple[Any, Any]:
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    has_gpu = torch.cuda.is_available()
    # Half precision is slow on a processor without instructions for it.
    dtype = "auto" if has_gpu or torch.cpu._is_avx512_bf16_supported() else torch.float32
    try:
        tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False, padding_side="left")
        if not tokenizer.chat_template:
            raise ModelError(f"hf:{name} has no chat template. Use an instruction-tuned model.")
        model: Any = AutoModelForCausalLM.from_pretrained(name, dtype=dtype, trust_remote_code=False)
    except (OSError, ValueError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise ModelError(f"hf:{name} cannot be loaded. Check the name and the connection. {reason}") from None
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return tokenizer, model.to("cuda" if has_gpu else "cpu")
