import bz2
import gzip
import json
import tempfile

import openpyxl
import pyarrow.csv
import pyarrow.parquet
import pytest

from aetio import AetioError, Patients
from aetio.ehr import icd
from tests.cli.test_commands import aetio

CLEAN = """\
patient,visit,date,system,code
007,1,2020-01-31,ICD9,038.9
007,1,2020-01-31,ICD10,I50.9
007,2,2020-02-03,ICD9,4019
"""
TOLD = [
    ("007", "1", "A patient had a visit. Diagnoses: unspecified septicemia; heart failure, unspecified."),
    ("007", "2", "A patient had a visit. Diagnoses: unspecified essential hypertension."),
]


def told(path):
    with Patients(path) as patients:
        return [(one.patient, one.visit, one.text) for one in patients.narratives()]


def dated(first, second):
    return CLEAN.replace("2020-01-31", first).replace("2020-02-03", second).encode()


SAVED = {
    "clean.csv": CLEAN.encode(),
    "semicolons.csv": CLEAN.replace(",", ";").encode(),
    "tabs.txt": CLEAN.replace(",", "\t").encode(),
    "bars.psv": CLEAN.replace(",", "|").encode(),
    "spaces.csv": CLEAN.replace(",", ", ").encode(),
    "quoted.csv": "".join(f'"{line}"\n' for line in CLEAN.replace(",", '","').splitlines()).encode(),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "mac.csv": CLEAN.replace("\n", "\r").encode(),
    "unicode.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "title.csv": f"Export of visits\n{CLEAN}".encode(),
    "title and gap.csv": f"Export of visits,,,,\n,,,,\n\n{CLEAN}\n\n,,,,\n".encode(),
    "hint.csv": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "twice.csv": (CLEAN + CLEAN).encode(),
    "headers.CSV": CLEAN.replace(
        "patient,visit,date,system", "Patient ID,ENCOUNTER_ID,Visit Date,Code System"
    ).encode(),
    "spelling.csv": CLEAN.replace("ICD9,038.9", "icd-9-cm,38.9")
    .replace("ICD10,I50.9", "ICD-10-CM,i509")
    .encode(),
    "no revision.csv": CLEAN.replace("ICD9", "ICD").replace("ICD10", "icd").encode(),
    "it's [a] *.csv": CLEAN.encode(),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
    "packed.csv.bz2": bz2.compress(CLEAN.encode()),
    "american.csv": dated("1/31/2020", "2/3/2020 1:30 PM"),
    "british.csv": dated("31/01/2020 08:00", "03/02/2020"),
    "german.csv": dated("04.01.2020", "03.02.2020"),
    "named.csv": dated("31-Jan-2020", '"Feb 3, 2020"'),
    "compact.csv": dated("20200131", "03FEB2020:10:00:00"),
    "zones.csv": dated("2020-01-31T23:00:00-05:00", "2020-02-03T01:00:00Z"),
}


@pytest.fixture(params=["small", "large"])
def _each_reader(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr("aetio.ehr.sources.tables._LEAST_MACHINE_MADE", 0)


def test_a_table_that_was_edited_by_hand(folder):
    assert told(folder(visits=CLEAN.replace("code\n", "code,note\r\n  \n"))) == TOLD


@pytest.mark.usefixtures("_each_reader")
@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    assert told(tmp_path / name) == TOLD


def test_a_workbook_a_parquet_file_and_a_pipe(tmp_path):
    book = openpyxl.Workbook()
    for line in CLEAN.splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "visits.xlsx")
    (tmp_path / "visits.csv").write_text(CLEAN)
    types = pyarrow.csv.ConvertOptions(column_types={"patient": pyarrow.string()})
    table = pyarrow.csv.read_csv(tmp_path / "visits.csv", convert_options=types)
    pyarrow.parquet.write_table(table, tmp_path / "visits.parquet")
    assert told(tmp_path / "visits.xlsx") == told(tmp_path / "visits.parquet") == TOLD
    lines = aetio("ehr", "narratives", "-", "--format", "jsonl", input=CLEAN).stdout.splitlines()
    assert [(one["patient"], one["visit"], one["text"]) for one in map(json.loads, lines)] == TOLD


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (dated("01/02/2020", "03/02/2020"), "day or the month first"),
        (dated("31/01/2020", "02/13/2020"), "has the day first"),
        (dated("1/31/20", "2/3/20"), "four-digit year"),
        (dated("2020-02-31", "2020-03-03"), "2020-02-31"),
        (CLEAN.replace("038.9", "389").encode(), "leading zero"),
        (CLEAN.replace("007,2", "Zoë,2").encode("cp1252"), "UTF-8"),
        (CLEAN.encode() + b"8,1,2020-01-01,ICD9,4019,x,y\n", "line 5: the row's cells"),
        (CLEAN.encode() + b'8,1,2020-01-01,ICD9,"4019\n', "visits.csv"),
        (gzip.compress(CLEAN.encode())[:-20], "visits.csv"),
        (b"a,b\n1,2\n", "no known layout"),
        (b"patient,visit,code\n", "no visit"),
        (b"", "visits.csv"),
    ],
)
@pytest.mark.usefixtures("_each_reader")
def test_what_is_unclear_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "visits.csv").write_bytes(content)
    with pytest.raises(AetioError, match=message):
        Patients(tmp_path / "visits.csv")


