"""Write the invented patients that the tutorial and the tests use: python -m scripts.invent_patients"""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta

from aetio.samples import PATIENTS

_PATIENTS = 300
#: A lasting condition, how many have it, its drug, and what it adds to the chance of heart failure.
_LASTING = [
    ("I25.10", 0.25, "aspirin", 0.2),
    ("I42.0", 0.08, "carvedilol", 0.45),
    ("I48.91", 0.2, "warfarin", 0.12),
    ("I10", 0.45, "lisinopril", 0.02),
    ("E11.9", 0.3, "metformin", 0.02),
    ("E78.5", 0.3, "atorvastatin", 0),
    ("J45.909", 0.15, "albuterol", 0),
]
_PASSING = ["J06.9", "M54.50", "N39.0", "R51.9", "K21.9", "L03.90"]


def _rows(draw: random.Random, patient: str) -> Iterator[list[object]]:
    lasting = [one for one in _LASTING if draw.random() < one[1]]
    sex, age, day = draw.choice("FM"), draw.randint(45, 85), date(2020, 1, 1)
    is_failing = False
    for visit in range(1, draw.randint(3, 4)):
        day += timedelta(draw.randint(60, 400))
        entries = [("ICD-10-CM", draw.choice(_PASSING))]
        entries += [one for code, _, drug, _ in lasting for one in (("ICD-10-CM", code), ("text", drug))]
        entries += [("ICD-10-CM", "I50.9"), ("text", "furosemide")] * is_failing
        for system, code in entries:
            yield [patient, f"{patient}-{visit}", day, sex, age + day.year - 2020, system, code]
        is_failing = draw.random() < 0.03 + 0.6 * is_failing + sum(risk for *_, risk in lasting)


if __name__ == "__main__":
    draw = random.Random(0)
    with PATIENTS.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["patient", "visit", "date", "sex", "age", "system", "code"])
        writer.writerows(row for number in range(_PATIENTS) for row in _rows(draw, f"P{number + 1:03}"))
