"""One name for a code system, a kind of entry or a setting, however the tables spell it."""

import re
from functools import lru_cache
from pathlib import Path

from aetio.word_lists import read_rows

_WORDINGS = read_rows(Path(__file__).with_name("data") / "wordings.tsv")


@lru_cache(1 << 12)
def standard_name(of: str, written: str) -> str | None:
    found = (
        name for group, name, spellings in _WORDINGS if group == of and re.search(spellings, written.lower())
    )
    return next(found, None)


def system_of(written: str) -> str:
    """One that is not known keeps its spelling."""
    return standard_name("system", re.sub(r"[\W_]", "", written)) or written
