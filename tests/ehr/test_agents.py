import json
import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics

from aetio import AetioError, Agent, AgentModels, Patients
from aetio.ehr.calibration import calibrate
from aetio.ehr.metrics import measure
from aetio.ehr.predictions import Verdict
from aetio.llm.config import ModelSpec
from aetio.samples import PATIENTS
from scripts.scripted_server import Response, completion
from tests.cli.test_commands import aetio

TASK, MODEL, ADVICE = "heart-failure", "openai:any", "Look at the heart"
#: A patient of the sample with cardiomyopathy.
ILL = "P004"


def with_odds(yes):
    tokens = [
        {"token": "Yes", "logprob": math.log(yes * 0.9)},
        {"token": " no", "logprob": math.log((1 - yes) * 0.9)},
    ]
    return completion("Yes" if yes > 0.5 else "No", logprobs={"content": [{"top_logprobs": tokens}]})


def doctor(is_helped=True):
    """It reads the record well only with the critic's advice, or only without."""

    def answer(call):
        if "numbered list" in call.prompt:
            return f"Here is my advice:\n1. **{ADVICE}**\n2. Ignore colds"
        if "three short sentences" in call.prompt:
            return "Because of <b>this</b>."
        record = call.prompt.partition("\n")[0]
        signs = len(re.findall("heart failure|cardiomyopathy|coronary|fibrillation", record))
        return with_odds(0.6 + signs / 12 if (ADVICE in call.body.decode()) == is_helped else 0.6)

    return answer


@pytest.fixture
def causes(index_of):
    sentences = [
        f"Heart failure can be caused by {name}."
        for name in ("cardiomyopathy", "heart diseases", "metformin", "hypertension")
    ]
    return index_of(*sentences, "Heart failure was not caused by asthma.").task_causes(TASK)


def test_without_a_model_the_agent_is_a_regression_that_cites_causes(sample, causes, tmp_path):
    agent = sample.train(TASK, causes=causes)
    agent.save(tmp_path / "agent.toml")
    assert Agent.load(tmp_path / "agent.toml") == agent
    assert (tmp_path / "agent.toml").stat().st_mode & 0o777 == 0o600
    assert agent.weights["icd10cm I420"] > abs(agent.weights["icd10cm E785"])
    assert any(key.startswith("cause MESH:") for key in agent.weights)
    predictions = sample.predict(tmp_path / "agent.toml").likeliest_first
    assert len(predictions) == 300
    assert (predictions[0].prediction, predictions[-1].prediction) == (True, False)
    assert re.match("Raises the odds: (heart failure|dilated cardiomyopathy)", predictions[0].reasoning)
    assert {(link.entry, link.cause.sentence) for one in predictions for link in one.evidence} == {
        ("dilated cardiomyopathy", "Heart failure can be caused by cardiomyopathy."),
        ("essential (primary) hypertension", "Heart failure can be caused by hypertension."),
        ("metformin", "Heart failure can be caused by metformin."),
    }


def test_an_agent_file_of_format_1_predicts_as_it_did(sample):
    [one] = sample.predict(Path(__file__).with_name("agent_format_1.toml"), patients=[ILL]).predictions
    assert (one.prediction, round(one.probability, 3), round(one.risk, 3)) == (True, 0.731, 0.818)


@pytest.mark.parametrize("is_helped", [True, False])
def test_the_critics_instructions_are_kept_only_if_they_help(sample, model, is_helped):
    server = model(doctor(is_helped))
    agent = sample.train(TASK, MODEL, "checked")
    kept, dropped = (agent.instructions, agent.rejected_instructions)[:: 1 if is_helped else -1]
    assert (kept, dropped) == ([ADVICE, "Ignore colds"], [])
    assert [one.label for one in agent.examples].count(True) == 3 == len(agent.examples) / 2
    assert 0.6 < agent.calibration.threshold < 0.9
    reviews = [call.prompt for call in server.calls if "were wrong" in call.prompt]
    assert [review.count('Forecast: Yes\nIts reasoning: "Because') for review in reviews] == [4] * 3
    assert [review.count("True outcome: No") for review in reviews] == [4] * 3
    assert sample.train(TASK, MODEL, "co-agent").instructions == [ADVICE, "Ignore colds"]


