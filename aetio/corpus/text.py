"""Small text files that users write: symptom lists, patterns, text to parse."""

from pathlib import Path

from aetio.corpus.source import CHUNK_BYTES, first_surrogate, open_source
from aetio.errors import AetioError

MAX_TEXT_CHARACTERS = 100_000_000


def read_text(path: Path) -> str:
    """The whole of a text file, plain or gzipped, with "\\n" line ends. `-` is standard input."""
    chunks: list[str] = []

    def place(more: str = "") -> str:
        line = 1 + sum(chunk.count("\n") for chunk in [*chunks, more])
        return f"line {line}"

    with open_source(path, place) as source, source.text() as text:
        while chunk := text.read(CHUNK_BYTES):
            position = chunk.find("\0") if "\0" in chunk else first_surrogate(chunk)
            if position is not None:
                raise AetioError(
                    f"{source.name}, {place(chunk[:position])}: this is not UTF-8 text. "
                    "Save the file as plain text in UTF-8."
                )
            if len(chunks) * CHUNK_BYTES + len(chunk) > MAX_TEXT_CHARACTERS:
                raise AetioError(
                    f"{source.name}: the file has more than {MAX_TEXT_CHARACTERS:,} characters. Split it."
                )
            chunks.append(chunk)
    if all(chunk.isspace() for chunk in chunks):
        raise AetioError(f"{source.name}: the file is empty. Check that it was saved.")
    return "".join(chunks)
