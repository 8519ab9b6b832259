"""The language models that may see patients' data."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from aetio.ehr.methods import USUAL_MOST_CALLS
from aetio.errors import AetioError


@dataclass(frozen=True)
class AgentModels:
    """When predicting, `name` is not needed: the agent has its model's."""

    name: str | None = None
    _: KW_ONLY
    #: In place of the predictor's.
    critic: str | None = None
    #: The hosts, other than this machine, that narratives may be sent to.
    send_to: str | Sequence[str] = ()
    max_calls: int = USUAL_MOST_CALLS
    fresh: bool = False
    timeout: float | None = None

    def check_host(self, name: str, host: str | None) -> None:
        allowed = [self.send_to] if isinstance(self.send_to, str) else self.send_to
        if host and host.lower() not in map(str.lower, allowed):
            raise AetioError(
                f"The model {name} is at {host}, and patients' narratives would go there. Nothing was sent. "
                f"If your data's terms allow it, give --send-to {host}."
            )
