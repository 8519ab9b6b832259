import json
import random
from dataclasses import replace

import pytest

from aetio import AetioError, Index
from aetio.extractor.finder import find_mentions
from aetio.extractor.mentions import stored_mentions
from aetio.extractor.pattern_set import load_pattern_set
from aetio.index.snapshot import open_snapshot

# Each sentence, and all its mentions that count, as "cause > effect".
COUNTED = {
    "Gallstones cause jaundice.": ["Gallstones > jaundice"],
    "Her fever was due to sepsis or lymphoma.": ["sepsis > fever", "lymphoma > fever"],
    "Cisplatin-induced nausea and vomiting in children.": ["Cisplatin > nausea", "Cisplatin > vomiting"],
    "Gout: a rare cause of back pain.": ["Gout > back pain"],
    "Lymphoma presenting as obstructive jaundice.": ["Lymphoma > obstructive jaundice"],
    "The commonest causes of ascites are cirrhosis and cancer.": ["cirrhosis > ascites", "cancer > ascites"],
    "Symptoms of Lyme disease include fever and headache.": [
        "Lyme disease > fever",
        "Lyme disease > headache",
    ],
    "Cough is a common side effect of captopril.": ["captopril > Cough"],
    "Myxoma should be considered in the differential diagnosis of syncope.": ["Myxoma > syncope"],
    "We report hyponatremia caused by cerebral salt wasting.": ["cerebral salt wasting > hyponatremia"],
    "He had seizures secondary to vitamin D deficiency.": ["vitamin D deficiency > seizures"],
    "Jaundice was caused by carcinoma of the head of the pancreas.": [
        "carcinoma of the head of the pancreas > Jaundice"
    ],
    "Diabetes mellitus type 1 can cause polyuria.": ["Diabetes mellitus type 1 > polyuria"],
    "Heart failure (HF) causes dyspnea.": ["Heart failure > dyspnea"],
    "Achalasia is a rare disorder characterized by dysphagia.": ["Achalasia > dysphagia"],
    "Aspirin use can lead to tinnitus.": ["Aspirin > tinnitus"],
    "Ondansetron did not prevent cisplatin-induced vomiting.": ["cisplatin > vomiting"],
    "We investigated cisplatin-induced vomiting.": ["cisplatin > vomiting"],
    "Gout is not an uncommon cause of fever.": ["Gout > fever"],
    "Malaria not only causes fever.": ["Malaria > fever"],
    "The fever was caused by malaria but not by typhoid.": ["malaria > fever"],
    "The use of trazodone caused syncope.": ["trazodone > syncope"],
    "Patients with documented exercise-induced angina were studied.": ["exercise > angina"],
    "Cough is caused by angiotensin converting enzyme inhibitors.": [
        "angiotensin converting enzyme inhibitors > Cough"
    ],
    "A false aneurysm caused the pain.": ["false aneurysm > pain"],
    "We describe a woman with a history of melanoma who presented with dyspnea.": [],
    "We describe a man with a history of gout presenting with fever.": [],
    "Heparin-induced thrombocytopenia: a case report.": ["Heparin > thrombocytopenia"],
    "Withdrawal of baclofen can cause seizures.": ["Withdrawal of baclofen > seizures"],
    "Mutations in the ASXL3 gene cause hypotonia.": ["Mutations in the ASXL3 gene > hypotonia"],
    "Sarcoidosis is rare, and this condition can cause cough.": ["Sarcoidosis > cough"],
    "Patients with Wilson disease often present with tremor.": ["Wilson disease > tremor"],
    "A presentation of angioedema causing confusion with child abuse.": [],
    "Large cell lung cancer can cause cough.": ["Large cell lung cancer > cough"],
    "The enzyme inhibitor captopril can cause cough.": ["captopril > cough"],
    "This rare condition can cause fever.": [],
    "It causes fever.": [],
    "Sumatriptan produced relief of headache.": [],
    "Baclofen caused the hiccups to stop.": [],
    "A 54-year-old farmer presented with fever.": [],
    "Fever was treated with aspirin.": [],
    "Her jaundice, at first attributed to hepatitis, was caused by a gallstone.": ["gallstone > jaundice"],
    "Lymphoma initially presented as jaundice.": ["Lymphoma > jaundice"],
    "We describe a man with sarcoidosis presenting as hoarseness.": ["sarcoidosis > hoarseness"],
    "We describe a boy who presented with vomiting due to volvulus.": ["volvulus > vomiting"],
    "Delirium is a common complication following hip arthroplasty.": ["hip arthroplasty > Delirium"],
    "Cough is a side effect associated with ramipril.": ["ramipril > Cough"],
    "Variants in KCNQ2 cause seizures.": ["Variants in KCNQ2 > seizures"],
    "A novel variant causes seizures.": [],
}
STANCES = {
    "Malaria may cause fever.": ("hedged", None),
    "The fever was probably due to malaria.": ("hedged", None),
    "Malaria cannot be excluded as a cause of fever.": ("hedged", None),
    "Not all chest pain is caused by ischemia.": ("hedged", None),
    "Not every headache is due to migraine.": ("hedged", None),
    "The fever was thought to be caused by malaria.": ("hedged", None),
    "The fever was initially thought to be caused by malaria.": ("hedged", "investigated"),
    "The cough was originally believed to be due to asthma.": ("hedged", "investigated"),
    "Aspirin was no more likely than placebo to cause nausea.": ("negated", "negated"),
    "Aspirin caused nausea no more often than placebo.": ("negated", "negated"),
    "Aspirin was more likely than placebo to cause nausea.": ("affirmed", None),
    "Aspirin caused nausea, but worked no more often than placebo.": ("affirmed", None),
    "Vaccines do not cause autism.": ("negated", "negated"),
    "There is no evidence that vaccines cause autism.": ("negated", "negated"),
    "We did not find that vaccines cause autism.": ("negated", "negated"),
    "Vaccines are unlikely to cause autism.": ("negated", "negated"),
    "Vaccines are not a cause of autism.": ("negated", "negated"),
    "Neither vaccines nor thimerosal cause autism.": ("negated", "negated"),
    "Metformin does not promote weight gain, raise insulin, or cause hypoglycemia.": ("negated", "negated"),
    "No vaccine caused autism.": ("negated", "negated"),
    "Aspirin caused no nausea or vomiting.": ("negated", "negated"),
    "Aspirin failed to induce vomiting.": ("negated", "negated"),
    "Morphine can relieve pain without causing nausea.": ("negated", "negated"),
    "The fever was not due to malaria.": ("negated", "negated"),
    "Malaria was ruled out as the cause of fever.": ("negated", "negated"),
    "We tested whether vaccines cause autism.": ("hedged", "investigated"),
    "Do vaccines cause autism?": ("hedged", "investigated"),
    "The claim that vaccines cause autism persists.": ("hedged", "investigated"),
    "Many parents believe that vaccines cause autism.": ("hedged", "investigated"),
    "Fever was associated with anemia.": ("affirmed", "associated"),
    "A woman with hypertension presented with jaundice.": ("affirmed", "associated"),
}


