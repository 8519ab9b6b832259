import json
import os
import threading
import time

import pytest

from aetio.cache import Cache
from aetio.errors import AetioError
from aetio.llm.answers import probability_of_yes
from aetio.llm.chat import Chats, OutOfCallsError
from aetio.llm.config import config_path, find_model
from aetio.llm.messages import ModelError, Request
from aetio.threads import as_finished
from scripts.scripted_server import Response, completion, scripted

KEY = "sk-very-secret-0123456789"
QUESTION = Request("Be brief.", "Is it so?", 8)


def ask(name="openai:any", request=QUESTION, **options):
    return Chats(**{"most_calls": 10, **options}).named(name).ask(request)


def in_turn(*responses):
    waiting = list(responses)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def error(status, message, **headers):
    return Response(json.dumps({"error": {"message": message}}).encode(), status, headers)


def test_an_answer_is_paid_for_once_and_counted(model):
    server, chats = model(lambda _: "Yes"), Chats(10)
    assert [chats.named("openai:any").ask(QUESTION).text for _ in range(2)] == ["Yes", "Yes"]
    assert str(*chats.usage) == "openai:any: 1 call, 10 tokens in and 2 out. From the cache: 1 answer."
    ask(fresh=True), ask("openai:other"), ask(request=Request("Be brief.", "Is it so?", 8, run=1))
    assert [call.json["model"] for call in server.calls] == ["any", "any", "other", "any"]
    model(lambda _: "No")
    assert ask().text == "No"


def test_retry_after_is_honoured(model):
    times = []
    script = in_turn(error(429, "slow down", **{"Retry-After": "1.5"}), "Yes")
    model(lambda call: (times.append(time.monotonic()), script(call))[1])
    assert ask().text == "Yes"
    assert times[1] - times[0] >= 1.5


@pytest.mark.parametrize(
    "fault",
    [error(500, "oops"), Response(b'{"choices": [{"mess'), Response(b"<html>"), Response(b'{"choices": []}')],
)
def test_a_passing_fault_is_retried_and_a_lasting_one_is_named(model, fault):
    model(in_turn(fault, "Yes"))
    assert ask().text == "Yes"
    server = model(lambda _: fault)
    config_path().write_text('[models.mine]\nmodel = "openai:any"\nretries = 1')
    with pytest.raises(
        ModelError, match=r"The model mine at 127.0.0.1:\d+ (answers 500: oops|sends no chat)"
    ):
        ask("mine")
    assert len(server.calls) == 2


@pytest.mark.parametrize("trickles", [False, True])
def test_a_stall_times_out(model, trickles):
    released = threading.Event()
    spaces = iter(lambda: released.wait(0.02) or b" ", True)
    model(lambda _: Response(spaces) if trickles else (released.wait(), "late")[1])
    config_path().write_text('[models.mine]\nmodel = "openai:any"\nretries = 0\ntimeout = 0.2')
    with pytest.raises(ModelError, match=r"no answer in 0\.2 seconds"):
        ask("mine")
    released.set()


def test_it_does_without_what_a_model_refuses(model):
    complaints = {
        "logprobs": "Logprobs is not enabled",
        "temperature": "Unsupported value: 'temperature'",
        "max_tokens": "Use 'max_completion_tokens' instead",
    }
    server = model(
        lambda call: next((error(400, why) for name, why in complaints.items() if name in call.json), "No")
    )
    chat = Chats(10).named("openai:any")
    reply = chat.ask(Request("", "One?", 8, wants_odds=True))
    assert (reply.text, probability_of_yes(reply)) == ("No", None)
    chat.ask(Request("", "Two?", 8, wants_odds=True))
    assert len(server.calls) == 5


def test_log_probabilities_give_the_odds_of_yes(model):
    first = {"top_logprobs": [{"token": "Yes", "logprob": -0.223}, {"token": " no", "logprob": -1.609}]}
    model(lambda _: completion("Yes", logprobs={"content": [first]}))
    assert probability_of_yes(ask()) == pytest.approx(0.8, abs=0.001)


def test_a_reasoning_model_gets_room_to_think(model):
    model(
        lambda call: (
            "<think>No?</think>Yes" if call.json["max_tokens"] > 99 else completion("<think>No", "length")
        )
    )
    assert ask().text == "Yes"