ADMISSIONS = "SUBJECT_ID,HADM_ID,ADMITTIME,DISCHTIME,ADMISSION_TYPE\n"
ADMISSIONS += "1,10,2150-01-01 10:00:00,2150-01-05 09:00:00,URGENT\n"


def test_mimic_iii_hides_a_high_age_and_a_drugs_bag(folder):
    path = folder(
        ADMISSIONS=ADMISSIONS,
        PATIENTS="SUBJECT_ID,GENDER,DOB\n1,F,1850-01-01 00:00:00\n",
        DIAGNOSES_ICD="SUBJECT_ID,HADM_ID,SEQ_NUM,ICD9_CODE\n1,10,10,V4581\n1,10,2,0389\n1,10,3,\n",
        PROCEDURES_ICD="SUBJECT_ID,HADM_ID,ICD9_CODE\n1,10,3893\n",
        PRESCRIPTIONS="SUBJECT_ID,HADM_ID,DRUG_TYPE,DRUG\n1,10,MAIN,FUROSEMIDE\n"
        "1,10,MAIN,Furosemide\n1,10,BASE,Vial\n",
    )
    assert told(path)[0][2] == (
        "A female patient aged 90 or more had an urgent admission of 4 days. "
        "Diagnoses: unspecified septicemia; "
        "aortocoronary bypass status. Procedures: venous catheterization, not elsewhere classified. "
        "Medications: furosemide."
    )


def test_mimic_iv_tells_revisions_apart_and_notices_lost_zeros_and_columns(folder):
    header = "subject_id,hadm_id,icd_code,icd_version\n"
    text = told(folder(admissions=ADMISSIONS, diagnoses_icd=f"{header}1,10,E8889,9\n1,10,E8889,10\n"))[0][2]
    assert "unspecified fall" in text
    assert "other specified metabolic disorders" in text
    with pytest.raises(AetioError, match="389 seems to have lost its leading zero"):
        Patients(folder(admissions=ADMISSIONS, diagnoses_icd=f"{header}1,10,389,9\n1,10,4019,9\n"))
    with pytest.raises(AetioError, match="no column icd_version"):
        Patients(folder(admissions=ADMISSIONS, diagnoses_icd="subject_id,hadm_id,icd_code\n1,10,I10\n"))


@pytest.mark.usefixtures("_each_reader")
def test_omop_prefers_an_icd_source_and_places_entries_without_a_visit(folder):
    path = folder(
        visit_occurrence="visit_occurrence_id,person_id,visit_concept_id,visit_start_date,visit_end_date\n"
        "5,1,9201,2020-01-01,2020-01-04\n",
        person="person_id,gender_concept_id,year_of_birth\n1,8507,1950\n",
        concept="concept_id\tconcept_name\tvocabulary_id\tconcept_code\n7\tGout\tSNOMED\t90560007\n"
        '8\tHeart failure\tICD10CM\tI50.9\n9\t"Dry" eye\tSNOMED\t46152009\n',
        condition_occurrence="person_id,condition_concept_id,condition_start_date,visit_occurrence_id,"
        "condition_source_value,condition_source_concept_id\n"
        "1,7,2020-01-02,,,\n1,7,2020-01-01,5,,8\n1,0,2020-01-01,5,LOCAL7,0\n1,9,2020-03-01,,,\n",
    )
    with Patients(path) as patients:
        [one] = patients.narratives()
        assert one.text.startswith("A male patient aged 70 had a hospital stay of 3 days.")
        assert all(name in one.text for name in ("gout", "heart failure, unspecified"))
        assert "eye" not in one.text
        assert (one.unknown, patients.left_out) == (["LOCAL7"], {"entries outside any visit": 1})


