"""The traced origin. In each port, the comment `# origin` marks the line that the report must name."""

import json
import textwrap

import numpy as np
import pytest
import scipy.io

import pyport
from pyport.workflows.comparing import build_report, compare_sources
from pyport.workflows.diagnosing import Budget

pytestmark = pytest.mark.octave

PAIRS = {
    "an overwritten variable": (
        "x = [1.5 2 4]; y = x + 1; y = y / 3; y = y .^ 2;",
        "x = np.array([1.5, 2, 4])\ny = x + 1\ny = np.cbrt(y)  # origin\ny = y**2",
        "y",
    ),
    "a temporary that another result confirms": (
        "x = [1.5 2 4]; a = exp(x / 2); y = sin(x / 2) + 1;",
        "x = np.array([1.5, 2, 4])\nhalf = x / 2\na = np.exp(half)\ny = np.sinh(half) + 1  # origin",
        "y",
    ),
    "a later assignment that copies another variable": (
        "p = 1.5; t = 40 * p; n = t / 7;",
        "p = 1.5\nt = 40 * p\nt = p  # origin\nn = t / 7",
        "t",
    ),
    "a condition without a space after its keyword": (
        "x = 1.5; if(x > 1), x = x / 7; end; x = x + 1; x = x * 3;",
        "x = 1.5\nif x > 1:\n    x = np.cbrt(x)  # origin\nx = x + 1\nx = x * 3",
        "x",
    ),
    "an unused variable and a layout before the fault": (
        "A = [1 2.5; 3 4]; spare = 2.5; s = std(A(:)); y = 2 * s;",
        "A = np.array([[1, 2.5], [3, 4]])\nspare = 7\ns = A.std()  # origin\ny = 2 * s",
        "s",
    ),
    "settings of matplotlib before the fault": (
        "x = [1 2 4.5]; plot(x, x / std(x))",
        'plt.rcParams["font.size"] = 2 * 4\nx = np.array([1, 2, 4.5])\nfig, ax = plt.subplots(1, 1)\n'
        "ax.plot(x, x / x.std())  # origin",
        "figure 1",
    ),
    "unrelated conditions in a solver": (
        "x = 9.5; for k = 1:50, if k > 40, break; end; x = x / 2; end; y = x * 1e12; z = y / 3;",
        """
        x = 9.5
        for k in range(1, 51):
            if x < 0:
                break
            if k > 40:
                break
            x = x / 2
        y = x * 1e12
        z = np.cbrt(y)  # origin
        """,
        "z",
    ),
    "an iteration limit that is not reached": (
        "x = 9.5; for k = 1:500, x = x / 2; if x < 1, break; end; end",
        "x = 9.5\nfor k in range(1, 51):\n    x = np.cbrt(x) / 2  # origin\n    if x < 1:\n        break",
        "x",
    ),
    "a loop that builds what the reference computes at once": (
        "a = sin(1:5); a = a / 3;",
        "a = np.empty(5)\nfor i in range(5):\n    a[i] = np.sin(i + 1)\na = np.cbrt(a)  # origin",
        "a",
    ),
    "an argument of a helper": (
        "a = 1.5; y = scale(a, 2);\nfunction y = scale(x, gain)\n  y = x * gain;\nend",
        "def scale(x, gain):\n    return x * gain\na = 1.5\ny = scale(a, 2 * a)  # origin",
        "y",
    ),
    "a function handle": (
        "f = @(x) x .^ 2 - 2; x = 1; for k = 1:4, x = x - f(x) / (2 * x); end",
        "f = lambda x: np.square(x) - np.e  # origin\nx = 1\nfor k in range(4):\n    x = x - f(x) / (2 * x)",
        "f",
    ),
    "an element changed through an alias": (
        "u = [1 4 9 16.5]; for k = 1:3, v = u; for i = 2:4, v(i) = (u(i) + u(i - 1)) / 2; end; u = v; end",
        """
        u = np.array([1, 4, 9, 16.5])
        for k in range(3):
            v = u  # origin
            for i in range(1, 4):
                v[i] = (u[i] + u[i - 1]) / 2
            u = v
        """,
        "u",
    ),
    "a history changed in place": (
        "w = [1 2.5]; h = []; for k = 1:4, h = [h; w]; w = w - 0.1 * w; end",
        "w = np.array([1, 2.5])\nh = []\nfor k in range(4):\n    h.append(w)\n    w -= 0.1 * w  # origin",
        "h",
    ),
    "an argument changed by a helper": (
        "x = [1 2 6]; y = center(x);\nfunction x = center(x)\n  x = x - mean(x);\nend",
        "def center(x):\n    x -= x.mean()  # origin\n    return x\nx = np.array([1.0, 2, 6])\ny = center(x)",
        "x",
    ),
    "an integer dtype": (
        "x = [1 2 3]; y = zeros(size(x)); for k = 1:3, y(k) = x(k) / 2; end",
        "x = np.array([1.0, 2, 3])\ny = np.array([0, 0, 0])  # origin\nfor k in range(3):\n    y[k] = x[k] / 2",
        "y",
    ),
    "an overflowing dtype": (
        "a = [100 200]; b = a; c = b + 100;",
        "a = np.array([100, 200], np.uint8)  # origin\nb = a.copy()\nc = b + 100",
        "a",
    ),
    "a short loop": (
        "s = 0.5; for k = 1:9, t = s / 2; s = s + t; end",
        "s = 0.5\nfor _ in range(4 + 4):  # origin\n    t = s / 2\n    s = s + t",
        "t",
    ),
    "a late start": (
        "x = zeros(1, 5); for k = 1:5, x(k) = k / 3; end",
        "x = np.zeros(5)\nfor i in range(1, 5):  # origin\n    x[i] = (i + 1) / 3",
        "x",
    ),
    "a branch that is not taken": (
        "n = 0; for v = [1 5 7 2], if v >= 5, n = n + v / 3; end; end",
        "n = 0\nfor v in [1, 5, 7, 2]:\n    if 5 < v:  # origin\n        n = n + v / 3",
        "n",
    ),
    "the end of a while loop": (
        "x = 9.5; while x > 1, x = x / 2; end",
        "x = 9.5\nwhile x > 2 * 1:  # origin\n    x = x / 2",
        "x",
    ),
    "a wrong subscript": (
        "K = zeros(3); for i = 1:2, K(i, i) = 2.5; K(i, i + 1) = -1; end; d = sum(K(:));",
        "K = np.zeros((3, 3))\nfor i in range(2):\n    K[i, i] = 2.5\n    K[i + 1, i] = -1  # origin\nd = K.sum()",
        "K",
    ),
    "a harmless difference before the fault": (
        "x = [3 9.5 4]; [m, i] = max(x); t = 5; t = x(i); y = t / 7;",
        "x = np.array([3, 9.5, 4])\nm, i = x.max(), x.argmax()\nt = 0\nt = x[i]\ny = np.sqrt(t)  # origin",
        "y",
    ),
    "another preallocation": (
        "y = nan(1, 3); for k = 1:3, y(k) = sqrt(k); end",
        "y = np.zeros(3)\nfor k in range(3):\n    y[k] = np.cbrt(k + 1)  # origin",
        "y",
    ),
    "a loop that does not run": (
        "h = []; x = 4.5; while x > 1, x = x / 2; h(end + 1) = x; end",
        "h = []\nx = 4.5\nwhile np.less(x, 1):  # origin\n    x = x / 2\n    h.append(x)",
        "x",
    ),
    "a final value that is reached too early": (
        "x = 4.5; n = 0; while x > 0, n = n + 1; x = max(x - 2, 0); end",
        "x = 4.5\nn = 0\nwhile x > 0:\n    n = n + 1\n    x = np.fmin(x - 2, 0)  # origin",
        "x",
    ),
    "a field": (
        "p.a = 1.5; p.b = p.a * 2; p.c = p.b + 1;",
        'p = {}\np["a"] = 1.5\np["b"] = p["a"] ** 2  # origin\np["c"] = p["b"] + 1',
        "p",
    ),
    "one of several print calls": (
        r"x = [1 2 4]; fprintf('mean %.4f\n', mean(x)); fprintf('top %.4f\n', max(x) / 3)",
        'x = np.array([1, 2, 4])\nprint(f"mean {x.mean():.4f}")\nprint(f"top {np.ptp(x) / 3:.4f}")  # origin',
        "output",
    ),
    "one of several plot calls": (
        "x = 1:4; plot(x, x / 3); hold on; plot(x, sqrt(x)); title('a')",
        'x = np.arange(1, 5)\nplt.plot(x, x / 3)\nplt.plot(x, np.cbrt(x))  # origin\nplt.title("a")',
        "figure 1",
    ),
    "a late iteration": (
        "x = 0; for k = 1:3000, y = min(k, 2500); x = x + y / 7; end",
        "x = 0\nfor k in range(1, 3001):\n    y = np.clip(k, 0, 50 * 48)  # origin\n    x = x + y / 7",
        "y",
    ),
}


