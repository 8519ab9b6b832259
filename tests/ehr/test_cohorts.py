from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aetio import AetioError, Agent, Patients
from aetio.ehr.tasks import Task, Window, load_task

DIABETES, STROKE, COLD, FAILURE = "E11.9", "I63.9", "J00", "I50.9"
AFTER_DIABETES = load_task("cardiovascular-after-diabetes")


def table(**patients):
    """Each has a code by day, and a visit is called by its day."""
    rows = (
        f"{patient},{day},{date(2015, 1, 1) + timedelta(day)},icd10,{code}\n"
        for patient, codes in patients.items()
        for day, entries in codes.items()
        for code in entries.split()
    )
    return "patient,visit,date,system,code\n" + "".join(rows)


def labels(path, task):
    cohort = Patients(path).cohort(task)
    return {(one.patient, int(one.visit)): one.label for one in cohort.members()}, cohort.excluded


def test_the_label_is_the_next_visits_alone(folder):
    path = folder(visits=table(a={900: COLD, 0: COLD, 30: FAILURE, 60: COLD}, b={0: FAILURE}))
    assert labels(path, "heart-failure") == (
        {("a", 0): True, ("a", 30): False, ("a", 60): False},
        {"no later visit": 1},
    )
    task = load_task("heart-failure")
    assert labels(path, replace(task, exclude=task.target))[0] == {("a", 0): True}


def test_a_visit_during_another_is_not_its_next_and_a_late_entry_is_not_in_it(folder):
    path = folder(
        encounters="id,patient,start,stop\n1,a,2020-01-01,2020-01-20\n2,a,2020-01-05,2020-01-05\n3,a,2020-06-01,\n",
        conditions="patient,encounter,start,code,description\n"
        "a,2,2020-01-05,84114007,Heart failure\na,1,2020-06-01,88805009,Chronic congestive heart failure\n"
        "a,1,2020-01-19,90560007,Gout\n",
    )
    task = replace(load_task("heart-failure"), history=True)
    assert [
        (one.visit, one.label, one.text.partition(". ")[2])
        for one in sorted(Patients(path).cohort(task).members(), key=str)
    ] == [
        ("1", True, "Diagnoses: gout."),
        ("2", True, "Diagnoses: heart failure."),
    ]


WINDOWS = table(
    soon={0: COLD, 100: DIABETES, 200: COLD, 465: STROKE},
    late={0: DIABETES, 300: COLD, 400: COLD, 600: STROKE},
    never={0: DIABETES, 10: COLD, 380: COLD},
    before={0: STROKE, 100: DIABETES, 900: COLD},
    together={0: f"{DIABETES} {STROKE}", 900: COLD},
    stented={0: "Z95.5", 100: DIABETES, 900: COLD},
    lost={0: COLD, 400: DIABETES, 500: COLD},
    brief={0: DIABETES, 100: STROKE},
    once={0: DIABETES},
    type_1={0: "E10.9", 100: STROKE, 900: COLD},
)


def test_the_window_and_its_exclusions(folder):
    assert labels(folder(visits=WINDOWS), AFTER_DIABETES) == (
        {("soon", 100): True, ("late", 0): False, ("never", 0): False},
        {
            "already had the target": 2,
            "has past cardiovascular disease": 1,
            "followed for under 365 days": 1,
            "visits span under 365 days": 1,
            "fewer than 2 visits": 1,
            "no visit with or after type 2 diabetes": 1,
        },
    )


def test_the_papers_choice_of_visit(folder):
    path, task = folder(visits=WINDOWS), replace(AFTER_DIABETES, window=Window(365, "paper"))
    found = {item for seed in range(8) for item in labels(path, replace(task, seed=seed))[0].items()}
    assert found == {
        (("soon", 100), True),
        (("late", 300), True),
        (("never", 0), False),
        (("never", 10), False),
    }


def test_only_open_windows_are_predicted(folder):
    agent = Agent("logistic-regression", AFTER_DIABETES, 0.2)
    forecast = Patients(folder(visits=WINDOWS)).predict(agent)
    assert [(one.patient, one.visit) for one in forecast.predictions] == [("lost", "400"), ("once", "0")]
    assert forecast.excluded["the window has passed"] == 1


@settings(max_examples=12)
@given(
    st.lists(
        st.dictionaries(st.integers(0, 900), st.sampled_from([DIABETES, STROKE, COLD, FAILURE]), min_size=1),
        min_size=8,
        max_size=8,
    ),
    st.sampled_from(
        [load_task("heart-failure"), AFTER_DIABETES, replace(AFTER_DIABETES, window=Window(365, "paper"))]
    ),
)
def test_a_narrative_is_the_same_when_the_future_is_cut_off(tmp_path_factory, timelines, task):
    path, task = tmp_path_factory.mktemp("future") / "visits.csv", replace(task, history=True)
    path.write_text(table(**{f"p{number}": codes for number, codes in enumerate(timelines)}))
    members = list(Patients(path).cohort(task).members())
    pasts = {
        f"m{number:03}": {
            day: code for day, code in timelines[int(one.patient[1:])].items() if day <= int(one.visit)
        }
        for number, one in enumerate(members)
    }
    path.write_text(table(**pasts, z={0: COLD}))
    agent = Agent("logistic-regression", replace(load_task("heart-failure"), history=True), 0.2)
    assert [one.narrative for one in Patients(path).predict(agent).predictions[:-1]] == [
        one.text for one in members
    ]


def test_splits_are_by_patient_and_their_starts_keep_the_prevalence(sample):
    cohort = sample.cohort("heart-failure")
    assert len({(one.patient, one.split) for one in cohort.members()}) == 300
    training = cohort.splits[0]
    assert abs(sum(label for _, label in cohort.training[:50]) - 50 * training.positive / training.cases) <= 1


@pytest.mark.parametrize(
    ("task", "text", "message"),
    [
        ("heart-failure", "patient,visit,system,code\n1,a,icd10,I10\n1,b,icd10,I10\n", "order is unknown"),
        (AFTER_DIABETES, "patient,visit,system,code\n1,1,icd10,I10\n", "needs dates"),
        ("hart-failure", table(a={0: COLD}), "no task 'hart-failure'"),
    ],
)
def test_a_task_that_cannot_be_done(folder, task, text, message):
    with pytest.raises(AetioError, match=message):
        Patients(folder(visits=text)).cohort(task)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("icd9 = [428.0]", "Expected `str`, got `float`"),
        ('icd9 = ["410-414"]', "categories of a range"),
        ('icd10 = ["428"]', "no icd10cm code"),
        ("ccs = [999]", "no CCS group 999"),
        ('concepts = ["hart failure"]', "Try 'heart failure'"),
        ("", "needs icd9"),
        ('ccs = [53]\n[exlude]\nname = "x"', "no setting exlude"),
        ("ccs = [53]\nhistory = true", "no setting target.history"),
        ("ccs = [53]\n[window]\ndays = 0", "at least 1"),
        ("ccs = [53", "cannot be read as TOML"),
    ],
)
def test_a_faulty_task_file(tmp_path, text, message):
    (tmp_path / "task.toml").write_text(f'[target]\nname = "x"\n{text}')
    with pytest.raises(AetioError, match=message):
        load_task(tmp_path / "task.toml")


@pytest.mark.parametrize(
    ("entry", "is_target"),
    [
        ("snomed,53741008,Coronary arteriosclerosis", True),
        ("snomed,84114007,", True),
        ("snomed,1,Unstable angina (disorder)", True),
        ("snomed,1,Edema due to heart failure (disorder)", True),
        ("text,,Heart attack", True),
        ("text,,denies heart failure", False),
        ("text,,possible heart failure", False),
        ("text,,? heart failure", False),
        ("text,,stroke (mother)", False),
        ("snomed,1,Family history of stroke (situation)", False),
    ],
)
def test_which_entries_are_the_target(folder, entry, is_target):
    rows = "".join(f"{n},1,icd10,{COLD},\n{n},2,{entry}\n" for n in range(6))
    path = folder(visits=f"patient,visit,system,code,description\n{rows}")
    assert set(labels(path, Task(AFTER_DIABETES.target))[0].values()) == {is_target}


def test_the_dead_get_no_forecast(folder):
    path = folder(
        encounters="id,patient,start\n1,a,2020-01-01\n2,b,2020-01-01\n",
        patients="id,deathdate\na,2020-01-01\nb,\n",
    )
    forecast = Patients(path).predict(Agent("logistic-regression", load_task("heart-failure"), 0.2))
    assert ([one.patient for one in forecast.predictions], forecast.excluded) == (["b"], {"has died": 1})


def test_a_regression_says_which_entries_it_never_saw(folder):
    agent = Agent("logistic-regression", load_task("heart-failure"), 0.2, weights={"setting a visit": 0})
    [one] = Patients(folder(visits=table(a={0: "I10 J00 K30 L22 R05.9 R51.9"}))).predict(agent).predictions
    assert one.reasoning.startswith("Not seen in training, and so not weighed: acute nasopharyngitis")
    assert one.reasoning.endswith("; and 2 more.")
