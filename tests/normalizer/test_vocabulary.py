import pytest

from aetio.normalizer import Kind, default_vocabulary, fingerprint

vocabulary = default_vocabulary()


def id_of(name):
    return vocabulary.lookup(name).id


@pytest.mark.parametrize(
    "names",
    [
        ("lupus", "SLE", "systemic lupus erythematosus"),
        ("angina", "angina pectoris"),
        ("cancer", "malignancy"),
        ("takotsubo", "stress-induced cardiomyopathy"),
        ("vaso-occlusive crisis", "sickle cell crisis"),
        ("DRESS", "DRESS syndrome"),
        ("coronary disease", "coronary artery disease"),
        ("common bile duct stones", "choledocholithiasis"),
        ("pancreatic cancer", "pancreatic carcinoma", "carcinoma of the pancreas"),
        ("imatinib", "imatinib mesylate"),
        ("herniated disk", "disc herniation"),
        ("ureteral stone", "ureteric calculi"),
    ],
)
def test_everyday_names_share_a_concept(names):
    assert len(set(map(id_of, names))) == 1


def test_a_word_is_not_the_acronym_that_it_spells():
    assert vocabulary.lookup("dress") is None


def test_links_and_kinds_agree_with_look_ups():
    links, kinds = dict(vocabulary.links()), vocabulary.kinds()
    assert links[fingerprint("hiccups")] == "MESH:D006606"
    assert kinds["MESH:D006606"] is Kind.SYMPTOM
    assert set(links.values()) <= kinds.keys()


def test_parents_and_children():
    assert vocabulary.parents(id_of("obstructive jaundice")) == [id_of("jaundice")]
    assert id_of("obstructive jaundice") in vocabulary.children(id_of("jaundice"))
    assert id_of("tumor") in vocabulary.parents(id_of("cancer"))


@pytest.mark.parametrize(
    ("name", "category", "system"),
    [
        ("hepatitis A", "infection", "digestive"),
        ("Escherichia coli", "infection", None),
        ("pancreatic cancer", "neoplasm", "digestive"),
        ("liver metastasis", "neoplasm", "digestive"),
        ("cisplatin", "drug", None),
        ("cephalosporins", "drug", None),
        ("carbon monoxide", "toxin or other chemical", None),
        ("cholecystectomy", "procedure", "digestive"),
        ("rib fracture", "injury", None),
        ("multiple sclerosis", "immune", "nervous"),
        ("aortic dissection", "vascular", "cardiovascular"),
        ("hypothyroidism", "metabolic", "endocrine"),
        ("Gilbert syndrome", "genetic", None),
        ("panic disorder", "psychiatric", "nervous"),
        ("cough", "symptom", "respiratory"),
        ("gallstones", "other", "digestive"),
    ],
)
def test_filing(name, category, system):
    assert (vocabulary.category(id_of(name)), vocabulary.organ_system(id_of(name))) == (category, system)


@pytest.mark.parametrize(
    ("name", "broader"),
    [
        ("inoperable pancreatic head cancer", "pancreatic cancer"),
        ("carcinoma of the head of the pancreas", "pancreatic carcinoma"),
        ("poorly differentiated carcinoma of the stomach", "gastric cancer"),
        ("herniated cervical disk", "disc herniation"),
        ("dengue infection", "dengue"),
        ("primary cytomegalovirus infection", "cytomegalovirus infection"),
        ("high-dose cisplatin", "cisplatin"),
        ("amiodarone therapy", "amiodarone"),
        ("severe hypertension", "hypertension"),
        ("pneumonia with empyema", "pneumonia"),
        ("recurrent episodes of pancreatitis", "recurrent pancreatitis"),
    ],
)
def test_broader(name, broader):
    assert vocabulary.broader(name).id == id_of(broader)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("vitamin Z deficiency", "vitamins"),
        ("non-cirrhosis", "cirrhosis"),
        ("pseudo-achalasia", "achalasia"),
        ("pseudo acute myocardial infarction", "myocardial infarction"),
        ("lupus-like syndrome", "lupus"),
        ("absence of fever", "fever"),
        ("nausea and vomiting", "vomiting"),
        ("ST segment depression", "depression"),
        ("left atrial hypertension", "hypertension"),
        ("gall bladder paralysis", "bladder paralysis"),
        ("cervical spine cancer", "cervical cancer"),
        ("pulmonary vein stenosis", "pulmonary stenosis"),
        ("low sodium", "sodium"),
        ("cisplatin withdrawal", "cisplatin"),
    ],
)
def test_broader_is_never_another_thing(name, other):
    found = vocabulary.broader(name)
    assert found is None or found != vocabulary.lookup(other)
