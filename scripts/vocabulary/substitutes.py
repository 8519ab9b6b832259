"""Learn which words stand for each other in the bundled synonyms: python -m scripts.vocabulary.substitutes"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import permutations

from aetio.normalizer import CONDITIONS
from aetio.normalizer.modifiers import ROLES
from aetio.normalizer.substitutes import SUBSTITUTES
from aetio.normalizer.vocabulary import default_vocabulary

_LEAST_STRENGTH = 0.1
_MOST_SUBSTITUTES = 6


def learn_substitutes(concepts: Iterable[Collection[str]]) -> dict[str, dict[str, float]]:
    """From each concept's terms. Two that differ in one word are a vote for those two words."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    uses: Counter[str] = Counter()
    for terms in concepts:
        bags = {frozenset(term.split()) - ROLES["neutral"] for term in terms}
        fillers = defaultdict(set)
        for bag in bags:
            for word in bag:
                if len(word) > 2 and word.isalpha():
                    fillers[bag - {word}].add(word)
        pairs = {pair for words in fillers.values() for pair in permutations(words, 2)}
        uses.update({word for word, _ in pairs})
        for word, other in pairs:
            votes[word][other] += 1
    learnt = {}
    for word, others in sorted(votes.items()):
        # The added one keeps a single vote from being certain.
        strengths = {o: n / (1 + uses[word]) ** 0.75 / (1 + uses[o]) ** 0.25 for o, n in others.items()}
        best = sorted(strengths, key=lambda other: (-strengths[other], other))[:_MOST_SUBSTITUTES]
        if kept := {other: strengths[other] for other in best if strengths[other] >= _LEAST_STRENGTH}:
            learnt[word] = kept
    return learnt


def main() -> None:
    vocabulary = default_vocabulary()
    kinds, terms = vocabulary.kinds(), defaultdict(list)
    for term, id in vocabulary.terms():
        if kinds[id] in CONDITIONS:
            terms[id].append(term)
    lines = ["# Written by scripts/vocabulary/substitutes.py. A word, then each substitute and its strength."]
    for word, others in learn_substitutes(terms.values()).items():
        lines.append("\t".join([word, *(f"{other} {strength:.2f}" for other, strength in others.items())]))
    SUBSTITUTES.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
