"""What rewriting costs in a hot loop, against plain Octave: `python benchmarks/hot_loops.py`.

Each loop is in a function whose arguments are unknown to the rewriting, and measures its own CPU time.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from measure import format_seconds

import pyport

ITERATION_COUNT = 500
ROUND_COUNT = 30
SETUP = "p = struct('count', 3, 'rate', 0.25, 'name', 'abc', 'format', '%d %f');"
# The loop's body, and the goal for its time in pyport divided by that in plain Octave.
LOOPS = {
    "`sprintf` of a counter and a running total": ("total = total + k; s = sprintf('%d %f', k, total);", 3),
    "`sprintf` of arguments": ("s = sprintf('%d %f', n, x);", 3),
    "`sprintf` of an element and a name": ("s = sprintf('%s: %d', name, b(1));", 3),
    "`sprintf` of fields": ("s = sprintf('%d %g %s', p.count, p.rate, p.name);", 3),
    "`sprintf` of a vector": ("s = sprintf('%d ', b);", 3),
    "`sprintf` with a format that is an argument": ("s = sprintf(p.format, k, x);", 3),
    "`fprintf` of a counter and a running total": ("total = total + k; fprintf('%d %f\\n', k, total);", 3),
    "`fprintf` of arguments": ("fprintf('%d %f\\n', n, x);", 3),
    "`fprintf` to a file": ("fprintf(file, '%d %f\\n', k, x);", 3),
    "two `fprintf` to a file": ("fprintf(file, '%d,', k); fprintf(file, '%f\\n', x);", 3),
    "a 2×2 `\\`": ("y = A \\ b;", 6),
    'a "string" that is assigned and compared': ('s = "fast"; if strcmp(s, "slow"), break; end', 10),
    'a "string" and `==`': ('s = "fast"; if s == "slow", break; end', 10),
    'a "string" argument and `==`': ('if mode == "slow", break; end', 10),
    'a "string" argument and `switch`': ('switch mode, case "slow", break; case "fast", y = 1; end', 10),
    "`eval` of a literal": ("eval('y = k + 1;');", 10),
    "`eval` of changing code": ("eval(sprintf('y = %d + 1;', k));", 10),
}


def write_loops(directory: Path) -> Path:
    calls = []
    for index, (body, _) in enumerate(LOOPS.values()):
        (directory / f"loop_{index}.m").write_text(
            f"function loop_{index}(n, x, A, b, name, p, mode)\nfile = fopen('log.txt', 'w');\n"
            f"total = 0; start = cputime;\nfor k = 1:n\n{body}\nend\n"
            f"fprintf('\\nloop {index}: %f\\n', cputime - start); fclose(file);\nend\n",
            encoding="utf-8",
        )
        calls.append(f"loop_{index}({ITERATION_COUNT}, 0.5, [1 2; 3 4], [5; 6], 'a', p, \"fast\");\n")
    script = directory / "loops.m"
    script.write_text(f"{SETUP}\nfor round_index = 1:{ROUND_COUNT}\n{''.join(calls)}end\n", encoding="utf-8")
    return script


def read_best_time(output: str, index: int) -> float:
    """The seconds for one iteration of loop `index`, in its best round."""
    return min(map(float, re.findall(rf"loop {index}: (\S+)", output))) / ITERATION_COUNT


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        script = write_loops(Path(name))
        plain_output = subprocess.run(["octave-cli", "--norc", script], cwd=name, capture_output=True, text=True).stdout
        output = pyport.run(script, timeout=600).output
    print("| one iteration with | pyport | plain Octave | times as long | goal |\n|---|---|---|---|---|")
    for index, (work, (_, goal)) in enumerate(LOOPS.items()):
        time, plain_time = read_best_time(output, index), read_best_time(plain_output, index)
        verdict = f"{goal} (missed)" if time > goal * plain_time else goal
        print(
            f"| {work} | {format_seconds(time)} | {format_seconds(plain_time)} | {time / plain_time:.1f} | {verdict} |"
        )