def find_marked_line(script):
    return script.text.partition("# origin")[0].count("\n") + 1


@pytest.mark.parametrize(("matlab", "python", "variable"), PAIRS.values(), ids=PAIRS)
def test_the_marked_line_is_named_without_a_fix(write_file, matlab, python, variable):
    imports = "import numpy as np" + "; import matplotlib.pyplot as plt" * ("plt." in python)
    paths = write_file("a.m", matlab), write_file("a.py", f"{imports}\n{textwrap.dedent(python)}")
    report = build_report(compare_sources(*paths, {}), Budget(searches_fix=False))
    assert (report.first, report.origin.port_line) == (variable, find_marked_line(report.port.script)), report
    assert report.fix is None


RANGES = {
    "temporaries of the port's own": (
        "x = [1.5 2 4]; y = exp(-x / 2) + 1;",
        "x = np.array([1.5, 2, 4])\nhalf = np.cbrt(x)\ncopied = half\ny = np.exp(-copied) + 1",
        [3, 5],
    ),
    "a value that the port builds in two statements": ("k = [0:3, -4:-1];", "k = np.arange(8)\nk[k > 4] -= 8", [2, 3]),
    "a missing statement": ("x = [1.5 2]; x = x / 3;", "x = np.array([1.5, 2])", [2]),
}


