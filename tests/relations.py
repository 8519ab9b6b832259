"""Invented sentences in which a few pairs recur in several wordings, as bootstrapping needs."""

PAIRS = [
    ("sciatica", "herniation"),
    ("jaundice", "cirrhosis"),
    ("fever", "malaria"),
    ("cough", "asthma"),
    ("ascites", "tuberculosis"),
    ("headache", "meningitis"),
]
SENTENCES = [
    *(f"The {effect} was caused by {cause}." for effect, cause in PAIRS),
    *(f"We report {effect} secondary to {cause}." for effect, cause in PAIRS[1:4]),
    *(f"Severe {cause} leads to {effect}." for effect, cause in PAIRS[2:5]),
    "We report diplopia secondary to sarcoidosis.",
    "Severe hypothyroidism leads to constipation.",
    "The sciatica resolved before the herniation.",
]
CAUSED_BY = "<>effect:[tag=FW|NN*] <nsubjpass [lemma=cause] >nmod_by <>cause:[tag=FW|NN*]"
SECONDARY_TO = "<>effect:[tag=FW|NN*] >nmod_secondary_to <>cause:[tag=FW|NN*]"