def test_the_uci_table_gets_its_zeros_back_and_keeps_readmission_out(folder):
    path = folder(
        diabetic_data="encounter_id,patient_nbr,gender,age,diag_1,diag_2,diag_3,metformin,insulin,glyburide-metformin,readmitted\n"
        "100,1,Male,[70-80),38,250.6,?,No,Up,Steady,<30\n99,1,Male,[70-80),428,?,?,No,No,No,NO\n"
    )
    start = "A male patient aged 70 to 79 had a hospital stay. Diagnoses: "
    assert told(path) == [
        ("1", "99", f"{start}heart failure."),
        (
            "1",
            "100",
            f"{start}septicemia; diabetes with neurological manifestations. "
            "Medications: glyburide / metformin; insulin.",
        ),
    ]


def coded(system, code, display=None, **more):
    return {"coding": [{"system": system, "code": code, "display": display}], **more}


def resources(patient="Patient/p", visit="Encounter/e"):
    own = {"subject": {"reference": patient, "display": "Ada Quill"}, "encounter": {"reference": visit}}
    snomed = "http://snomed.info/sct"
    return [
        {
            "resourceType": "Patient",
            "id": "p",
            "gender": "female",
            "birthDate": "1960-06",
            "name": [{"family": "Quill"}],
        },
        {
            "resourceType": "Encounter",
            "id": "e",
            "class": {"code": "EMER"},
            "period": {"start": "2020-05-01T23:30:00-08:00"},
        }
        | own,
        {"resourceType": "Condition", "code": coded(snomed, "90560007", "Gout (disorder)", text="Ada's toe")}
        | own,
        {"resourceType": "Condition", "code": coded("http://hl7.org/fhir/sid/icd-10-cm", "I10")} | own,
        {"resourceType": "Condition", "code": coded(snomed, "1", text="Ada Quill is dizzy")} | own,
        {"resourceType": "Condition", "code": {"text": "asthma"}, "verificationStatus": coded("", "refuted")}
        | own,
        {"resourceType": "Condition", "code": {"text": "stroke"}, "recordedDate": "2021-01-01"} | own,
        {"resourceType": "MedicationRequest", "medicationReference": {"reference": "Medication/m"}} | own,
        {
            "resourceType": "Medication",
            "id": "m",
            "code": coded("rxnorm", "1191", "Aspirin 81 MG Oral Tablet"),
        },
        {
            "resourceType": "MedicationStatement",
            "medicationReference": {"reference": "#own"},
            "contained": [{"id": "own", "code": {"text": "Warfarin 5 mg for Ada"}}],
        }
        | own,
        {"resourceType": "Observation"} | own,
    ]


def test_a_fhir_bundle_and_a_bulk_export_say_the_same(tmp_path):
    urls = {"p": "urn:uuid:1", "e": "urn:uuid:2"}
    entries = [{"fullUrl": urls.get(one.get("id")), "resource": one} for one in resources(*urls.values())]
    (tmp_path / "bundle.json").write_text(json.dumps({"resourceType": "Bundle", "entry": entries}, indent=1))
    (tmp_path / "all.ndjson").write_text("\n".join(map(json.dumps, resources())))
    text = (
        "A female patient aged 59 had an emergency visit. Diagnoses: essential (primary) hypertension; gout; "
        "an unrecognized diagnosis. Medications: aspirin 81 mg oral tablet; warfarin."
    )
    assert told(tmp_path / "bundle.json") == told(tmp_path / "all.ndjson") == [("p", "e", text)]
    assert sorted(Patients(tmp_path / "all.ndjson").left_out.values()) == [1, 1]
    (tmp_path / "all.ndjson").write_text("\n".join(map(json.dumps, resources()))[:-9])
    with pytest.raises(AetioError, match="line 11 is not whole JSON"):
        Patients(tmp_path / "all.ndjson")


def test_free_text_is_normalized_or_withheld_and_unknown_codes_are_shown(folder):
    rows = [
        "text,heart attack",
        "text,Myocardial Infarction",
        "text,pnemonia",
        "text,Ring Ada Quill",
        "ICD10,Q00.77",
    ]
    shared = [f"{number},1,text,Lives alone since 2019-03-04" for number in range(2, 7)]
    path = folder(visits="\n".join(["patient,visit,system,code", *(f"1,1,{row}" for row in rows), *shared]))
    result = aetio("ehr", "narratives", path, "--format", "json")
    first, second, *_ = json.loads(result.stdout)
    assert first["text"].endswith(
        ": myocardial infarction; pneumonia; an unrecognized diagnosis; unknown code Q0077."
    )
    assert second["text"].endswith(": lives alone since.")
    assert "2 unknown codes: icd10cm Q0077 (1), text 'Ring Ada Quill' (1)." in result.stderr
    assert len(json.loads(aetio("ehr", "unknown", path, "--format", "json").stdout)) == 2


def test_two_layouts_in_one_folder_are_not_mixed(folder):
    path = folder(visits=CLEAN)
    (path / "all.ndjson").write_text("\n".join(map(json.dumps, resources())))
    with pytest.raises(AetioError, match="Long table and FHIR"):
        Patients(path)


