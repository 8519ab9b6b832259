"""The matcher's oracle: one sentence at a time, by trying everything."""

from aetio.extractor.term_tagger import find_terms
from aetio.index.terms import ENTITY_TYPES
from aetio.patterns.matcher import ABSENT
from aetio.patterns.pattern import Distance, Need
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP
from aetio.syntax.trees import Forest
from tests.handmade import edges_of


def naive_matches(tree, pattern):
    edges, tokens = edges_of(tree), range(len(tree.forms))

    terms = find_terms(Forest.from_trees([tree]))
    types = {
        head: ENTITY_TYPES[terms.entities[code][0]]
        for head, code in zip(terms.head, terms.entity, strict=True)
    }

    def holds(constraint, token):
        form = tree.forms[token]
        if constraint.field == "entity":
            return types.get(token, "none") in constraint.values
        if constraint.field == "tag":
            return any(
                v == form.tag or (v[-1] == "*" and form.tag.startswith(v[:-1])) for v in constraint.values
            )
        return any(is_at(constraint.field, value.split(), token) for value in constraint.values)

    def is_at(field, words, token):
        return any(is_phrase(field, words, first) and head(words, first) == token for first in tokens)

    def is_phrase(field, words, first):
        forms = tree.forms[first : first + len(words)]
        seen = (
            {"lemma": [f.lemma], "word": [f.word.lower()], "term": [f.lemma, f.word.lower()]} for f in forms
        )
        return len(forms) == len(words) and all(
            word in own[field] for word, own in zip(words, seen, strict=True)
        )

    def head(words, first):
        before = next((at for at in range(1, len(words)) if words[at] in ("of", "to")), len(words))
        span = range(first, first + len(words))
        tops = [
            token for token in span[:before] if tree.heads[token] == token or tree.heads[token] not in span
        ]
        return (tops or span[:before])[-1]

    def reaches(step, token, other):
        if isinstance(step, Distance):
            return step.least <= other - token <= step.most
        for label in step.labels:
            dependent, head = (token, other) if label >= UP else (other, token)
            is_own = tree.heads[dependent] == head and tree.labels[dependent] == GRAPH_LABELS[label % UP]
            if (token, label, other) in edges and (is_own or label not in step.unless_derived):
                return True
        return False

    def follow(link, token, used):
        return [
            result
            for other in tokens
            if other not in used and reaches(link.step, token, other)
            for result in assign(link.node, other, used)
        ]

    def assign(node, token, used):
        """Each way to match the node at the token: the captures, and the tokens used so far."""
        if any(holds(constraint, token) == constraint.is_negated for constraint in node.test):
            return []
        results = [({node.capture: token}, used | {token})]
        for link in node.links:
            if link.need is Need.REQUIRED:
                results = [
                    (old | new, now) for old, then in results for new, now in follow(link, token, then)
                ]
                continue
            branch = [captures for captures, _ in follow(link, token, {token})]
            if link.need is Need.OPTIONAL:
                results = [(old | new, then) for old, then in results for new in branch or [{}]]
            elif branch:
                return []
        return results

    found = (captures for token in tokens for captures, _ in assign(pattern, token, set()))
    return {tuple(captures.get(name, ABSENT) for name in pattern.captures) for captures in found}
