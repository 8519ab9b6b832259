"""The stages' wordings, which are in a data file."""

from pathlib import Path

from aetio.word_lists import read_settings

DATA = Path(__file__).with_name("data")
PROMPTS: dict[str, dict[str, str]] = read_settings(DATA / "prompts.toml")
