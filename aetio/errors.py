"""The one exception that users are meant to see."""


class AetioError(Exception):
    """A problem that the user can fix. The message gives the value, the cause and the next step."""
