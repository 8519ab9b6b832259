"""Cuts a JSON stream into records: one a line, or the items of an array, or indented objects."""

import re
from collections.abc import Iterator
from json import JSONDecodeError
from typing import TextIO

from aetio.corpus.json_record import DECODER, to_document
from aetio.corpus.records import FORMATS, BadRecord, Record, RecordError
from aetio.corpus.source import CHUNK_BYTES, FETCH_AGAIN, Source, first_surrogate
from aetio.errors import AetioError

MAX_RECORD_CHARACTERS = 4_000_000
MAX_DEPTH = 256

_TOO_DEEP = f"the record is nested more than {MAX_DEPTH} levels deep"
_TOO_LONG = f"the record is longer than {MAX_RECORD_CHARACTERS:,} characters. Write one abstract a line."
_CUT_OFF = f"the file is cut off in the middle of a record. {FETCH_AGAIN}"
# Joined files have a byte-order mark where each began; DOS `copy` ends a file with Ctrl-Z.
_PADDING = " \t\r\n\ufeff\x1a"
_SEPARATORS = re.compile(f"[{_PADDING},]*")
_PART_OF_A_TOKEN = re.compile(r"[\w\\.+-]{0,12}")


def read_json_lines(source: Source) -> Iterator[Record]:
    # A line that stops early is one bad record if more follow, and a cut-off file if none does.
    unfinished: BadRecord | None = None
    number = 0
    with source.text() as text:
        while line := text.readline(MAX_RECORD_CHARACTERS + 1):
            number += 1
            place = f"line {number}"
            if len(line) > MAX_RECORD_CHARACTERS and not line.endswith("\n"):
                raise AetioError(f"{source.name}, {place}: {_TOO_LONG}")
            if not (line := line.strip(_PADDING)):
                continue
            if unfinished:
                yield unfinished
                unfinished = None
            try:
                value = DECODER.decode(line.removesuffix(","))
            except RecursionError:
                yield BadRecord(source.name, place, _TOO_DEEP)
            except JSONDecodeError as error:
                if line.startswith("{") and _ran_out_of_text(error):
                    unfinished = BadRecord(source.name, place, "the line stops in the middle of a record")
                else:
                    yield BadRecord(source.name, place, _syntax_problem(error))
            else:
                yield _to_record(value, line, source.name, place)
    if unfinished:
        raise AetioError(f"{source.name}, {unfinished.place}: {_CUT_OFF}")


def read_json_values(source: Source) -> Iterator[Record]:
    """With no line ends to resume at, a syntax error here ends the file."""
    in_array = False
    number = 0
    with source.text() as text:
        window = _Window(text, source.name)
        while character := window.next_character():
            if character == ("]" if in_array else "["):
                in_array = not in_array
                window.advance(1)
            else:
                number += 1
                place = f"record {number} (line {window.line})"
                yield _to_record(*window.take_value(), source.name, place)
    if in_array:
        cause = "the file is cut off before the array's closing bracket"
        raise AetioError(f"{source.name}, line {window.line}: {cause}. {FETCH_AGAIN}")


class _Window:
    """The unread text, extended only as far as the next value needs."""

    def __init__(self, text: TextIO, name: str) -> None:
        self._text, self._name = text, name
        self._buffer, self._start = "", 0
        self.line = 1

    def advance(self, length: int) -> None:
        self.line += self._buffer.count("\n", self._start, self._start + length)
        self._start += length

    def next_character(self) -> str:
        """Skip separators, and show what follows them: "" at the end of the file."""
        while True:
            if separators := _SEPARATORS.match(self._buffer, self._start):
                self.advance(separators.end() - self._start)
            if self._start < len(self._buffer) or not self._extend():
                return self._buffer[self._start : self._start + 1]

    def take_value(self) -> tuple[object, str]:
        """The next value, and the text that it was written as."""
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._start)
            except RecursionError:
                raise self._error(f"{_TOO_DEEP}. {FORMATS}") from None
            except JSONDecodeError as error:
                if not _ran_out_of_text(error):
                    self.advance(error.pos - self._start)
                    raise self._error(f"{_syntax_problem(error, column=False)}. Correct the file.") from None
                if len(self._buffer) - self._start > MAX_RECORD_CHARACTERS:
                    raise self._error(_TOO_LONG) from None
                if not self._extend():
                    raise self._error(_CUT_OFF) from None
            else:
                written = self._buffer[self._start : end]
                if len(written) > MAX_RECORD_CHARACTERS:
                    raise self._error(_TOO_LONG)
                self.advance(len(written))
                return value, written

    def _extend(self) -> bool:
        unread = self._buffer[self._start :]
        # Doubling keeps the repeated attempts at one long record linear in total.
        more = self._text.read(max(CHUNK_BYTES, len(unread)))
        self._buffer, self._start = unread + more, 0
        return bool(more)

    def _error(self, problem: str) -> AetioError:
        return AetioError(f"{self._name}, line {self.line}: {problem}")


def _to_record(value: object, written: str, name: str, place: str) -> Record:
    if not written.isascii() and first_surrogate(written) is not None:
        return BadRecord(name, place, "the text is not UTF-8; save the file as UTF-8")
    if written.count("[") + written.count("{") > MAX_DEPTH and _depth(value) > MAX_DEPTH:
        return BadRecord(name, place, _TOO_DEEP)
    try:
        return to_document(value)
    except RecordError as error:
        return BadRecord(name, place, str(error))


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while containers := [item for item in level if isinstance(item, list | tuple)]:
        depth += 1
        level = []
        for container in containers:
            level += container if isinstance(container, list) else [item for _, item in container]
    return depth


def _ran_out_of_text(error: JSONDecodeError) -> bool:
    if error.msg.startswith("Unterminated string"):
        return True
    return error.msg != "Extra data" and _PART_OF_A_TOKEN.fullmatch(error.doc, error.pos) is not None


def _syntax_problem(error: JSONDecodeError, *, column: bool = True) -> str:
    where = f" at column {error.colno}" if column else ""
    return f"not valid JSON{where} ({error.msg.removesuffix(' at')})"
