"""Dataclasses as TOML files that people read and edit."""

import tomllib
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w

from aetio.corpus import display_name, read_text
from aetio.errors import AetioError

Record = TypeVar("Record")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise AetioError(f"{display_name(path)} cannot be read as TOML: {error}.") from None


def as_record(kind: type[Record], table: dict[str, Any], path: Path) -> Record:
    try:
        record = msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        raise AetioError(f"{display_name(path)}: {str(error).replace('`$.', '`')}.") from None
    # A misspelt [exclude] would otherwise exclude nobody.
    if unknown := _unknown_key(table, as_table(record)):
        raise AetioError(
            f"{display_name(path)}: there is no setting {unknown}. Check its spelling and its section."
        )
    return record


def as_table(record: Any) -> dict[str, Any]:
    return asdict(
        record, dict_factory=lambda pairs: {key: value for key, value in pairs if value is not None}
    )


def as_toml(table: dict[str, Any]) -> str:
    return tomli_w.dumps(table, multiline_strings=True)


def _unknown_key(given: dict[str, Any], known: dict[str, Any]) -> str | None:
    for key, value in given.items():
        if key not in known:
            return key
        if isinstance(value, dict) and (inner := _unknown_key(value, known[key])):
            return f"{key}.{inner}"
    return None
