"""Checking a whole project: `python benchmarks/projects.py`. Needs the `benchmark` extra, Octave and a git clone."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import make_command, measure_best_times, print_row

ROOT = Path(__file__).resolve().parents[1]
BASELINE_COMMIT = "80b387b"
PYPORT = (sys.executable, "-m", "pyport")

# Small scripts of three kinds, each with its port.
TEMPLATES = [
    ("n = {n}; x = linspace(0, 1, n); y = exp(-x) .* sin(3 * x); total = sum(y);",
     "n = {n}; x = np.linspace(0, 1, n); y = np.exp(-x) * np.sin(3 * x); total = y.sum()"),
    ("A = diag(1:{n}) + 0.1; b = ones({n}, 1); x = A \\ b; length_x = norm(x);",
     "A = np.diag(np.arange(1, {n} + 1)) + 0.1; b = np.ones({n}); x = np.linalg.solve(A, b)\n"
     "length_x = np.linalg.norm(x)"),
    ("w = 1; h = zeros(1, {n});\nfor k = 1:{n}\n  w = w - 0.1 * w;\n  h(k) = w;\nend",
     "w = 1; h = np.zeros({n})\nfor k in range(1, {n} + 1):\n    w = w - 0.1 * w\n    h[k - 1] = w"),
]  # fmt: skip


def write_project(directory: Path, pair_count: int) -> None:
    for name in ("matlab_ref", "ports"):
        (directory / name).mkdir(parents=True)
    (directory / "pyproject.toml").write_text("[tool.pyport]\n")
    for index in range(pair_count):
        matlab, python = (code.format(n=20 + index) for code in TEMPLATES[index % len(TEMPLATES)])
        (directory / f"matlab_ref/p{index}.m").write_text(matlab + "\n")
        (directory / f"ports/p{index}.py").write_text(f"import numpy as np\n{python}\n")


def time_live_check(directory: Path) -> None:
    write_project(directory, 60)
    make_command(*PYPORT, "record", cwd=directory)()
    paths = [path for i in range(60) for path in (directory / f"matlab_ref/p{i}.m", directory / f"ports/p{i}.py")]
    live, spawned, recording, alternative = measure_best_times(
        make_command(*PYPORT, "check", "--live", cwd=directory),
        make_command(*PYPORT, "check", "--live", cwd=directory, env=os.environ | {"PYPORT_START_METHOD": "spawn"}),
        make_command(*PYPORT, "record", cwd=directory),
        make_command(sys.executable, ROOT / "benchmarks/with_oct2py.py", *paths),
        rounds=4,
    )
    print_row("check --live, 60 small pairs / one oct2py process", live, alternative, 4)
    print_row("the same with spawn / one oct2py process", spawned, alternative, 1)
    print_row("record, 60 small pairs / check --live", recording, live, 1 / 2.5)


def time_unused_data(directory: Path) -> None:
    commands = []
    for name, file_count in (("empty", 0), ("one", 1), ("many", 10_000)):
        (directory / name).mkdir()
        (directory / name / "a.m").write_text(TEMPLATES[0][0].format(n=20))
        (directory / name / "a.py").write_text("import numpy as np\n" + TEMPLATES[0][1].format(n=20))
        for index in range(file_count):
            (directory / name / f"data{index}.bin").write_bytes(b"1" * (10**9 // file_count))
        commands.append(make_command(*PYPORT, "compare", "a.m", "a.py", cwd=directory / name))
    empty, one_file, many_files = measure_best_times(*commands, rounds=3)
    print_row("compare beside 1 GB in one file / in an empty directory", one_file, empty, 1 / 2)
    print_row("compare beside 1 GB in 10,000 files / in an empty directory", many_files, empty, 1 / 2)


def time_golden_check(directory: Path) -> None:
    baseline = directory / "baseline"
    subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, baseline], check=True)
    subprocess.run(["git", "checkout", "-q", BASELINE_COMMIT], cwd=baseline, check=True)
    checks = []
    for name, environment in (("new", os.environ), ("old", os.environ | {"PYTHONPATH": str(baseline)})):
        write_project(directory / name, 100)
        make_command(*PYPORT, "record", cwd=directory / name, env=environment)()
        checks.append(make_command(*PYPORT, "check", cwd=directory / name, env=environment))
    times = measure_best_times(*checks, rounds=3)
    print_row(f"check, 100 goldens / commit {BASELINE_COMMIT}", times[0], times[1], 5)


if __name__ == "__main__":
    benchmarks = {item.__name__: item for item in (time_live_check, time_unused_data, time_golden_check)}
    for benchmark in map(benchmarks.__getitem__, sys.argv[1:] or benchmarks):
        with tempfile.TemporaryDirectory() as name:
            benchmark(Path(name))
