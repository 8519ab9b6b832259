"""Rules for the values that every format shares."""

import re
from collections.abc import Iterable

from aetio.corpus.records import RecordError

MAX_PMID = 2**31 - 1

# Data frames write whole numbers as 123.0 once a column has a gap.
_PMID = re.compile(r"(?:pmid:?\s*)?([0-9]{1,10})(?:\.0*)?", re.IGNORECASE)
_SPECIES_OR_AGE = re.compile(
    r"Humans|Animals|Adolescent|(?:Young )?Adult|Middle Aged|(?:Infant|Child|Aged)(?:, .*)?", re.IGNORECASE
)
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|2[01])[0-9]{2}(?![0-9])")


def parse_pmid(text: str) -> int:
    match = _PMID.fullmatch(text.strip())
    if not match or not 0 < int(match[1]) <= MAX_PMID:
        raise RecordError(f"the PMID {excerpt(text)} is not a whole number from 1 to {MAX_PMID}")
    return int(match[1])


def pubmed_id(pmid: int) -> str:
    return f"pmid:{pmid}"


def first_year(date: str) -> int | None:
    """The year of a date in any layout, such as "2019-05-01" or "1998 Dec-1999 Jan"."""
    match = _YEAR.search(date)
    return int(match[0]) if match else None


def labels_of(publication_types: Iterable[str], headings: Iterable[str]) -> tuple[str, ...]:
    kept = (heading for heading in map(str.strip, headings) if _SPECIES_OR_AGE.fullmatch(heading))
    return tuple(sorted({*filter(None, map(str.strip, publication_types)), *kept}))


def excerpt(text: str, length: int = 40) -> str:
    """The start of a value, quoted so that it is safe to print."""
    return repr(text[:length]) + ("..." if len(text) > length else "")
