"""What the scorer is told about a candidate. Retrain the scorers after changing this."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from aetio.extractor.arguments import Argument
from aetio.extractor.candidates import STRONG, Candidate
from aetio.extractor.lexicon import CUES, PATIENTS
from aetio.extractor.sentence import Sentence
from aetio.index.terms import ENTITY_TYPES
from aetio.syntax.content_tree import GRAPH_LABELS
from aetio.syntax.graph import UP

#: Features that depend on the rest of the document start with this.
DOCUMENT_PREFIX = "doc"
_STEPS = {code + up: "><"[up > 0] + label for code, label in enumerate(GRAPH_LABELS) for up in (0, UP)}
_LISTING = frozenset([">conj", "<conj", ">appos", "<appos"])
_FARTHEST = 60


def describe(sentence: Sentence, candidates: list[Candidate]) -> list[list[str]]:
    rivals, partners = defaultdict(list), defaultdict(list)
    for candidate in candidates:
        if candidate.trust >= STRONG:
            rivals[candidate.effect.phrase.head].append(candidate.cause.phrase.head)
            partners[candidate.cause.phrase.head].append(candidate.effect.phrase.head)
    shapes = _shapes(sentence)
    described = []
    for candidate in candidates:
        cause, effect = candidate.cause.phrase.head, candidate.effect.phrase.head
        types = _type(candidate.cause), _type(candidate.effect)
        named = sorted({match.pattern.name for match in candidate.matches if match.pattern.is_specific})
        others = [rival for rival in rivals[effect][:9] if rival != cause]
        is_outdone = any(abs(rival - effect) < abs(cause - effect) for rival in others)
        roles = bool(rivals[cause]), bool(partners[cause]), bool(partners[effect])
        context = f"{bool(named)}|{cause < effect}"
        described.append(
            [
                *(f"pattern={name}" for name in named),
                *(f"pattern={name}|{types[0]}" for name in named),
                f"trust={candidate.trust}|{min(len(named), 3)}|{candidate.cause.name.standing.name}",
                f"types={types}|{context}",
                f"effect={candidate.effect.name.standing.name}",
                f"rival={bool(others)}|{is_outdone}|{context}",
                f"roles={roles}|{context}",
                *_argument(sentence, shapes, "c", candidate.cause),
                *_argument(sentence, shapes, "e", candidate.effect),
                *_path(sentence, shapes, candidate, types[0]),
                *_between(shapes, candidate),
            ]
        )
    return described


def _shapes(sentence: Sentence) -> list[str]:
    """Lemmas, with a class in place of each term and each patient, so that the scorer learns wordings."""
    shapes = [
        "PATIENT" if lemma in PATIENTS else "0" if lemma[:1].isdigit() else lemma for lemma in sentence.lemmas
    ]
    for term in sentence.terms.values():
        shapes[term.start : term.end] = [""] * (term.end - term.start)
        shapes[term.head] = ENTITY_TYPES[term.type].upper()
    return shapes


def _type(argument: Argument) -> str:
    term = argument.term
    return ENTITY_TYPES[term.type] + "-inside" * (term.head != argument.phrase.head) if term else "none"


def _argument(sentence: Sentence, shapes: list[str], role: str, argument: Argument) -> Iterator[str]:
    start, head, head_end, end = argument.phrase
    before = start - 1 - (sentence.tags[start - 1] == "DT")
    yield f"{role}.head={sentence.lemmas[head]}"
    yield f"{role}.shape={sentence.tags[head]}|{min(head_end - start, 4)}|{end > head_end}"
    yield f"{role}.first={shapes[start]}"
    yield f"{role}.before={shapes[start - 1]}"
    yield f"{role}.before={shapes[before - 1]} {shapes[before]}"
    yield f"{role}.after={shapes[end]}"
    yield f"{role}.after={shapes[end]} {shapes[end + 1]}"
    yield f"{role}.opens={before < 0}"
    for label, token in sentence.edges(head)[:12]:
        yield f"{role}.edge={_STEPS[label]} {shapes[token] if label >= UP else ''}"
    if term := argument.term:
        yield f"{DOCUMENT_PREFIX}.{role}={min(term.repeats.bit_length(), 4)}|{term.is_in_title}|{term.rank}"
        yield f"{DOCUMENT_PREFIX}.{role}.concept={term.concept}"
        yield f"{DOCUMENT_PREFIX}.{role}.title={sentence.is_title}|{term.is_in_title}"


def _path(sentence: Sentence, shapes: list[str], candidate: Candidate, cause_type: str) -> Iterator[str]:
    steps = [(_STEPS[label], token) for label, token in candidate.path]
    yield f"length={len(steps)}|{cause_type}"
    # "X, Y and Z" says the same of each, so the steps along a list are left out.
    core = [(step, shapes[token]) for step, token in steps if step not in _LISTING]
    labels = " ".join(step for step, _ in core)
    yield f"labels={labels}|{bool(steps)}"
    yield f"labels={labels}|{bool(steps)}|{cause_type}"
    if not core:
        return
    yield f"path={' '.join(f'{step} {word}' for step, word in core[:-1])} {core[-1][0]}"
    yield f"ends={core[0][0]} {core[-1][0]}"
    yield f"listing={[step for step, _ in steps if step in _LISTING][:2]}"
    for place, ((arriving, word), (leaving, _)) in enumerate(pairwise(core)):
        yield f"via={word}"
        yield f"via={arriving} {word}"
        yield f"via={word} {leaving}"
        yield f"via={arriving} {word} {leaving}"
        yield f"turn={arriving} {leaving}|{place == 0}"
    for _, token in steps[:-1]:
        yield from (f"on-path={shapes[word]}" for word in sentence.linked(token, ">aux >neg >amod >compound"))


def _between(shapes: list[str], candidate: Candidate) -> Iterator[str]:
    first, last = sorted((candidate.cause.phrase, candidate.effect.phrase))
    side = "CE" if first is candidate.cause.phrase else "EC"
    words = [word for word in shapes[first.end : min(last.start, first.end + _FARTHEST)] if word]
    yield f"gap={side}|{len(words).bit_length()}"
    if len(words) <= 5:
        yield f"between={side}|{' '.join(words)}"
    cues = [word for word in words if word in CUES]
    yield f"cues={side}|{' '.join(cues[:4])}|{len(cues) > 4}"
    yield from (f"cues={side}|{one} {other}" for one, other in pairwise(["^", *cues, "$"]))
    yield from (f"word={side}|{word}" for word in dict.fromkeys(words) if word in CUES or word.isupper())
    yield from (
        f"earlier={side}|{word}" for word in shapes[max(first.start - 8, 0) : first.start] if word in CUES
    )
    yield from (f"later={side}|{word}" for word in shapes[last.end : last.end + 6] if word in CUES)
