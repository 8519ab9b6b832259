"""Run aetio as a user would."""

import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# From a small process, because a child's peak starts at its parent's.
_MEASURED = """import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def measure_aetio(*arguments: object) -> tuple[float, float]:
    """Its seconds, and its peak memory in MB, mapped pages of the index included."""
    command = [sys.executable, "-c", _MEASURED, *_command(*arguments)]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak * RSS_UNIT / 1e6


def run_aetio(*arguments: object) -> str:
    return subprocess.run(_command(*arguments), check=True, capture_output=True, encoding="utf-8").stdout


@contextmanager
def serving(*arguments: object) -> Iterator[tuple[str, Path]]:
    """`aetio serve`, killed at the end: its address on loopback, and the file with its messages."""
    with (
        TemporaryDirectory() as folder,
        (log := Path(folder, "log")).open("w") as file,
        subprocess.Popen(_command("serve", "--port", 0, *arguments), stderr=file) as server,
    ):
        try:
            while not (port := re.search(r":(\d+)/ in a browser", log.read_text())):
                if server.poll() is not None:
                    raise RuntimeError(log.read_text())
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port[1]}", log
        finally:
            server.kill()


def _command(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "aetio", *map(str, arguments)]