def test_the_working_copy_is_private_and_goes_even_after_a_fault(folder, tmp_path, monkeypatch):
    good, bad = folder(visits=CLEAN), folder(visits=CLEAN.replace("01-31", "13-45"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Patients(good):
        assert [path.stat().st_mode & 0o777 for path in tmp_path.glob("aetio-*")] == [0o700]
    with pytest.raises(AetioError) as kept:
        Patients(bad)
    assert kept.value
    assert list(tmp_path.glob("aetio-*")) == []


@pytest.mark.parametrize(
    ("system", "code", "group"),
    [
        ("icd9cm", "2724", 53),
        ("icd9cm", "272", 53),
        ("icd9cm", "2727", 58),
        ("icd10cm", "E7849", 53),
        ("icd10cm", "I50", 108),
    ],
)
def test_ccs_groups(system, code, group):
    assert icd.group_of(system, code) == group


@pytest.mark.parametrize(
    ("name", "schema", "visits", "pairs"),
    [
        ("uci_diabetes130", "UCI diabetes", 101_766, 30_248),
        ("mimic3_demo", "MIMIC-III", 129, 29),
        ("mimic4_demo", "MIMIC-IV", 275, 175),
        ("omop_synthea27nj", "OMOP", 1791, None),
        ("synthea_csv", "Synthea", 604, None),
        ("fhir_bulk", "FHIR", 1215, None),
        ("fhir_bundles", "FHIR", 26, None),
    ],
)
def test_real_samples(shared, name, schema, visits, pairs):
    with Patients(shared / "data/ehr" / name) as patients:
        assert (patients.schema, len(list(patients.narratives()))) == (schema, visits)
        assert len(patients.unknown_codes()) <= 3
        assert not pairs or sum(split.cases for split in patients.cohort("heart-failure").splits) == pairs


@pytest.mark.parametrize(
    "title", ["admit_date", "admittime", "DX Date", "visit_start_date", "date of service"]
)
def test_dates_decide_the_order_under_any_usual_title(folder, title):
    text = CLEAN.replace("date", title).replace("007,1,", "007,9,")
    assert [visit for _, visit, _ in told(folder(visits=text))] == ["9", "2"]
    with pytest.raises(AetioError, match="has dates under 'seen'"):
        Patients(folder(visits=CLEAN.replace("date", "seen")))


def test_shards_and_ids_that_pandas_made_floats(folder):
    header = "subject_id,hadm_id,icd9_code\n"
    path = folder(
        admissions=ADMISSIONS,
        patients="subject_id,gender\n1.0,M\n",
        diagnoses_icd=f"{header}1,10.0,4019\n1,11,4280\n",
        diagnoses_icd_part2=f"{header}1,10,2749\n",
        patients_notes="who,what\n",
    )
    with Patients(path) as patients:
        [one] = patients.narratives()
        assert one.text.startswith("A male patient")
        assert one.text.endswith("Diagnoses: gout, unspecified; unspecified essential hypertension.")
        assert patients.left_out == {"entries outside any visit": 1}
        assert patients.missing_tables == ["procedures_icd", "prescriptions"]


@pytest.mark.parametrize(
    ("row", "wording"),
    [
        ("SNOMED,84114007.0,Heart failure", "Diagnoses: heart failure."),
        ("SNOMED,1,Pain in left knee after fall", "Diagnoses: pain in left knee after fall."),
        ("SNOMED,1,John Smith seen 3 March", "Diagnoses: an unrecognized diagnosis."),
        ("ICD10,,wife Mary informed", "Diagnoses: an unrecognized diagnosis."),
        ("text,,? heart failure", "Diagnoses: ? heart failure."),
        ("text,,aspirin 81 mg allergy", "Diagnoses: an unrecognized diagnosis."),
    ],
)
def test_a_long_tables_descriptions_may_have_been_typed(folder, row, wording):
    assert told(folder(visits=f"patient,visit,system,code,description\n1,1,{row}\n"))[0][2].endswith(wording)


def test_an_open_end_and_an_output_that_is_an_input(folder):
    path = folder(encounters="id,patient,start,stop\n1,a,2020-01-01,9999-12-31\n", visits=CLEAN)
    assert told(path) == [("a", "1", "A patient had a visit. Nothing was recorded.")]
    file = path / "visits.csv"
    assert (
        "is an input"
        in aetio("ehr", "train", file, "--task", "heart-failure", "--output", file, status=2).stderr
    )
    assert "is an input" in aetio("extract", file, "--output", file, status=2).stderr
    assert file.read_text() == CLEAN
