-- From `people`, `visits`, `events` and `dates` to numbered `records`, their `entries`, and the distinct `terms`.

CREATE VIEW dated_events AS
SELECT events.*, day FROM events LEFT JOIN dates ON written = dated WHERE coalesce(code, name) IS NOT NULL;

CREATE TABLE known AS
WITH listed AS (FROM visits WHERE visit IS NOT NULL),
-- Where none of a patient's visits is listed, the entries tell of them.
spans AS (
  FROM listed UNION ALL BY NAME
  SELECT DISTINCT patient, visit, dated AS started FROM events ANTI JOIN listed USING (patient) WHERE visit IS NOT NULL)
SELECT patient, visit, min(opening.moment) AS started, greatest(max(opening.moment), max(closing.moment)) AS ended,
  min(opening.day) AS first_day, greatest(max(opening.day), max(closing.day)) AS last_day,
  min(setting) AS setting, min(age) AS age, max(try_cast(days AS INT)) AS days, true AS is_visit
FROM spans LEFT JOIN dates opening ON opening.written = spans.started LEFT JOIN dates closing ON closing.written = spans.ended
WHERE patient IS NOT NULL GROUP BY patient, visit;

-- What is dated after its visit could not be known in it. A day is allowed for time zones.
CREATE VIEW loose AS
SELECT one.* FROM dated_events one LEFT JOIN known USING (patient, visit)
WHERE one.patient IS NOT NULL AND (is_visit IS NULL OR day > last_day + 1);

-- Such an entry goes to the last visit of its day, or else to a record that is no visit.
CREATE TABLE homes AS
SELECT one.patient, day, CASE WHEN day <= last_day THEN visit END AS home, coalesce(day::VARCHAR, 'undated') AS label
FROM (SELECT DISTINCT patient, day FROM loose) one
ASOF LEFT JOIN (
  SELECT patient, first_day, arg_max(visit, (ended, visit)) AS visit, max(last_day) AS last_day FROM known GROUP BY ALL
) near ON near.patient = one.patient AND day >= first_day;

CREATE TABLE records AS
SELECT row_number() OVER (ORDER BY patient, started, ended, try_cast(visit AS DOUBLE), visit, is_visit) AS record, *
FROM (
  FROM known UNION ALL BY NAME
  SELECT patient, label AS visit, day::TIMESTAMP AS started, day::TIMESTAMP AS ended, day AS first_day, day AS last_day,
    patient NOT IN (SELECT patient FROM known) AS is_visit, true AS is_loose
  FROM homes WHERE home IS NULL)
LEFT JOIN (SELECT patient, min(sex) FILTER (lower(sex[1]) IN ('f', 'm', 'w')) AS sex, min(day) AS born, count(died) > 0 AS has_died
  FROM people LEFT JOIN dates ON written = born GROUP BY patient) USING (patient)
ORDER BY record;

CREATE TABLE terms AS
SELECT row_number() OVER (ORDER BY kind, system, code, name)::INT AS term, * FROM (
  SELECT kind, system, code, name, count(*) AS patients FROM (SELECT DISTINCT kind, system, code, name, patient FROM dated_events)
  GROUP BY ALL);

CREATE TABLE entries AS
WITH placed AS (
  SELECT record, kind, system, code, name, place FROM dated_events JOIN records USING (patient, visit)
  WHERE is_loose IS NULL AND NOT coalesce(day > last_day + 1, false)
  UNION ALL
  SELECT record, kind, system, code, name, place FROM loose
  JOIN homes ON homes.patient = loose.patient AND homes.day IS NOT DISTINCT FROM loose.day
  JOIN records ON records.patient = loose.patient AND records.visit = coalesce(home, label) AND (is_loose IS NULL) = (home IS NOT NULL))
SELECT record::INT AS record, term, try_cast(place AS BIGINT) AS place FROM placed JOIN terms
  ON placed.kind IS NOT DISTINCT FROM terms.kind AND placed.system IS NOT DISTINCT FROM terms.system
  AND placed.code IS NOT DISTINCT FROM terms.code AND placed.name IS NOT DISTINCT FROM terms.name
ORDER BY record, place, term;
