"""The exceptions that users are meant to see."""

from typing import Literal


class AetioError(Exception):
    """A problem that the user can fix. The message gives the value, the cause and the next step."""


class LimitError(AetioError):
    """A query that takes too long, or is or finds too much."""

    def __init__(self, limit: Literal["deadline", "size"], message: str) -> None:
        # With both in `args`, it can be sent back from a worker.
        super().__init__(limit, message)
        self.limit, self._message = limit, message

    def __str__(self) -> str:
        return self._message
