"""Patterns that find a cause and an effect, each with its relation and the trust that it has earned."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aetio.corpus import read_text
from aetio.errors import AetioError
from aetio.extractor.cause_tagger import CauseTagger
from aetio.extractor.lexicon import DATA
from aetio.extractor.scorer import Scorer
from aetio.patterns.pattern import Node, with_all_captured
from aetio.patterns.pattern_file import PatternLine, read_patterns

DEFAULT_SET = "causes"
BUNDLED_SETS = (DEFAULT_SET, "drug-effects")
_HEADING = re.compile(r"(causes|presents|associated)(?: +(0?\.\d+|1(?:\.0*)?))?")
_USUAL_TRUST = 0.8
_LEAST_SPECIFIC = 0.5


@dataclass(frozen=True)
class CausalPattern:
    name: str
    relation: str
    trust: float
    root: Node
    #: The captures of its other words, any of which a negation or a hedge may govern.
    cues: tuple[str, ...]

    @property
    def is_causal(self) -> bool:
        return self.relation != "associated"

    @property
    def is_specific(self) -> bool:
        """Any other pattern only proposes pairs to the scorer."""
        return self.trust >= _LEAST_SPECIFIC


@dataclass(frozen=True)
class PatternSet:
    patterns: list[CausalPattern]
    scorer: Scorer | None = None
    tagger: CauseTagger | None = None


def load_pattern_set(name: str) -> PatternSet:
    """A bundled set by its name, or a file."""
    if name in BUNDLED_SETS:
        return _bundled(name)
    if name != "-" and not Path(name).exists():
        raise AetioError(
            f"{name}: no such file, and the bundled pattern sets are {' and '.join(BUNDLED_SETS)}."
        )
    return PatternSet(read_causal_patterns(Path(name)))


def read_causal_patterns(path: Path) -> list[CausalPattern]:
    patterns = list(map(_as_causal, read_patterns(read_text(path), str(path))))
    if not patterns:
        raise AetioError(f"{path}: the file has no pattern. One looks like: effect:[] >nmod_due_to cause:[]")
    return patterns


@cache
def _bundled(name: str) -> PatternSet:
    patterns, scorer = read_causal_patterns(DATA / f"{name}.patterns"), Scorer.load(DATA / f"{name}.npz")
    return PatternSet(patterns, scorer, CauseTagger() if name == DEFAULT_SET else None)


def _as_causal(line: PatternLine) -> CausalPattern:
    heading = _HEADING.fullmatch(line.section.strip().lower() or "causes")
    if not heading:
        raise AetioError(
            f"{line.place}: the heading [{line.section}] above it must be causes, presents or associated, "
            "with or without a trust from 0 to 1: [causes 0.9]"
        )
    if not {"cause", "effect"} <= {node.capture for node in line.root.required}:
        raise AetioError(f"{line.place}: the pattern must always capture cause: and effect:.")
    root = with_all_captured(line.root)
    cues = tuple(node.capture for node in root.required if node.capture not in ("cause", "effect"))
    return CausalPattern(line.name, heading[1], float(heading[2] or _USUAL_TRUST), root, cues)


#: Stands for the cause tagger, as what found a pair. It is never matched.
(TAGGED,) = map(_as_causal, read_patterns("[causes 0.1]\ntagger = effect:[] @* cause:[]", __name__))
