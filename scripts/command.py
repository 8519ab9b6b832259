"""Run aetio as a user would."""

import subprocess
import sys


def run_aetio(*arguments: object) -> str:
    command = [sys.executable, "-m", "aetio", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout
