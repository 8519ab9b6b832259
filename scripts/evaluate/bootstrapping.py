"""How many decisions it takes to find BC5CDR's pairs from one seed, in our order and in order of yield."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from aetio.index.segment import Segment
from aetio.index.snapshot import open_snapshot
from aetio.patterns.bootstrap.records import Seed, Slots
from aetio.patterns.bootstrap.state import read_pair_pattern
from aetio.patterns.bootstrap.survey import Memory, Survey
from scripts.simulation.loop import Order, by_expected_pairs, by_yield, simulate
from scripts.simulation.reviewers import LabelReviewer

LABELS = "gold/bc5cdr/CDR_TrainingSet.PubTator.txt.gz"
SETTINGS = {"any nouns": Slots(), "typed": Slots("condition", "chemical")}
SEEDS, LEAST_SENTENCES = 10, 3
DECISIONS = 60
SHOWN = (5, 10, 20, 30, 40, 60)


def measure(data: Path, index: Path) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        reviewer = LabelReviewer(data / LABELS, Path(folder, "index"))
        segments, memory = open_snapshot(index).segments + reviewer.segments, Memory(room=40_000_000)
        seeds = starting_seeds(Survey(segments, memory), reviewer)
        for setting, slots in SETTINGS.items():
            ours, theirs = (
                np.mean([_curve(segments, memory, seed, slots, order, reviewer) for seed in seeds], axis=0)
                for order in (by_expected_pairs, by_yield)
            )
            yield from _compare(setting, ours, theirs)


def starting_seeds(survey: Survey, reviewer: LabelReviewer) -> list[Seed]:
    usable = (
        seed
        for seed in reviewer.seeds()
        if len(survey.seed_pairs([seed], SETTINGS["typed"])[0]) >= LEAST_SENTENCES
    )
    return list(islice(usable, SEEDS))


def _compare(
    setting: str, ours: NDArray[np.float64], theirs: NDArray[np.float64]
) -> Iterator[tuple[str, str]]:
    for decisions in SHOWN:
        (recall, precision), (its_recall, its_precision) = ours[decisions - 1], theirs[decisions - 1]
        needed = 1 + np.flatnonzero(ours[:, 0] >= its_recall)[:1]
        yield (
            f"{setting}, recall / precision after {decisions} decisions",
            f"{recall:.1f} / {precision:.1f}; by yield {its_recall:.1f} / {its_precision:.1f}, "
            + (
                f"which takes us {needed[0]}, at precision {ours[needed[0] - 1, 1]:.1f}"
                if len(needed)
                else "never reached"
            ),
        )


def _curve(
    segments: Sequence[Segment],
    memory: Memory,
    seed: Seed,
    slots: Slots,
    order: Order,
    reviewer: LabelReviewer,
) -> NDArray[np.float64]:
    """Recall and precision after each decision, by document and concept pair. Precision starts at the bar."""
    curve = np.tile([0, 100 * reviewer.LEAST_PRECISION], (DECISIONS, 1))
    steps = islice(simulate(segments, memory, seed, slots, order, reviewer.accepts), DECISIONS)
    for place, (_, state) in enumerate(steps):
        accepted = map(read_pair_pattern, state.patterns(accepted=True))
        if found := {fact for pattern in accepted for facts in reviewer.found(pattern) for fact in facts}:
            right = 100 * len(found & reviewer.facts)
            curve[place:] = right / len(reviewer.facts), right / len(found)
    return curve
