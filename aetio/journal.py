"""People's decisions, in SQLite. A step is only added or marked as undone, so no tab overwrites another."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aetio.errors import AetioError

FORMAT = 1
_WAIT_SECONDS = 30
_SCHEMA = (
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, topic TEXT NOT NULL, name TEXT NOT NULL, action TEXT NOT NULL,
        details TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP, undone INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX steps_by_name ON steps (topic, name)",
    f"PRAGMA user_version = {FORMAT}",
)


@dataclass(frozen=True, slots=True)
class Step:
    """`name` is what it is about, within its topic. `time` is in UTC."""

    id: int
    name: str
    action: str
    details: dict[str, Any]
    time: str


class Journal:
    """The steps of one topic. The file is made by the first step."""

    def __init__(self, path: Path, topic: str) -> None:
        self.path, self._topic = path, topic

    def steps(self, name: str | None = None) -> list[Step]:
        """Those that stand, in order: for one name or for all."""
        if not self.path.exists():
            return []
        with self._transaction("DEFERRED") as database:
            return self._read(database, name) if self._format(database) else []

    def add(
        self,
        name: str,
        action: str,
        details: dict[str, Any],
        check: Callable[[list[Step]], object] = lambda _: None,
    ) -> None:
        """`check` sees the name's steps while no one else can add any, and may raise."""
        with self._writing() as database:
            check(self._read(database, name))
            database.execute(
                "INSERT INTO steps (topic, name, action, details) VALUES (?, ?, ?, ?)",
                (self._topic, name, action, json.dumps(details)),
            )

    def undo(self, *steps: Step) -> None:
        with self._writing() as database:
            database.executemany("UPDATE steps SET undone = 1 WHERE id = ?", [(step.id,) for step in steps])

    def _read(self, database: sqlite3.Connection, name: str | None) -> list[Step]:
        rows = database.execute(
            "SELECT id, name, action, details, time FROM steps "
            "WHERE topic = :topic AND (:name IS NULL OR name = :name) AND NOT undone ORDER BY id",
            {"topic": self._topic, "name": name},
        )
        return [Step(id, name, action, json.loads(details), time) for id, name, action, details, time in rows]

    def _format(self, database: sqlite3.Connection) -> int:
        found: int = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise AetioError(f"{self.path} was written by a later aetio. Upgrade aetio to open it.")
        return found

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction("IMMEDIATE") as database:
            for statement in () if self._format(database) else _SCHEMA:
                database.execute(statement)
            yield database

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, _WAIT_SECONDS, isolation_level=None)) as database:
                database.execute(f"BEGIN {kind}")
                yield database
                database.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            raise AetioError(
                f"{self.path}, which holds your decisions, cannot be used: {error}. "
                "Check the disk and the permissions, or name another file in AETIO_WORK."
            ) from error
