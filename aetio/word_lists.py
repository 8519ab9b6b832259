"""The format of the word lists: a row a line, `#` for comments."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


def read_rows(path: Path) -> list[list[str]]:
    """Each line's tab-separated fields."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def read_settings(path: Path) -> dict[str, Any]:
    """A bundled TOML file, such as the prompts."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_words(path: Path) -> frozenset[str]:
    return frozenset(word for row in read_rows(path) for field in row for word in field.split())


@cache
def worded(pattern: str, path: Path) -> re.Pattern[str]:
    """A regular expression in which <name> stands for any of the wordings in that class of the file."""
    rows = read_rows(path)

    def choices(name: re.Match[str]) -> str:
        return f"(?:{'|'.join(words for row_name, words in rows if row_name == name[1])})"

    return re.compile(re.sub(r"(?<!\?P)<([a-z-]+)>", choices, pattern), re.IGNORECASE)
