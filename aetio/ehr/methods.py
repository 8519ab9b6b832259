"""The ways to predict, by name."""

from typing import Literal, NamedTuple

from aetio.errors import AetioError

LOGISTIC = "logistic-regression"
BASELINES = ("decision-tree", LOGISTIC, "random-forest")
SHOTS = 6


class Strategy(NamedTuple):
    """How a model is prompted. A "checked" critic's instructions must help on validation patients."""

    reasons_first: bool = False
    examples: Literal["none", "random", "similar"] = "none"
    critic: Literal["none", "unchecked", "checked"] = "none"
    cites_causes: bool = False


STRATEGIES = {
    "zero-shot": Strategy(),
    "zero-shot-plus": Strategy(reasons_first=True),
    "few-shot": Strategy(examples="random"),
    "co-agent": Strategy(examples="random", critic="unchecked"),
    "checked": Strategy(examples="random", critic="checked"),
    "checked-causes": Strategy(examples="random", critic="checked", cites_causes=True),
    "checked-similar": Strategy(examples="similar", critic="checked", cites_causes=True),
}
#: These give their own answer, as in the paper. The others are evaluated with a calibrated threshold.
PAPERS = frozenset(name for name, strategy in STRATEGIES.items() if strategy.critic != "checked")
#: The best strategy in docs/benchmarks.md.
USUAL_STRATEGY = "checked"
USUAL_TEST_CASES, USUAL_VALIDATION_CASES, USUAL_BATCHES = 1000, 200, 3
#: Enough for every strategy on that many cases.
USUAL_MOST_CALLS = 25_000


def check_strategy(name: str) -> None:
    if name not in STRATEGIES:
        raise AetioError(f"There is no method {name[:40]!r} for a model. Use {', '.join(STRATEGIES)}.")
