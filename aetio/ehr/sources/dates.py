"""Dates in whichever spelling the tables have. Which of day and month comes first is decided once for all."""

from duckdb import DuckDBPyConnection

from aetio.errors import AetioError

_NUMERIC = r"^(\d\d?)([-/.])(\d\d?)[-/.]\d{4}\b"
_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p", ":%H:%M:%S")
_DAYS = ("%Y/%m/%d", "%Y.%m.%d", "%Y%m%d", "%Y-%m", "%Y", "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%d%b%Y")
_MONTH_FIRST = ("%b %d %Y", "%B %d %Y")
# The year 9999 stands for an end that has not come.
_SPELLINGS = """
CREATE TABLE spellings AS SELECT DISTINCT written FROM (
  SELECT born AS written FROM people
  UNION ALL SELECT unnest([started, ended]) FROM visits
  UNION ALL SELECT dated FROM events
) WHERE NOT regexp_matches(written, '^(?:.{6})?9999')"""
_ORDER = f"""
SELECT min(written) FILTER (first > 12), min(written) FILTER (second > 12),
  min(written) FILTER (first <> second AND mark <> '.')
FROM (
  SELECT written, parts.first::INT AS first, parts.second::INT AS second, parts.mark
  FROM (
    SELECT *, regexp_extract(written, '{_NUMERIC}', ['first', 'mark', 'second']) AS parts FROM spellings)
  WHERE parts.mark <> '')"""
# `moment` is for order, and so in UTC. `day` is the local one, as entries without a time have it.
_READ = rf"""
CREATE TABLE dates AS SELECT written, moment,
  coalesce(CASE WHEN is_iso THEN try_cast(written[:10] AS DATE) END, moment::DATE) AS day FROM (
  SELECT written, regexp_matches(written, '^\d{{4}}-\d\d?-\d') AS is_iso, CASE
    WHEN is_iso AND regexp_matches(written, ':.*[-+]') THEN try_cast(written AS TIMESTAMPTZ)::TIMESTAMP
    WHEN is_iso THEN try_cast(written AS TIMESTAMP)
    WHEN regexp_matches(written, '{_NUMERIC}')
      THEN try_strptime(regexp_replace(written, '[-.]', '/', 'g'), $numeric)
    WHEN regexp_matches(written, '\d{{4}}') THEN try_strptime(replace(written, ',', ''), $others)
  END AS moment FROM spellings)"""


def read_dates(database: DuckDBPyConnection) -> None:
    """Makes the table `dates`."""
    database.execute(_SPELLINGS)
    day_first, month_first, unclear = database.execute(_ORDER).fetchall()[0]
    if day_first and month_first:
        raise _refusal(f"{day_first!r} has the day first, and {month_first!r} the month")
    if unclear and not (day_first or month_first):
        raise _refusal(f"{unclear!r} could have the day or the month first")
    numeric = ["%m/%d/%Y" if month_first else "%d/%m/%Y"]
    formats = {"numeric": numeric, "others": [*_DAYS, *_MONTH_FIRST]}
    database.execute(
        _READ, {name: [day + time for day in days for time in _TIMES] for name, days in formats.items()}
    )
    unread = "SELECT min(written) FROM dates WHERE moment IS NULL OR year(moment) NOT BETWEEN 1700 AND 2400"
    if written := database.execute(unread).fetchall()[0][0]:
        raise _refusal(f"{written[:40]!r} is no day from 1700 to 2400 with a four-digit year")


def _refusal(problem: str) -> AetioError:
    return AetioError(f"The date {problem}. Save the dates like 2024-03-31.")
