"""Records as JSON, the same from a command and from the server."""

import json
from collections.abc import Callable
from typing import Any

as_json: Callable[[Any], str] = json.JSONEncoder(
    default=lambda record: {name: getattr(record, name) for name in record.__slots__}
).encode
