"""Read and write the test on one word, which every kind of query spells the same way."""

import re
from collections.abc import Iterable

from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.pattern import Constraint, Test
from aetio.patterns.scanner import Scanner, hint

# A period or a hyphen at the end belongs to what follows, as in "caused...by".
_BARE = r"[\w+/-] (?: [\w'’+/-] | \.(?=\w) | (?<=\d),(?=\d) )*+"
_VALUE = rf"""(?: "(?:[^"]|"")++" | {_BARE} \*? )"""
VALUES = rf"{_VALUE} (?: \| {_VALUE} )*+"
_FIELDS = ("lemma", "word", "tag", "entity", "name")
_SHORT_FIELDS = {field[0]: field for field in _FIELDS[:4]}
_PENN_TAGS = """ADD AFX CC CD DT EX FW HYPH IN JJ JJR JJS LS MD NFP NN NNP NNPS NNS PDT POS PRP RB RBR RBS
    RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WRB XX"""
_OTHER_TYPE_NAMES = {"drug": "chemical", "species": "organism", "condition": "disease|symptom"}


def read_test(scanner: Scanner) -> Test:
    if not scanner.take(r"\["):
        return frozenset([Constraint("term", _read_values(scanner, "term"))])
    return read_constraints(scanner)


def read_constraints(scanner: Scanner, by_example: bool = False) -> Test:
    """What follows a "[". In an example a field needs no values: it takes those of the example's word."""
    constraints: list[Constraint] = []
    while not scanner.take(r"\]"):
        found = scanner.take(r"&?\s*(\w+)\s*(!?=)?" if constraints else r"(\w+)\s*(!?=)?")
        if not found:
            scanner.fail('Expected a test such as lemma=cause, or "]".')
        field = _SHORT_FIELDS.get(found[1].lower(), found[1].lower())
        if field not in _FIELDS:
            advice = hint(field, _FIELDS) or " Use lemma, word, tag, entity or name: [lemma=cause]"
            scanner.fail(f"There is no field {found[1]!r}.{advice}", found.start(1))
        if not found[2] and not by_example:
            scanner.fail(f'Expected "=" and a value after {found[1]}.')
        values = _read_values(scanner, field) if found[2] else frozenset()
        constraints.append(Constraint(field, values, found[2] == "!="))
    return frozenset(constraints)


def write_test(test: Test) -> str:
    written = [
        f"{field}{'!' * is_negated}={write_values(values, field == 'tag')}"
        for field, values, is_negated in sorted(
            test, key=lambda one: (one.field, one.is_negated, sorted(one.values))
        )
    ]
    return written[0].removeprefix("term=") if is_bare(test) else f"[{' & '.join(written)}]"


def write_values(values: Iterable[str], are_tags: bool = False) -> str:
    bare = _BARE + r"\*?" * are_tags
    return "|".join(
        value if re.fullmatch(bare, value, re.VERBOSE) else '"' + value.replace('"', '""') + '"'
        for value in sorted(values)
    )


def is_bare(test: Test) -> bool:
    return [constraint.field for constraint in test] == ["term"]


def _read_values(scanner: Scanner, field: str) -> frozenset[str]:
    found = scanner.take(VALUES)
    if not found and scanner.take_here('(?=")'):
        scanner.fail("This quotation mark is not closed. Add one at the end of the phrase.")
    if not found:
        scanner.fail('Expected a word, or [] for any word. Put punctuation in quotes: ","')
    written = re.findall(_VALUE, found[0], re.VERBOSE)
    if field != "tag" and any(value.endswith("*") for value in written):
        scanner.fail("Only a tag can end in *. List the words: cause|caused", found.start())
    plain = (value[1:-1].replace('""', '"') if value[0] == '"' else value for value in written)
    values = frozenset(
        " ".join((str.upper if field == "tag" else str.lower)(value).split()) for value in plain
    )
    for value in sorted(values):
        if problem := _problem(field, value):
            scanner.fail(problem, found.start())
    return values


def _problem(field: str, value: str) -> str | None:
    if not value:
        return "There is no word between these quotation marks."
    if field == "entity" and value not in ENTITY_TYPES:
        near = _OTHER_TYPE_NAMES.get(value)
        advice = f" Did you mean {near}?" if near else hint(value, ENTITY_TYPES)
        return f"The entity types are {', '.join(ENTITY_TYPES)}.{advice}"
    if field == "tag" and value.isalpha() and value not in _PENN_TAGS.split():
        return f"There is no tag {value}. Use NN* for nouns, VB* for verbs or JJ* for adjectives."
    return None