@pytest.mark.parametrize(
    ("response", "ending"),
    [
        (completion("1. Stroke\n2. Hepat", "length"), "cut-off"),
        (completion(None, "content_filter"), "refused"),
        (Response(b'{"error": {"code": "content_filter"}}', 400), "refused"),
        ("I’m sorry, but I can’t give medical advice.", "refused"),
        ("I cannot diagnose, but in general:\n1. Stroke", "complete"),
    ],
)
def test_endings(model, response, ending):
    model(lambda _: response)
    assert ask().ending == ending


def test_calls_are_limited_at_once_and_in_all(model):
    together, waiting = threading.Barrier(4, timeout=20), []

    def script(_):
        waiting.append(1)
        most = len(waiting)
        together.wait()
        waiting.pop()
        return str(most)

    server, chat = model(script), Chats(8).named("openai:any")
    replies = as_finished(chat.ask, [Request("", str(number), 8) for number in range(8)], 8)
    assert max(int(reply.text) for _, reply in replies) == 4
    with pytest.raises(OutOfCallsError):
        chat.ask(QUESTION)
    assert len(server.calls) == 8


def test_a_key_goes_only_to_its_own_server(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Token: {KEY}")
    monkeypatch.setenv("OPENAI_ORG_ID", KEY)
    model(lambda call: f"You sent {call.headers['Authorization']}")
    assert ask().text == "You sent Bearer [key]"
    stored = Cache("answers").path
    assert not any(secret.encode() in stored.read_bytes() for secret in (KEY, QUESTION.prompt))
    assert os.name == "nt" or stored.stat().st_mode & 0o077 == 0
    with scripted(lambda _: "Yes") as other:
        config_path().write_text(f'[models.other]\nmodel = "llama3:8b"\nbase_url = "{other.url}"')
        monkeypatch.setenv("HTTP_PROXY", other.url)
        ask("other")
        for fault in (error(401, KEY[:15]), error(400, KEY), Response(b"", 307, {"Location": other.url})):
            model(lambda _, fault=fault: fault)
            with pytest.raises(ModelError) as raised:
                ask()
            assert KEY[:15] not in str(raised.value)
    (call,) = other.calls
    assert call.json["model"] == "llama3:8b"
    assert KEY not in str(call.headers)


def test_azure_with_and_without_a_version(monkeypatch):
    with scripted(lambda _: "Yes") as server:
        monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url + "/")
        monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
        config_path().write_text('[models.dated]\nmodel = "azure:mine"\napi_version = "2024-10-21"')
        ask("azure:mine"), ask("dated")
    assert [(call.path, call.headers["Authorization"], call.headers["api-key"]) for call in server.calls] == [
        ("/openai/v1/chat/completions", f"Bearer {KEY}", None),
        ("/openai/deployments/mine/chat/completions?api-version=2024-10-21", None, KEY),
    ]


@pytest.mark.parametrize(
    "setting", [{"OPENAI_BASE_URL": ""}, {"OPENAI_API_BASE": "http://localhost:8080/v1"}]
)
def test_a_setup_for_another_server_never_reaches_the_vendor(monkeypatch, setting):
    for name, value in {"OPENAI_API_KEY": KEY, **setting}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(AetioError, match="set OPENAI_BASE_URL"):
        find_model("openai:any")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[models.other]", "There is no model 'mine'.*which has other"),
        ("[models.mine", "TOML"),
        ("[mine]", r"under \[models.NAME\]"),
        ("[models.mine]", "which model"),
        (f'[models.mine]\napi_key = "{KEY}"', "environment variable"),
        (f'[models.mine]\nmodel = "openai:x"\nkey_env = "{KEY}"', "is not set"),
        ('[models.mine]\nmodel = "openai:x"\nbaseurl = "http://localhost"', "no setting baseurl"),
        ('[models.mine]\nmodel = "x"', "needs a base_url"),
        ('[models.mine]\nmodel = "x"\nbase_url = "localhost:8080"', "must be like"),
        (f'[models.mine]\nmodel = "x"\nbase_url = "http://localhost?key={KEY}"', "must be like"),
        ('[models.mine]\nmodel = "hf:x"\nconcurrency = 0', "from 1 to 256"),
    ],
)
def test_a_bad_config_file_names_its_fault(settings, message):
    config_path().write_text(settings)
    with pytest.raises(AetioError, match=message) as raised:
        find_model("mine")
    assert KEY not in str(raised.value)


def test_after_a_failure_the_calls_that_were_never_sent_are_not_counted(model):
    model(lambda _: Response(status=400))
    chat = Chats(500).named("openai:any")
    with pytest.raises(ModelError):
        chat.ask_all([Request("", str(number), 1) for number in range(500)])
    assert chat.usage.calls == chat.spec.concurrency
