"""Which patients will get this disease?"""

from pathlib import Path

#: Invented patients, as a long table.
SAMPLE: Path = Path(__file__).with_name("sample.csv")
