"""Split a title or an abstract into sentences."""

import re
from itertools import groupby

from aetio.syntax.tokens import ABBREVIATIONS
from aetio.table_rows import CELL_BREAK, is_table_row

_CANDIDATE = re.compile(
    r"""[.?!\n] (?:                                           # a search skips quickly to one set of marks
        (?<=\n) \s*\n\s*+
      | (?<!\n) ["'”’)\]]{0,3}\s++
      | (?<=[a-z)]\.) (?=[A-Z][a-z]+\ |[A-Z]{4,20}[: ])
    )""",
    re.VERBOSE,
)
_HEADING = re.compile(
    r"""(?: [A-Z]{3,20}(?:\(S\))?(?:[ ,&/-]{1,3}[A-Z]{2,20}(?:\(S\))?){0,6}
      | (?: Abstract|Aims?|Background|Case|Conclusions?|Design|Discussion|Findings|Interpretation
          | Introduction|Materials?|Methods?|Objectives?|Purpose|Results?|Setting|Summary)
        (?:\ (?:and\ )?(?i:aims?|description|methods?|objectives?|presentation|purpose|reports?|summary))?
    ):\s++(?=[^a-z])""",
    re.VERBOSE,
)
_HEADING_WITHOUT_STOP = re.compile(
    r" (?<![A-Z,&] )(?:BACKGROUND|CASE [A-Z]{4,12}|CONCLUSIONS?|INTRODUCTION|METHODS|OBJECTIVES?|RESULTS): "
)
_ABBREVIATED = re.compile(rf"(?<![\w-])(?:{ABBREVIATIONS}|e\.\ ?g|i\.\ ?e|[A-Z]|(?:[A-Za-z]\.)+[A-Za-z])\.$")
_NEVER_LAST = re.compile(r"\b(?:approx|cf|Drs?|e\. ?g|i\. ?e|Mrs?|Prof|St|viz|vs)\.$")
_BEFORE_NUMBER = re.compile(r"\b(?:[Nn]os?|[Rr]efs?|[Vv]ol|pp?|[Cc]hr|Eq|Tab|ver)\.$")
_LETTER_IN_NAME = re.compile(
    r"""(?:(?:\d|°|degrees)\ ?
      | \b(?:vitamins?|hepatitis|type|group|factor|protein|class|grade|stage|and|or|complex|phase|influenza
          | fragile|chromosome|[a-z]+(?:in|ine|ase|ol|philia))\ )[A-Z]\.$""",
    re.VERBOSE | re.IGNORECASE,
)
_OPENER = re.compile(
    r"""(?: A|After|All|Although|Among|An|As|At|Because|Both|By|Despite|During|Each|For|He|Her|Here|His
      | However|If|In|It|Its|Most|No|On|One|Our|Patients|She|Since|Some|The|Their|There|These|They|This
      | Three|Thus|To|Two|We|When|While|With|[A-Z][a-z]+(?:ly|more|over|fore|tion|ment|ing|al|ic)
    )[ ,]""",
    re.VERBOSE,
)
# p53, mRNA, β-blockers and beta-blockers keep their small letter at the start of a sentence.
_SMALL_OPENER = re.compile(r"[a-z]{1,3}[A-Z\d]|[α-ω]|(?:alpha|beta|gamma)\b")
_PARAGRAPH = re.compile(r".+?(?:\n\n\s*+|\Z)", re.DOTALL)
_LOOK_BEHIND = 40


def split_sentences(text: str) -> list[str]:
    """Each sentence with the white space that follows it. A section heading is a sentence of its own."""
    text = text.strip()
    if CELL_BREAK not in text:
        return _split_prose(text)
    sentences: list[str] = []
    for is_row, run in groupby(_PARAGRAPH.findall(text), is_table_row):
        paragraphs = list(run)
        sentences += paragraphs if is_row else _split_prose("".join(paragraphs))
    return sentences


def _split_prose(text: str) -> list[str]:
    sentences: list[str] = []
    start = 0
    ends = [found.end() for found in _CANDIDATE.finditer(text) if _ends_sentence(text, found)]
    if ":" in text:
        ends = sorted({*ends, *(found.start() + 1 for found in _HEADING_WITHOUT_STOP.finditer(text))})
    for end in [*ends, len(text)]:
        while heading := _HEADING.match(text, start, end):
            sentences.append(heading.group())
            start = heading.end()
        if start < end:
            sentences.append(text[start:end])
        start = end
    return sentences


def _ends_sentence(text: str, candidate: re.Match[str]) -> bool:
    stop, following = candidate.start() + 1, candidate.end()
    if following == len(text) or candidate.group().count("\n") > 1:
        return True
    first = text[following]
    if first in ",;:)]=<>%" or (first.islower() and not _SMALL_OPENER.match(text, following)):
        return False
    last_word = max(text.rfind(" ", max(stop - _LOOK_BEHIND, 0), stop), stop - 12, 0)
    if not _ABBREVIATED.search(text, max(last_word - 3, 0), stop):
        return not (first.isdigit() and _BEFORE_NUMBER.search(text, last_word, stop))
    before = max(stop - _LOOK_BEHIND, 0)
    if _NEVER_LAST.search(text, before, stop):
        return False
    return bool(
        _OPENER.match(text, following)
        or _HEADING.match(text, following)
        or (first.isupper() and _LETTER_IN_NAME.search(text, before, stop))
    )
