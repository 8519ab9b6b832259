"""Queries that need no parser: keywords in any order, and sequences with gaps."""

import re
from dataclasses import replace

from aetio.patterns.look_up import words_of
from aetio.patterns.notation import FARTHEST, MOST_NODES
from aetio.patterns.pattern import ANYWHERE, UNBOUNDED, Constraint, Distance, Link, Need, Node
from aetio.patterns.query.marks import MarkReader, Marks
from aetio.patterns.word_notation import read_test

GAP = r"(?:\.\.\.|…) (?: (\d{1,3}) (?:-(\d{1,3}))? (?:\.\.\.|…) )?"
_OPERATORS = re.compile(
    r""""[^"]*"|(?<!\S)['‘](?P<phrase>[^'’"]+)['’](?!\S)|\s++(?:OR(?=\s)|\|)\s*|\s++AND(?=\s)|\bNOT\s+"""
)
_NOTHING_TO_FIND = 'There is no word that must be found. Add one without "!" or "?".'


def read_keywords(text: str) -> Node:
    reader = MarkReader(_OPERATORS.sub(_as_mark, text))
    words: list[tuple[Marks, Node]] = []
    while not reader.take("$"):
        if bracket := reader.take_here(r"[()](?=.*\|)"):
            reader.fail("Keywords are not grouped in brackets. Write: fever|pyrexia rash", bracket.start())
        # People type questions and titles.
        if not reader.take_here(r"[(),;.] | [?!:](?!\S)"):
            words.append(_read_word(reader, len(words)))
    root = next((node for marks, node in words if marks.need is Need.REQUIRED), None)
    if root is None:
        reader.fail(_NOTHING_TO_FIND, 0)
    links = (Link(ANYWHERE, node, marks.need) for marks, node in words if node is not root)
    return replace(root, links=tuple(links))


def read_sequence(text: str) -> Node:
    reader = MarkReader(text)
    chain: list[Link] = []
    leading: list[Link] = []
    gap, optional, count = Distance(1, 1), None, 0
    while not reader.take("$"):
        if found := reader.take_here(GAP):
            gap = _gap(reader, found)
            continue
        marks, node = _read_word(reader, count)
        # With open gaps on both sides, it does not matter where a phrase starts or ends.
        is_loose = (not chain or gap.most == UNBOUNDED) and re.match(
            r"\s*(?:$|(?:\.\.\.|…)(?!\d))", reader.text[reader.at :]
        )
        for part in [node] if is_loose else _single_words(reader, marks, node):
            count += 1
            if marks.need is not Need.REQUIRED and chain:
                optional = marks if marks.need is Need.OPTIONAL else optional
                chain[-1] = _with_links(chain[-1], Link(gap, part, marks.need))
            elif marks.need is not Need.REQUIRED:
                leading.append(Link(gap, part, marks.need))
            elif optional:
                reader.fail(
                    "Only a word at either end can be optional. Write ...0-1... for this one.", optional.at
                )
            else:
                branches = () if chain else (replace(link, step=gap.reversed()) for link in leading)
                chain.append(_with_links(Link(gap, part), *branches))
            gap = Distance(1, 1)
    if not chain:
        reader.fail(_NOTHING_TO_FIND, 0)
    while len(chain) > 1:
        last = chain.pop()
        chain[-1] = _with_links(chain[-1], last)
    return chain[0].node


def _as_mark(found: re.Match[str]) -> str:
    if found["phrase"]:
        return f'"{found["phrase"]}"'
    return {"OR": "|", "|": "|", "AND": "", "NOT": "!"}.get(found[0].strip(), found[0])


def _read_word(reader: MarkReader, before: int) -> tuple[Marks, Node]:
    if before >= MOST_NODES:
        reader.fail(f"A query can have at most {MOST_NODES} words.")
    marks = reader.marks()
    if written := reader.take_here(r"[A-Z]\.[ ][a-z]{3,} | [(),;:.%=<>]"):
        test = frozenset([Constraint("term", frozenset([written[0].lower()]))])
    else:
        test = frozenset() if reader.take_here(r"\*") else read_test(reader)
    values = [value for one in test if one.field != "tag" and not one.is_negated for value in one.values]
    return marks, reader.node(marks, test, min(values, default=""))


def _gap(reader: MarkReader, found: re.Match[str]) -> Distance:
    if not found[1]:
        return Distance(1, UNBOUNDED)
    least, most = int(found[1]), int(found[2] or found[1])
    if not least <= most < FARTHEST:
        reader.fail(f"A gap is under {FARTHEST} words, the lesser number first: ...0-3...", found.start())
    return Distance(least + 1, most + 1)


def _single_words(reader: MarkReader, marks: Marks, node: Node) -> list[Node]:
    """A phrase stands at its head, so its neighbours would be measured from the wrong word."""
    phrases = [
        value for one in node.test if one.field != "tag" for value in one.values if words_of(value)[1:]
    ]
    if not phrases:
        return [node]
    if node.test != {Constraint("term", frozenset(phrases[:1]))} or marks.is_marked:
        reader.fail(
            f"In a sequence, {phrases[0]!r} is several words. Write them one by one, or put ... beside it.",
            marks.at,
        )
    words = words_of(phrases[0])
    if len(words) > MOST_NODES:
        reader.fail(f"A query can have at most {MOST_NODES} words.", marks.at)
    return [Node("", frozenset([Constraint("term", frozenset([word]))])) for word in words]


def _with_links(link: Link, *links: Link) -> Link:
    return replace(link, node=replace(link.node, links=link.node.links + links))
