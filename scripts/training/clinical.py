"""Make CRAFT, which is mouse genetics, look more like clinical prose.

Trees come from a small grammar of case-report wordings, and real trees get disease names and other casing.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from aetio.corpus import read_text
from aetio.syntax.trees import Form, Tree

GRAMMAR = Path(__file__).with_name("clinical_grammar.txt")
_ADJECTIVE = re.compile(r"(?:ic|al|ary|ory|ous|ive|[lr]ar|ile|ent|oid|ed|acute|severe|iac)$")
_PLURAL = re.compile(r"[^isu]s$")
_SMALL_WORD_TAGS = {"IN", "DT", "CC", "TO", "POS"}


class Clinic:
    def __init__(self, treebank: list[Tree], pubtator_files: Iterable[Path]) -> None:
        self._rules: dict[str, list[list[str]]] = defaultdict(list)
        for line in read_text(GRAMMAR).splitlines():
            if line and not line.startswith("#"):
                name, _, *body = re.findall(r"\[\S+|]|[^\s\]]+", line)
                self._rules[name].append(body)
        self._tag_counts: dict[str, Counter[str]] = defaultdict(Counter)
        for tree in treebank:
            for form in tree.forms:
                self._tag_counts[form.word][form.tag] += 1
        self._nouns: dict[str, list[str]] = defaultdict(list)
        for slot, name in sorted({entry for path in pubtator_files for entry in _entity_names(path)}):
            self._add_name(slot, name.split())

    def invent(self) -> Tree:
        tree = Tree([], [], [])
        root = self._grow(["SENTENCE"], tree)
        tree.heads[root], tree.labels[root] = root, "root"
        tree.forms[0] = _capitalised(tree.forms[0])
        return tree

    def vary(self, tree: Tree) -> Tree:
        forms, chance = tree.forms, random.random()
        if random.random() < 0.2:
            forms = [self._swap_noun(form) for form in forms]
        is_title = len(forms) < 25 and not any(form.tag in ("VBD", "PRP") for form in forms)
        if chance < (0.15 if is_title else 0.005):
            forms = [form if form.tag in _SMALL_WORD_TAGS else _capitalised(form) for form in forms]
        elif chance > 0.995:
            forms = [form._replace(text=form.text.upper()) for form in forms]
        if forms[-1].word == "." and random.random() < 0.03 and len(forms) - 1 not in tree.heads:
            return Tree(forms[:-1], tree.heads[:-1], tree.labels[:-1])
        return Tree(forms, tree.heads, tree.labels)

    def _swap_noun(self, form: Form) -> Form:
        if form.tag in self._nouns and form.word.islower() and random.random() < 0.3:
            return form._replace(text=random.choice(self._nouns[form.tag]))
        return form

    def _add_name(self, slot: str, words: list[str]) -> None:
        *modifiers, noun = tags = [self._guess_tag(word) for word in words]
        if noun in ("NN", "NNS") and set(modifiers) <= {"JJ", "NN", "VBN"}:
            body = []
            for word, tag in zip(words[:-1], tags, strict=False):
                body += ["[compound" if tag == "NN" else "[amod", f"{word}/{tag}", "]"]
            self._rules[slot].append([*body, f"{words[-1]}/{noun}"])
            self._nouns[noun].append(words[-1])

    def _guess_tag(self, word: str) -> str:
        if word.endswith("ing"):
            return "NN"
        if word in self._tag_counts:
            return self._tag_counts[word].most_common(1)[0][0]
        return "JJ" if _ADJECTIVE.search(word) else "NNS" if _PLURAL.search(word) else "NN"

    def _grow(self, body: list[str], tree: Tree) -> int:
        """Append one phrase to the tree, and return the position of its head."""
        head, dependents = -1, []
        for label, part in _parts(body):
            if label.startswith("?") and random.random() < 0.6:
                continue
            if label:
                dependents.append((self._grow(part, tree), label.lstrip("?")))
            elif "/" in part[0]:
                words, _, tag = part[0].rpartition("/")
                head = len(tree.forms)
                tree.forms.append(Form(random.choice(words.split("|")), "", tag))
                tree.heads.append(head)
                tree.labels.append("")
            else:
                head = self._grow(random.choice(self._rules[part[0]]), tree)
        for dependent, label in dependents:
            tree.heads[dependent], tree.labels[dependent] = head, label
        return head


def _parts(body: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each bracketed dependent with its label, and the head with none."""
    depth = start = 0
    for position, item in enumerate(body):
        depth += item.startswith("[") - (item == "]")
        if depth == 0:
            yield (body[start][1:], body[start + 1 : position]) if item == "]" else ("", [item])
            start = position + 1


def _entity_names(pubtator: Path) -> Iterator[tuple[str, str]]:
    for line in read_text(pubtator).splitlines():
        fields = line.split("\t")
        if (
            len(fields) > 5
            and fields[4] != "Modifier"
            and re.fullmatch(r"[a-z]{3,}( [a-z]{3,}){0,3}", fields[3])
        ):
            yield "DRUG" if fields[4] == "Chemical" else "DISEASE", fields[3]


def _capitalised(form: Form) -> Form:
    return form._replace(text=form.text[:1].upper() + form.text[1:])
