"""Patterns that find a cause and an effect, each with its relation and the trust that it has earned."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aetio.corpus import read_text
from aetio.errors import AetioError
from aetio.extractor.lexicon import DATA
from aetio.patterns.pattern import Need, Node
from aetio.patterns.pattern_file import PatternLine, read_patterns

DEFAULT_PATTERNS = DATA / "causes.patterns"
_HEADING = re.compile(r"(causes|presents|associated)(?: +(0?\.\d+|1(?:\.0*)?))?")
_USUAL_TRUST = 0.8


@dataclass(frozen=True)
class CausalPattern:
    name: str
    relation: str
    trust: float
    root: Node


def read_pattern_set(path: Path) -> list[CausalPattern]:
    patterns = list(map(_as_causal, read_patterns(read_text(path), str(path))))
    if not patterns:
        raise AetioError(f"{path}: the file has no pattern. One looks like: effect:[] >nmod_due_to cause:[]")
    return patterns


@cache
def default_patterns() -> list[CausalPattern]:
    return read_pattern_set(DEFAULT_PATTERNS)


def _as_causal(line: PatternLine) -> CausalPattern:
    heading = _HEADING.fullmatch(line.section.strip().lower() or "causes")
    if not heading:
        raise AetioError(
            f"{line.place}: the heading [{line.section}] above it must be causes, presents or associated, "
            "with or without a trust from 0 to 1: [causes 0.9]"
        )
    if not {"cause", "effect"} <= {node.capture for node in line.root.walk(Need.REQUIRED)}:
        raise AetioError(f"{line.place}: the pattern must always capture cause: and effect:.")
    return CausalPattern(line.name, heading[1], float(heading[2] or _USUAL_TRUST), line.root)