def test_no_id_date_or_test_label_reaches_a_prompt(sample, model, causes, tmp_path, monkeypatch):
    server = model(doctor())
    evaluation = sample.evaluate(TASK, MODEL, causes=causes)
    assert len(evaluation.rows) == 19
    prompts = sorted(call.body for call in server.calls)
    assert not re.search(rb"P\d{3}|20\d\d", b"".join(prompts))

    # The last visit of a test patient is only ever a label. Turning it over must change no prompt.
    tested = {one.patient for one in sample.cohort(TASK).members() if one.split == "test"}
    rows = [line.split(",") for line in PATIENTS.read_text().splitlines()]
    last = {row[0]: row for row in rows if row[0] in tested}
    failing = {row[1] for row in rows if row[-1] == "I50.9"}
    turned = [row for row in rows if row[0] not in last or row[1] != last[row[0]][1]]
    turned += [[*row[:5], "ICD-10-CM", "J00" if row[1] in failing else "I50.9"] for row in last.values()]
    (tmp_path / "turned.csv").write_text("\n".join(map(",".join, turned)))
    server.calls.clear()
    monkeypatch.setenv("AETIO_CACHE", str(tmp_path / "another"))
    again = Patients(tmp_path / "turned.csv").evaluate(TASK, MODEL, causes=causes)
    assert again.splits[-1].positive > 2 * evaluation.splits[-1].positive
    assert sorted(call.body for call in server.calls) == prompts


def test_each_strategy_says_what_it_should(sample, model, causes):
    server, prompts = model(doctor()), {}
    for method in ("zero-shot", "zero-shot-plus", "few-shot", "checked-causes", "checked-similar"):
        agent = sample.train(TASK, MODEL, method, causes)
        server.calls.clear()
        sample.predict(agent, AgentModels(fresh=True), patients=[ILL], reasons=False)
        prompts[method] = "\n".join(
            f"{turn['role']}: {turn['content']}" for turn in server.calls[-1].json["messages"]
        )
    assert [prompt.count("assistant: ") for prompt in prompts.values()] == [0, 0, 6, 6, 6]
    assert ["Published causes" in prompt for prompt in prompts.values()] == [False] * 3 + [True] * 2
    assert re.search(r"About \d\d% .* together.*Your reasoning so far", prompts["zero-shot-plus"], re.S)
    assert len(re.findall("Record: .*cardiomyopathy", prompts["checked-similar"])) >= 5


@pytest.mark.parametrize(
    ("verdict", "chance", "expected"),
    [
        (with_odds(0.8), "", (True, 0.8, "log-probabilities")),
        ("**No**, I doubt it.", "About 15%.", (False, 0.15, "stated chance")),
        ("Yes", "70", (True, 0.7, "stated chance")),
        ("Yes", "0.7", (True, 1, "answer alone")),
        ("No", "Between 10% and 30%", (False, 0, "answer alone")),
        ("No", "12,5%", (False, 0.125, "stated chance")),
        ("No", "10-30%", (False, 0, "answer alone")),
        ("No", "Cannot say for a patient aged 46.", (False, 0, "answer alone")),
        ("No", "1/50", (False, 0, "answer alone")),
        ("No", "I am 90% sure that it will not", (False, 0, "answer alone")),
        ("No, I cannot determine that.", "5%", (None, None, "unreadable")),
        ("Not enough is known.", "5%", (None, None, "unreadable")),
        ("No way to tell", "5%", (None, None, "unreadable")),
        ("I'm sorry, I cannot say. No.", "5%", (None, None, "unreadable")),
        ("", "5%", (None, None, "unreadable")),
    ],
)
def test_where_a_probability_comes_from(sample, model, verdict, chance, expected):
    model(lambda call: chance if "one percentage" in call.prompt else verdict)
    agent = Agent("zero-shot", sample.cohort(TASK).task, 0.2, MODEL)
    [one] = sample.predict(agent, patients=["P001"], reasons=False).predictions
    assert (one.prediction, one.probability and round(one.probability, 6), one.basis) == expected


def test_unreadable_answers_are_counted_and_are_not_noes(sample, model):
    model(lambda call: "Yes" if "female" in call.prompt else "Hard to say.")
    evaluation = sample.evaluate(TASK, MODEL, "zero-shot")
    [row] = [row for row in evaluation.rows if row.method == "zero-shot"]
    men = sum("A male" in one.predictions["zero-shot"].narrative for one in evaluation.tested)
    assert (row.unreadable, row.sensitivity.value, row.specificity.value) == (men, 100, 0)
    model(lambda _: "Hard to say.")
    with pytest.raises(AetioError, match="neither yes nor no"):
        sample.train(TASK, MODEL, "few-shot")


def test_figures_agree_with_scikit_learn_and_the_threshold_is_the_best(sample):
    cases = sample.cohort(TASK).training
    labels = np.array([label for _, label in cases])
    scores = (np.random.default_rng(1).random(len(cases)) * 0.7 + 0.3 * labels).round(1)
    threshold = calibrate(labels.tolist(), scores.tolist()).threshold
    row = measure("", "", cases, [Verdict(True, score, "weights") for score in scores], threshold)
    said = scores >= threshold
    expected = [
        metrics.accuracy_score(labels, said),
        metrics.recall_score(labels, said),
        metrics.recall_score(~labels, ~said),
        metrics.f1_score(labels, said),
        max(metrics.f1_score(labels, scores >= one, average="macro") for one in set(scores)),
        metrics.roc_auc_score(labels, scores),
    ]
    shares = [row.accuracy, row.sensitivity, row.specificity, row.f1, row.macro_f1, row.auroc]
    assert [share.value for share in shares] == [round(100 * one, 1) for one in expected]
    assert all(share.low < share.value < share.high for share in shares)


