"""Time each interface on a generated library, and on one ten times as large: `python benchmarks/library.py`."""

import sys
import tempfile
from pathlib import Path

from measure import format_seconds, make_command, measure_best_times

FUNCTION = """function y = step{index}(x)
% A damped update.
y = zeros(size(x));
for k = 1:numel(x)
    y(k) = 0.3 * x(k) + sin(k / {index});
end
y = {callee}(y);
end
"""
PORT = """
def step{index}(x):
    return {callee}(0.3 * x + np.sin(np.arange(1, x.size + 1) / {index}))
"""
TEST = """import numpy as np, ported, pytest

@pytest.mark.parametrize("name", [name for name in vars(ported) if name.startswith("step")])
def test_step(matlab, name):
    matlab.assert_parity(name, getattr(ported, name), np.array([0.7, 1.9, -2.3]))
"""
API_SCRIPT = """import numpy as np, ported, pyport

with pyport.start_engine() as engine:
    for name in [name for name in vars(ported) if name.startswith("step")]:
        engine.assert_parity(name, getattr(ported, name), np.array([0.7, 1.9, -2.3]))
"""
COMMANDS = [
    "pyport capture demo.m",
    "pyport check --functions",
    "pytest pyproject.toml",
    "pytest test_ported.py --pyport-live",
    "pytest test_ported.py --pyport-record",
    "pytest test_ported.py",
    "with_api",
]


def write_library(directory: Path, function_count: int) -> None:
    """Function k calls function k // 2, and the demo calls each."""
    (directory / "toolbox").mkdir()
    (directory / "pyproject.toml").write_text('[tool.pyport]\nmatlab_path = ["toolbox"]\npython_modules = ["ported"]')
    ports, demo_lines = ["import numpy as np"], []
    for index in range(1, function_count + 1):
        names = {"index": index, "callee": f"step{index // 2}" if index > 1 else "abs"}
        (directory / "toolbox" / f"step{index}.m").write_text(FUNCTION.format(**names))
        ports.append(PORT.format(**names))
        demo_lines.append(f"y = step{index}([0.7 1.9 -2.3]);")
    (directory / "ported.py").write_text("\n".join(ports))
    (directory / "test_ported.py").write_text(TEST)
    (directory / "with_api.py").write_text(API_SCRIPT)
    (directory / "demo.m").write_text("\n".join(demo_lines))


def time_commands(function_count: int, commands: list[str]) -> list[float]:
    """The time of each of `commands`, a module with its arguments, in one library of `function_count` functions."""
    with tempfile.TemporaryDirectory() as directory:
        write_library(Path(directory), function_count)
        tasks = [make_command(sys.executable, "-m", *command.split(), cwd=directory) for command in commands]
        return measure_best_times(*tasks, rounds=1)  # a second capture would reuse the goldens


if __name__ == "__main__":
    print("| command | functions | time | with ten times the functions |\n|---|---|---|---|")
    for count, group in ((100, ["pyport scan toolbox"]), (10, COMMANDS)):
        for command, *times in zip(group, time_commands(count, group), time_commands(10 * count, group), strict=True):
            print(f"| `{command}` | {count} | {' | '.join(map(format_seconds, times))} |", flush=True)
