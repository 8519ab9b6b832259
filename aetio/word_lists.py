"""The format of the word lists: a row a line, `#` for comments."""

from pathlib import Path


def read_rows(path: Path) -> list[list[str]]:
    """Each line's tab-separated fields."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def read_words(path: Path) -> frozenset[str]:
    return frozenset(word for row in read_rows(path) for field in row for word in field.split())
