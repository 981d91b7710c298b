"""What the diagnosis spends on large results, and how its time is set."""

import pytest

import pyport
from pyport.workflows import comparing
from pyport.workflows.diagnosing import Budget

ROWS = "x = [1 2 4]; for k = 1:30, fprintf({}'row %d: %.6f\\n', k, k * std(x)); end"
PORT_ROWS = "x = np.array([1, 2, 4])\nfor k in range(1, 31):\n    print(f'row {{k}}: {{k * x.std():.6f}}'{})"
PAIRS = {
    "variables": ("x = [1 2 4]; s = std(x); t = 2 * s;", "x = np.array([1, 2, 4])\ns = x.std()\nt = 2 * s"),
    "output": (ROWS.format(""), PORT_ROWS.format("")),
    "file": (
        f"f = fopen('a.txt', 'w'); {ROWS.format('f, ')}, fclose(f);",
        "f = open('a.txt', 'w')\n" + PORT_ROWS.format(", file=f"),
    ),
}


@pytest.fixture
def large_port(monkeypatch):
    """Every port counts as large. Returns the `only` option of each comparison so far."""
    monkeypatch.setattr("pyport.workflows.diagnosing._LARGE_VARIABLE_COUNT", 0)
    selections, compare_once = [], comparing.compare_once

    def record_selection(reference, port, settings):
        selections.append(settings.only)
        return compare_once(reference, port, settings)

    monkeypatch.setattr(comparing, "compare_once", record_selection)
    return selections


@pytest.mark.octave
@pytest.mark.parametrize("name", PAIRS)
def test_a_large_port_gets_its_fix(compare_code, large_port, name):
    assert "std(ddof=1)" in compare_code(*PAIRS[name]).fix.replacement


@pytest.mark.octave
def test_an_edit_that_leaves_the_origin_wrong_costs_no_full_comparison(compare_code, large_port):
    report = compare_code("s = std([1 2 4]); t = 2 * s;", "s = np.std([1, 2, 4]) ** 3\nt = 2 * s")
    assert (report.origin.port_line, report.fix) == (2, None)
    assert large_port[0] == () and set(large_port[1:]) == {("s",)}


def test_the_environment_sets_the_budget(monkeypatch):
    monkeypatch.setenv("PYPORT_DIAGNOSIS_SECONDS", "90")
    assert Budget().seconds == 90
    monkeypatch.delenv("PYPORT_DIAGNOSIS_SECONDS")
    assert Budget().seconds == 20


@pytest.mark.parametrize("text", ["long", "0", "-1", "nan", "inf"])
def test_a_budget_that_is_no_duration_is_refused(monkeypatch, text):
    monkeypatch.setenv("PYPORT_DIAGNOSIS_SECONDS", text)
    with pytest.raises(pyport.PyportError, match=f"PYPORT_DIAGNOSIS_SECONDS is '{text}'"):
        Budget()
