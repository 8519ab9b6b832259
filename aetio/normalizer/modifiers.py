"""What a word does inside a name. The roles are explained in the data file."""

from aetio.normalizer.fingerprints import term_of
from aetio.normalizer.records import DATA
from aetio.word_lists import read_rows

ROLES: dict[str, set[str]] = {}
for _role, _words in read_rows(DATA / "modifiers.tsv"):
    ROLES.setdefault(_role, set()).update(map(term_of, _words.split()))
