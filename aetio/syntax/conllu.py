"""Read and write CoNLL-U."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from aetio.errors import AetioError
from aetio.syntax.trees import Form, Tree

_UNIVERSAL_TAGS = {
    tag: universal
    for universal, tags in {
        "ADJ": "AFX JJ JJR JJS",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "EX PRP PRP$ WP WP$",
        "PROPN": "NNP NNPS",
        "PUNCT": "'' `` , . : -LRB- -RRB- HYPH",
        "SYM": "$ SYM",
        "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for tag in tags.split()
}
_COLUMNS = 10


@dataclass(frozen=True, slots=True)
class ConlluSentence:
    comments: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    # Multiword tokens such as "3-4 cannot", by the number of their first word.
    ranges: dict[str, str] = field(default_factory=dict)

    @property
    def tokens(self) -> list[str]:
        return [row[1] + ("" if "SpaceAfter=No" in row[9] else " ") for row in self.rows]

    def gold_tree(self) -> Tree:
        forms = [Form(token, row[2], row[4]) for token, row in zip(self.tokens, self.rows, strict=True)]
        heads = [int(row[6]) - 1 if row[6] != "0" else position for position, row in enumerate(self.rows)]
        return Tree(forms, heads, [row[7] for row in self.rows])


def read_conllu(text: str, source: str) -> Iterator[ConlluSentence]:
    sentence = ConlluSentence()
    for number, line in enumerate([*text.split("\n"), ""], start=1):
        row = line.rstrip("\r").split("\t")
        if not line.strip():
            if sentence.rows:
                yield sentence
                sentence = ConlluSentence()
        elif line.startswith("#"):
            sentence.comments.append(line.rstrip())
        elif len(row) != _COLUMNS or not row[1].strip():
            raise AetioError(
                f"{source}, line {number}: a CoNLL-U row needs a word and 10 tab-separated columns."
            )
        elif "-" in row[0]:
            sentence.ranges[row[0].partition("-")[0]] = "\t".join(row)
        elif row[0] == str(len(sentence.rows) + 1):
            sentence.rows.append(row)
        elif "." not in row[0]:
            raise AetioError(
                f"{source}, line {number}: expected word {len(sentence.rows) + 1}, found {row[0]!r}. "
                "Is a blank line missing between two sentences?"
            )


def format_conllu(tree: Tree, source: ConlluSentence) -> str:
    lines = list(source.comments)
    for position, (form, head, label) in enumerate(zip(tree.forms, tree.heads, tree.labels, strict=True)):
        number = str(position + 1)
        if number in source.ranges:
            lines.append(source.ranges[number])
        is_joined = form.text == form.word and position + 1 < len(tree.forms)
        misc = source.rows[position][9] if source.rows else "SpaceAfter=No" if is_joined else "_"
        universal = "AUX" if label.startswith(("aux", "cop")) else _UNIVERSAL_TAGS.get(form.tag, "X")
        governor = "0" if head == position else str(head + 1)
        lines.append(
            "\t".join([number, form.word, form.lemma, universal, form.tag, "_", governor, label, "_", misc])
        )
    return "\n".join(lines) + "\n\n"
