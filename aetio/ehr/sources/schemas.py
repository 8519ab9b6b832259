"""Which layout do these files have? Its queries then fill `people`, `visits` and `events`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from aetio.corpus import display_name
from aetio.ehr.sources.tables import Table, table_name
from aetio.errors import AetioError
from aetio.word_lists import read_settings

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

    def parts(self, name: str, files: Sequence[Path], opened: Callable[[Path], Table]) -> list[Table]:
        """The file of this name, and those with its columns that are called "NAME part 2" or "NAME/0001"."""
        return [
            opened(file)
            for file in files
            if table_name(file) == name
            or (
                (name == file.parent.name.lower() or name in file.name.lower())
                and not self.lacks(name, opened(file))
            )
        ]


@dataclass(frozen=True)
class Layout:
    schema: Schema
    tables: dict[str, list[Table]]

    @property
    def is_marked(self) -> bool:
        marks = self.schema.marks
        return all(any(not self.schema.lacks(mark, table) for table in self.tables[mark]) for mark in marks)

    def holds(self, file: Path) -> bool:
        """Synthea's conditions have a patient and a code, but are no long table."""
        tables = ((name, table) for name, parts in self.tables.items() for table in parts)
        return any(table.path == file and not self.schema.lacks(name, table) for name, table in tables)

    def check_columns(self) -> None:
        schema = self.schema
        for name, parts in self.tables.items():
            for table in parts:
                place, header = display_name(table.path), table.header(schema.wanted(name), schema.titles)
                if lacking := schema.lacks(name, table):
                    raise AetioError(
                        f"{place} has no column {', '.join(lacking)}, which {schema.name} has there. "
                        "Export it again with its header."
                    )
                # Ids need not be in the order of time.
                if "date" in schema.titles.keys() - header.places and (dated := table.unread_dates(header)):
                    raise AetioError(
                        f"{place} has dates under {dated[0][:40]!r}. "
                        "If they are the visits', call the column date. If not, leave it out."
                    )

    def load(self, database: DuckDBPyConnection) -> None:
        self.check_columns()
        schema = self.schema
        for name, parts in self.tables.items():
            wanted = schema.wanted(name)
            nothing = "SELECT " + ", ".join(f'NULL::VARCHAR AS "{column}"' for column in wanted) + " LIMIT 0"
            queries = [table.query(wanted, schema.titles) for table in parts]
            # The one table is read by all three queries, so it is copied.
            target = "TABLE any_" if name == _ANY else f"VIEW {name}"
            database.execute(f"CREATE {target} AS {' UNION ALL '.join(queries) or nothing}")
        for target in ("people", "visits", "events"):
            database.execute(f"INSERT INTO {target} {getattr(schema, target)}")


def recognise(path: Path, files: Sequence[Path], database: DuckDBPyConnection, scratch: Path) -> list[Layout]:
    opened: Callable[[Path], Table] = cache(lambda file: Table(file, database, scratch))
    files = [file for file in files if table_name(file) or file == path]
    found = [
        Layout(schema, {name: schema.parts(name, files, opened) for name in schema.tables})
        for schema in _schemas()
        if _ANY not in schema.tables
    ]
    if whole := [layout for layout in found if layout.is_marked]:
        return whole
    # Several files with a layout's names are meant to be of it, whatever else they could be read as.
    for layout in reversed(found):
        if sum(map(bool, layout.tables.values())) > 1:
            layout.check_columns()
    others = [opened(file) for file in files if not any(layout.holds(file) for layout in found)]
    for schema in _schemas():
        if _ANY in schema.tables and (
            fitting := [table for table in others if not schema.lacks(_ANY, table)]
        ):
            return [Layout(schema, {_ANY: fitting})]
    return []


@cache
def _schemas() -> list[Schema]:
    schemas = read_settings(Path(__file__).parents[1] / "data" / "schemas.toml")
    return [Schema(name, **settings) for name, settings in schemas.items()]
