"""A file with a name a line."""

from pathlib import Path

from aetio.corpus import display_name, read_text
from aetio.errors import AetioError


def read_name_list(path: Path) -> list[str]:
    """Unlike in a list of symptoms, a comma is part of a name: "Diabetes Mellitus, Type 2"."""
    names = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        name = line.strip().strip(",;").strip()
        if "\t" in name or '","' in name:
            raise AetioError(
                f"{display_name(path)}, line {number}: {name[:60]!r} has several columns. "
                "Give one name a line."
            )
        if len(name) > 1 and name[0] == name[-1] == '"':
            name = name[1:-1].replace('""', '"').strip()
        if name:
            names.append(name)
    return names
