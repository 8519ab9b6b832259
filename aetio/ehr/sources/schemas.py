"""Which layout do these files have? Its queries then fill `people`, `visits` and `events`."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from aetio.corpus import display_name
from aetio.ehr.sources.tables import Table, table_name
from aetio.errors import AetioError

_ANY = "any"


@dataclass(frozen=True)
class Schema:
    name: str
    marks: list[str]
    tables: dict[str, str]
    people: str
    visits: str
    events: str
    titles: dict[str, str] = field(default_factory=dict)

    def wanted(self, name: str) -> list[str]:
        return self.tables[name].replace("?", "").split()

    def lacks(self, name: str, table: Table) -> list[str]:
        found = table.header(self.wanted(name), self.titles).places
        return [column for column in self.tables[name].split() if "?" not in column and column not in found]


@dataclass(frozen=True)
class Layout:
    schema: Schema
    tables: dict[str, list[Table]]

    def load(self, database: DuckDBPyConnection) -> None:
        schema = self.schema
        for name, parts in self.tables.items():
            wanted = schema.wanted(name)
            for table in parts:
                if lacking := schema.lacks(name, table):
                    raise _without_columns(schema, table, lacking)
            nothing = "SELECT " + ", ".join(f'NULL::VARCHAR AS "{column}"' for column in wanted) + " LIMIT 0"
            queries = [table.query(wanted, schema.titles) for table in parts]
            # The one table is read by all three queries, so it is copied.
            target = "TABLE any_" if name == _ANY else f"VIEW {name}"
            database.execute(f"CREATE {target} AS {' UNION ALL '.join(queries) or nothing}")
        for target in ("people", "visits", "events"):
            database.execute(f"INSERT INTO {target} {getattr(schema, target)}")


def recognise(path: Path, files: Sequence[Path], database: DuckDBPyConnection, scratch: Path) -> list[Layout]:
    opened: Callable[[Path], Table] = cache(lambda file: Table(file, database, scratch))
    named = [(table_name(file), file) for file in files if table_name(file) is not None or file == path]
    layouts: list[Layout] = []
    near: list[AetioError] = []
    is_meant = False
    for schema in _schemas():
        if _ANY in schema.tables:
            # A folder of several tables may well hold one more, with a patient and a code.
            others = [] if layouts or is_meant else [opened(file) for _, file in named]
            fitting = [table for table in others if not schema.lacks(_ANY, table) and not _is_part(table)]
            layouts += [Layout(schema, {_ANY: fitting})] if fitting else []
            continue
        found = {name: [file for own, file in named if own == name] for name in schema.tables}
        if not all(found[mark] for mark in schema.marks):
            continue
        is_meant |= sum(map(bool, found.values())) > 1
        tables = {name: list(map(opened, parts)) for name, parts in found.items()}
        lacking = [(table, schema.lacks(mark, table)) for mark in schema.marks for table in tables[mark]]
        if all(any(not schema.lacks(mark, table) for table in tables[mark]) for mark in schema.marks):
            layouts.append(Layout(schema, tables))
        near += [_without_columns(schema, table, columns) for table, columns in lacking if columns]
    if near and not layouts:
        raise near[-1]
    return layouts


def _is_part(table: Table) -> bool:
    """Synthea's conditions have a patient and a code, but are no long table."""
    name = table_name(table.path) or ""
    return any(name in one.tables and name != _ANY and not one.lacks(name, table) for one in _schemas())


def _without_columns(schema: Schema, table: Table, columns: list[str]) -> AetioError:
    return AetioError(
        f"{display_name(table.path)} has no column {', '.join(columns)}, which {schema.name} has there. "
        "Export it again with its header."
    )


@cache
def _schemas() -> list[Schema]:
    text = (Path(__file__).parents[1] / "data" / "schemas.toml").read_text(encoding="utf-8")
    return [Schema(name, **settings) for name, settings in tomllib.loads(text).items()]