@pytest.mark.parametrize(("matlab", "python", "lines"), RANGES.values(), ids=RANGES)
def test_without_evidence_for_one_line_the_origin_is_a_range(write_file, matlab, python, lines):
    paths = write_file("a.m", matlab), write_file("a.py", f"import numpy as np\n{python}")
    report = build_report(compare_sources(*paths, {}), Budget(searches_fix=False))
    origin = report.to_dict()["origin"]
    assert origin["port_line"] is None and [item["port_line"] for item in origin["port_range"]] == lines, report
    assert f"The range to check is a.py:{lines[0]}" in str(report)


def test_a_verified_fix_narrows_a_range_to_its_line(compare_code):
    report = compare_code("x = [1.5 2 4]; y = exp(std(x));", "x = np.array([1.5, 2, 4])\ns = x.std()\ny = np.exp(s)")
    assert (report.origin.port_line, report.origin.port_range, report.fix.port_line) == (3, (), 3)


LOOP = "x = 1;\nfor i = 1:3\n  for k = 1:4\n    x = x + max(i * k, 7) / 2;\n  end\nend\n"
PORT_LOOP = "x = 1\nfor i in range(1, 4):\n    for k in range(1, 5):\n        x = x + max(min(i * k, 8), 7) / 2\n"


def test_the_report_has_both_lines_the_iteration_and_the_values_at_that_moment(write_file, run_cli):
    paths = write_file("a.m", LOOP), write_file("a.py", PORT_LOOP)
    origin = json.loads(run_cli("compare", *paths, "--json", status=1).stdout)["origin"]
    assert (origin["variable"], origin["line"], origin["port_line"]) == ("x", 4, 4)
    assert origin["iterations"] == [{"port_line": 2, "iteration": 3}, {"port_line": 3, "iteration": 3}]
    assert [origin["differences"][0][key] for key in ("ref_value", "port_value")] == ["41", "40.5"]
    report = pyport.compare(*paths)
    assert "Origin: x, in iteration 3 of the loop at line 2, in iteration 3 of the loop at line 3" in str(report)
    assert run_cli("compare", *paths, status=1).stdout == f"{report}\n"


def test_the_origin_and_the_fix_follow_imports(write_file):
    write_file("spread.m", "function s = spread(x)\n  s = std(x);\nend\n")
    module = write_file("tools/stats.py", "def spread(x):\n    s = x.std()\n    return s\n")
    port = "import numpy as np\nfrom tools.stats import spread\ny = 2 * spread(np.array([1, 2, 4]))"
    result = pyport.compare(write_file("a.m", "y = 2 * spread([1 2 4]);"), write_file("a.py", port)).to_dict()
    assert [result["origin"][key] for key in ("file", "line", "port_file", "port_line")] == [
        "spread.m",
        2,
        "tools/stats.py",
        2,
    ]
    assert (result["fix"]["port_file"], result["fix"]["replacement"]) == ("tools/stats.py", "    s = x.std(ddof=1)")
    assert "ddof" not in module.read_text()


