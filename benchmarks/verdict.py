"""The time of a failing comparison against that of a passing one: `python benchmarks/verdict.py [INPUT ...]`.

The inputs are those of scale.py, at their full size. Needs Octave.
"""

import contextlib
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from measure import format_seconds, make_command
from scale import IMPORTS, PYPORT, WORKLOADS

DEFAULT_INPUTS = ("variables", "MB of workspace", "printed lines", "figures", "numbers in a CSV file")
REFERENCES = {"the .m file": "ref.m", "a golden": "fixtures/ref"}
ROUND_COUNT = 3
MAX_RATIO = 4


class Timing(NamedTuple):
    total_seconds: float
    verdict_seconds: float  # until the first line of the report
    report: str


def time_comparison(reference: str, port: str, verdict: str) -> Timing:
    start = time.perf_counter()
    with subprocess.Popen([*PYPORT, "compare", reference, port], stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout and process.stdout.readline().startswith(verdict)
        verdict_seconds = time.perf_counter() - start
        report = process.stdout.read()
    return Timing(time.perf_counter() - start, verdict_seconds, report)


def print_rows(kind: str) -> None:
    """Write the input `kind` to the current directory, and print one row for each kind of reference."""
    size, make_matlab, make_python = WORKLOADS[kind]
    Path("pyproject.toml").write_text('[tool.pyport]\nmatlab = "."\nports = "."\n')
    Path("ref.m").write_text(make_matlab(size))
    Path("ref.py").write_text(IMPORTS + make_python(size).replace("OFF", "0"))
    Path("wrong.py").write_text(IMPORTS + make_python(size).replace("OFF", "1"))
    make_command(*PYPORT, "record")()
    for label, reference in REFERENCES.items():
        # The two commands alternate, so that a load spike affects both alike.
        rounds = [
            (time_comparison(reference, "ref.py", "PASS"), time_comparison(reference, "wrong.py", "FAIL"))
            for _ in range(ROUND_COUNT)
        ]
        passing, failing = map(min, zip(*rounds, strict=True))
        times = map(format_seconds, (passing.total_seconds, failing.verdict_seconds, failing.total_seconds))
        ratio = failing.total_seconds / passing.total_seconds
        ratio_text = f"{ratio:.2f}" if ratio <= MAX_RATIO else f"{ratio:.2f} (missed)"
        found = [word.lower() for word in ("Origin", "Verified fix", "Partial fix") if word in failing.report]
        print(f"| {size:,} {kind} | {label} | {' | '.join(times)} | {ratio_text} | {', '.join(found)} |", flush=True)


def main() -> None:
    print("| input | reference | passing | failing verdict | with its diagnosis | ratio | found |")
    print("|---|---|---|---|---|---|---|")
    for kind in sys.argv[1:] or DEFAULT_INPUTS:
        with tempfile.TemporaryDirectory() as directory, contextlib.chdir(directory):
            print_rows(kind)


if __name__ == "__main__":
    main()
