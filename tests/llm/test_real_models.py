import json
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from aetio.llm.chat import Chats
from aetio.llm.messages import ModelError, Request
from tests.cli.test_commands import aetio

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        Path(sys.executable).with_name("transformers"),
        "serve",
        SMALL,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    log = tmp_path_factory.mktemp("served") / "log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as server:
        try:
            while True:
                assert server.poll() is None, log.read_text()
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


@pytest.mark.parametrize("service", ["openai", "hf"])
def test_both_transports_give_one_models_answer(served, monkeypatch, service):
    monkeypatch.setenv("OPENAI_BASE_URL", served)
    chat, question = Chats(5).named(f"{service}:{SMALL}"), "What is the capital of France?"
    whole, cut = (
        chat.ask(Request("Answer in one sentence.", question, most, wants_odds=True)) for most in (60, 3)
    )
    assert "Paris" in whole.text
    assert (whole.ending, cut.ending, cut.tokens_out) == ("complete", "cut-off", 3)
    assert whole.tokens_in == cut.tokens_in > 20
    if service == "hf":
        assert whole.text.startswith(max(whole.first_tokens, key=whole.first_tokens.get))


def test_a_small_model_answers_but_fails_the_check_and_verifies_nothing_false(
    served, monkeypatch, sample_index
):
    monkeypatch.setenv("OPENAI_BASE_URL", served)
    report = json.loads(aetio("models", "check", f"openai:{SMALL}", "--format", "json").stdout)
    assert (report["passed"], report["usage"]["calls"], report["host"]) == (False, 40, None)
    answer = sample_index.verify(
        "jaundice", ["choledocholithiasis", "carotenemia", "gout"], models=f"openai:{SMALL}"
    )
    assert [entry.status for entry in answer.causes[1:]] == ["contradicted", "unverified"]
    assert answer.usage[0].tokens_in > 0


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded"):
        Chats(1).named(f"hf:{tmp_path}").ask(Request("", "Hello", 1))


def test_neither_a_batch_nor_the_prompt_before_changes_a_local_answer():
    questions = ["What is the capital of France?", "In a word or two, please: what is the capital of Italy?"]
    requests = [Request("Answer in one sentence.", question, 30) for question in questions]
    together = Chats(2).named(f"hf:{SMALL}").ask_all(requests)
    assert ["Paris" in together[0].text, "Rome" in together[1].text] == [True, True]
    assert [reply.ending for reply in together] == ["complete"] * 2
    first, second = (replace(request, most_tokens=1, wants_odds=True) for request in requests)
    after = Chats(2).named(f"hf:{SMALL}").ask_all([first, second])[1].first_tokens
    alone = Chats(1, fresh=True).named(f"hf:{SMALL}").ask(second).first_tokens
    likeliest = max(alone, key=alone.get)
    assert after[likeliest] == pytest.approx(alone[likeliest], abs=0.2)