def test_a_draw_in_an_imported_module_is_reported(write_file):
    write_file("noise.py", "from numpy import random\n\ndef draw():\n    return random.default_rng(0).normal(size=3)\n")
    report = pyport.compare(write_file("a.m", "x = randn(1, 3);"), write_file("a.py", "import noise\nx = noise.draw()"))
    assert report.suggested_options == ["--shared-random"]
    write_file("noise.py", "import random\n\ndef draw():\n    return [random.gauss() for _ in range(3)]\n")
    assert "the port draws other ones from random" in pyport.compare(report.ref, "a.py").notes[0]


def test_a_mat_file_gives_the_origin_and_the_fix_without_octave(write_file, monkeypatch):
    monkeypatch.setenv("PYPORT_OCTAVE", "absent")
    x = np.array([1.0, 2, 4])
    scipy.io.savemat("a.mat", {"x": x, "z": x / x.std(ddof=1), "s": x.std(ddof=1)})
    port = write_file("a.py", "import numpy as np\nx = np.array([1.0, 2, 4])\ns = x.std()\nz = x / s")
    report = pyport.compare("a.mat", port)
    assert (report.first, report.origin.line, report.origin.port_line) == ("s", None, 3)
    assert report.fix.replacement == "s = x.std(ddof=1)"


def test_a_run_with_outside_effects_is_not_repeated(write_file, tmp_path_factory):
    log = tmp_path_factory.mktemp("outside") / "log"
    report = pyport.compare(
        write_file("a.m", "x = 1.5;"), write_file("a.py", f"x = 2\nprint(1, file=open({str(log)!r}, 'a'))")
    )
    assert log.read_text() == "1\n" and (report.first, report.origin, report.fix) == ("x", None, None)
    assert "The origin was not traced: the port started a process or wrote outside" in str(report)
    matlab = write_file("b.m", f"x = 1.5; f = fopen('{log}', 'a'); fputs(f, '2'); fclose(f);")
    report = pyport.compare(matlab, write_file("b.py", "x = 2"))
    assert log.read_text() == "1\n2" and report.origin.port_line == 1 and "final values alone" in str(report)


def test_only_a_failure_is_run_again_and_its_verdict_survives_an_error_there(write_file, monkeypatch):
    monkeypatch.setattr("pyport.workflows.reruns.run_script", None)
    assert pyport.compare(write_file("a.m", "x = 1.5;"), write_file("a.py", "x = 1.5")).notes == []
    report = pyport.compare("a.m", write_file("a.py", "x = 2.5"))
    assert not report.passed and "The diagnosis stopped on an internal error" in report.notes[0]


def test_when_the_budget_runs_out_the_report_says_how_far_it_got(write_file, monkeypatch):
    monkeypatch.setattr("pyport.workflows.diagnosing._MIN_SAVE_SECONDS", 100)  # only the tracer's own timeout applies
    port = "import time\nx = 0\nfor k in range(1, 41):\n    time.sleep(0.03)\n    x = x + min(k, 39) / 3"
    comparison = compare_sources(
        write_file("a.m", "x = 0; for k = 1:40, x = x + k / 3; end"), write_file("a.py", port), {}
    )
    messages = []
    report = build_report(comparison, Budget(seconds=2, show_progress=messages.append))
    assert report.first == "x" and "Within the diagnosis budget of 2 s" in str(report)
    assert "stops in a.py at line" in str(report) and messages[0].startswith("Tracing") and not messages[-1]


@pytest.mark.parametrize(
    ("matlab", "python"),
    [("n = numel(1:5);", "n = len([1, 2, 3, 4])"), ("x = [3 5 7 9];", "x = np.array([4, 6, 8, 10]) - np.full(4, 2)")],
)
def test_no_cause_is_named_that_the_line_cannot_produce(compare_code, matlab, python):
    report = compare_code(matlab, python)
    assert report.origin and "Cause:" not in str(report) and not report.failures[0].differences[0].hint


def test_a_script_without_a_loop_gets_no_advice_on_loops(compare_code):
    report = compare_code("x = sin(1:9);", "x = np.sin(np.linspace(0, 8, 9)[:])")
    assert "one step behind" in str(report) and "loop" not in str(report)


@pytest.mark.octave
@pytest.mark.parametrize(("wrong_row", "iterations"), [(3, [3]), (300, [])])
def test_a_wrong_print_in_a_loop_names_its_iteration_only_if_that_is_known(compare_code, wrong_row, iterations):
    python = f"for k in range(1, 301):\n    print(f'row {{k}}: {{(k + (k == {wrong_row})) ** 0.5:.6f}}')"
    report = compare_code("for k = 1:300, fprintf('row %d: %.6f\\n', k, sqrt(k)); end", python)
    assert report.origin.port_line == 3 and [count for _, count in report.origin.iterations] == iterations