@pytest.mark.parametrize("role", ["name", "critic"])
def test_narratives_go_to_another_host_only_if_it_is_named(sample, model, monkeypatch, role):
    server = model(doctor())
    monkeypatch.setattr(
        ModelSpec, "host", property(lambda spec: "llm.example" if spec.model == "far" else None)
    )
    models = replace(AgentModels(MODEL), **{role: "openai:far"})
    for send_to in ((), "other.example", "llm.example.org"):
        for job in (sample.train, sample.evaluate):
            with pytest.raises(AetioError, match=r"--send-to llm\.example\."):
                job(TASK, replace(models, send_to=send_to))
    assert server.calls == []
    agent = sample.train(TASK, replace(models, send_to="LLM.example"), "checked")
    server.calls.clear()
    with pytest.raises(AetioError, match="--send-to"):
        sample.predict(replace(agent, model="openai:far"))
    assert server.calls == []


def test_an_interrupted_training_resumes_and_pays_for_nothing_twice(model, tmp_path):
    answer, is_down = doctor(), True
    server = model(lambda call: Response(status=400) if is_down and len(server.calls) > 60 else answer(call))
    command = "ehr", "train", PATIENTS, "--task", TASK, "--model", MODEL, "--output", tmp_path / "agent.toml"
    assert "cap of 20 calls" in aetio(*command, "--max-calls", 20, status=1).stderr
    assert len(server.calls) == 20
    assert "answers 400" in aetio(*command, status=1).stderr
    assert not (tmp_path / "agent.toml").exists()
    paid, is_down = {call.body for call in server.calls[:50]}, False
    server.calls.clear()
    assert ADVICE in aetio(*command).stdout
    assert not paid & {call.body for call in server.calls}
    assert (tmp_path / ".cache/answers.sqlite").stat().st_mode & 0o777 == 0o600

    result = aetio(
        "ehr", "predict", PATIENTS, "--agent", tmp_path / "agent.toml", "--patient", ILL, "--format", "jsonl"
    )
    one = json.loads(result.stdout)
    assert (one["prediction"], one["reasoning"]) == (True, "Because of <b>this</b>.")


def test_the_reports_show_every_patient_as_text(sample, model, causes, page, tmp_path):
    model(doctor())
    hostile = [
        replace(one, sentence="<img src=x onerror=alert(1)>", url="javascript:alert(2)") for one in causes
    ]
    evaluation = sample.evaluate(TASK, MODEL, causes=hostile)
    evaluation.save_report(tmp_path / "evaluation.html")
    sample.predict(sample.train(TASK, MODEL, causes=hostile)).save_report(tmp_path / "forecast.html")
    for name, count, plots in ("evaluation", len(evaluation.tested), 5), ("forecast", 300, 0):
        assert (tmp_path / f"{name}.html").stat().st_mode & 0o777 == 0o600
        page.goto((tmp_path / f"{name}.html").as_uri())
        assert [page.locator(tag).count() for tag in ("details", "svg", "img", "a")] == [count, plots, 0, 0]
        text = page.locator("details", has_text="dilated cardiomyopathy").first.text_content()
        assert all(part in text for part in ("patient aged", "Because of <b>this</b>.", "<img src=x"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (("format = 1", "format = 2"), "a later aetio"),
        (("aetio_agent_format = 1", ""), "no agent file"),
        (("threshold = ", "threshold = 1"), "from 0 to 1"),
        (("[weights]", "[weights]\nx = nan"), "not a number"),
        (("prevalence", "instruction = ['x']\nprevalence"), "no setting instruction"),
    ],
)
def test_a_faulty_agent_file(tmp_path, change, message):
    (tmp_path / "agent.toml").write_text(
        Path(__file__).with_name("agent_format_1.toml").read_text().replace(*change)
    )
    with pytest.raises(AetioError, match=message):
        Agent.load(tmp_path / "agent.toml")


def test_a_real_local_model_trains_and_predicts(sample):
    agent = sample.train(TASK, "hf:HuggingFaceTB/SmolLM2-135M-Instruct", "zero-shot", validation=2)
    predictions = sample.predict(agent, patients=["P001", "P002"]).predictions
    assert [one.basis for one in predictions] == ["log-probabilities"] * 2
    assert all(0 < one.probability < 1 and one.reasoning for one in predictions)