@pytest.fixture(scope="module")
def mentions(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mentions")
    lines = (json.dumps({"id": text, "abstract": text}) for text in [*COUNTED, *STANCES])
    (folder / "corpus.jsonl").write_text("\n".join(lines))
    index = Index(folder / "index")
    index.add(folder / "corpus.jsonl")
    return list(index.extract(set_aside=True))


@pytest.mark.parametrize("text", COUNTED)
def test_pairs(mentions, text):
    counted = [mention for mention in mentions if mention.document == text and not mention.set_aside]
    assert [f"{mention.cause.text} > {mention.effect.text}" for mention in counted] == COUNTED[text]


@pytest.mark.parametrize("text", STANCES)
def test_stances(mentions, text):
    assert {(m.assertion, m.set_aside) for m in mentions if m.document == text} == {STANCES[text]}


def test_offsets_count_characters_in_the_sentence(index_of):
    (mention,) = index_of("First. In 𝛼  and  β cases,\tMénière's disease causes vertigo.").extract()
    assert mention.sentence == "In 𝛼  and  β cases,\tMénière's disease causes vertigo."
    assert (mention.cause.start, mention.cause.end, mention.cause.concept) == (20, 37, "MESH:D008575")
    assert (mention.effect.start, mention.effect.end, mention.effect.text) == (45, 52, "vertigo")


def test_a_sentence_of_any_length_keeps_its_mentions(index_of):
    text = "Malaria causes fever; " * 400 + "x" * 100_000 + " is no name."
    mentions = list(index_of(text).extract())
    assert mentions[-1].cause.start > 8000
    assert {(m.sentence[m.cause.start : m.cause.end], m.effect.text) for m in mentions} == {
        ("Malaria", "fever")
    }


def test_unusual_spaces_give_the_same_names(index_of):
    text = (
        "We saw cerebral salt wasting (CSW). CSW causes hyponatremia. Rare zinc syndrome causes hyponatremia."
    )
    causes = index_of(text, text.replace(" ", "\xa0"), text.replace(" ", " \n")).causes("hyponatremia").causes
    assert sorted((cause.synonyms, cause.documents) for cause in causes) == [
        (["cerebral salt wasting"], 3),
        (["zinc syndrome"], 3),
    ]


def test_there_are_at_least_sixty_patterns_with_their_own_names():
    patterns = load_pattern_set("causes").patterns
    assert len({pattern.name for pattern in patterns}) == len(patterns) >= 60


def test_stored_mentions_are_what_the_patterns_find_in_any_order(sample_index):
    (segment,), bundled = open_snapshot(sample_index.folder).segments, load_pattern_set("causes")
    shuffled = replace(bundled, patterns=random.Random(0).sample(bundled.patterns, len(bundled.patterns)))
    assert list(find_mentions(segment, shuffled)) == list(stored_mentions(segment, None))


def test_any_jumble_of_words_gives_sound_mentions(index_of):
    words = (
        " ".join([*COUNTED, *STANCES]).split()
        + ["(", ")", "-", ",", ":", ";", "type", "2", "B", "(AB)", "of", "of", "'s", "this"] * 8
    )
    chance = random.Random(0)
    texts = [
        chance.choice([" ", " ", "-"]).join(chance.choices(words, k=chance.randint(2, 25)))
        for _ in range(3000)
    ]
    mentions = list(index_of(*texts).extract(set_aside=True))
    assert len(mentions) > 100
    for mention in mentions:
        first, last = sorted((mention.cause, mention.effect), key=lambda span: span.start)
        assert 0 <= first.start < first.end <= last.start < last.end <= len(mention.sentence)
        assert (first.text, last.text) == (first.text.strip(), last.text.strip())


def test_a_plain_statement_scores_higher_than_a_loose_one(index_of):
    index = index_of(
        "Malaria is a common cause of fever.",
        "Fever may be related to malaria.",
    )
    plain, loose = index.extract(set_aside=True)
    assert 0 <= loose.score < plain.score < 1


def test_own_patterns(index_of, tmp_path):
    index = index_of("Malaria explains fever.", "Gout does not explain fever.", "Sepsis causes fever.")
    patterns = tmp_path / "own.patterns"
    patterns.write_text("explains = cause:[] <nsubj explain >dobj effect:[]\n")
    found = [
        (m.cause.text, m.pattern, m.set_aside) for m in index.extract(["fever"], patterns, set_aside=True)
    ]
    assert found == [("Malaria", "explains", None), ("Gout", "explains", "negated")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:[] >dobj b:[]", "must always capture"),
        ("[treats]\ncause:[] effect:[]", "heading"),
        ("# x", "no pattern"),
    ],
)
def test_a_bad_pattern_file_is_explained(sample_index, tmp_path, text, message):
    (tmp_path / "bad").write_text(text)
    with pytest.raises(AetioError, match=message):
        sample_index.extract(patterns=tmp_path / "bad")
