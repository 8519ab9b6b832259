"""The extractor's classes of words. The data file says what each is for."""

from pathlib import Path

from aetio.word_lists import read_rows

DATA = Path(__file__).with_name("data")
_ROWS = read_rows(DATA / "words.txt")


def _words(name: str) -> frozenset[str]:
    return frozenset(word for row_name, words in _ROWS if row_name == name for word in words.split())


PATIENTS = _words("patient")
NEVER = _words("never") | PATIENTS
COMPOUNDING = _words("compounding")
GENERIC = _words("generic")
LIGHT = _words("light")
QUALIFIERS = _words("qualifier")
UNSPECIFIC = _words("unspecific")
LESSENING = _words("lessening")
LESIONS = _words("lesion")
NEGATING = _words("negating")
HEDGING = _words("hedging")
ASKING = _words("asking")
GUESSING = _words("guessing")
FORMERLY = _words("formerly")
UNNOTICED = _words("unnoticed")
LITOTES = _words("litotes")
AGENTIVE = _words("agentive")
NO_OPENERS = _words("no-opener")
CLASSES = _words("class")
TRAILING = _words("trailing")
RELATIONAL = _words("relational")
TAILS = {preposition: _words(f"takes-{preposition}") for preposition in ("in", "to", "from")}
LINKS = _words("link")
NAMESAKES = _words("namesake")
NUMBERED = _words("numbered")
ORGANS = _words("organ")
EMPTIEST = _words("emptiest")
SIZED = _words("sized")
DRUG_CLASSES = _words("drug-class")
RELIEVING = _words("relieving")
CUES = _words("cue")
PRESENTING = _words("presenting")
FINDINGS = [name for (name,) in read_rows(DATA / "findings.txt")]
OTHER_SENSES = {
    lemma: (after.split(), before.split()) for lemma, after, before in read_rows(DATA / "senses.tsv")
}
WELL_KNOWN_ABBREVIATIONS = dict(read_rows(DATA / "abbreviations.tsv"))
