import json
import runpy
from pathlib import Path

import pytest

import pyport
from pyport.matlab import colon

pytestmark = pytest.mark.octave
SAMPLES = Path(__file__).parents[1] / "data" / "functions"


@pytest.mark.parametrize(
    ("name", "line"),
    [("adjust_masked_brightness", 14), ("center_samples", 10), ("threshold_edges", 6), ("solve_jacobi", 13)],
)
def test_the_origin_of_a_sample(name, line):
    sample = SAMPLES / name
    index = json.loads((sample / "expected.json").read_text())["failing_cases"][0]
    port, arguments = (
        runpy.run_path(sample / "bad.py")[sample.name],
        runpy.run_path(sample / "cases.py")["CASES"][index],
    )
    with pyport.start_engine(matlab_path=[sample]) as engine:
        report = engine.compare(sample.name, port, *arguments)
    assert line in [report.origin.port_line, *(location.line for location in report.origin.port_range)], report


def test_a_renamed_variable_is_recognised_by_its_elements():
    sample = SAMPLES.parent / "library" / "shrink_rows"
    port, arguments = runpy.run_path(sample / "bad.py")[sample.name], runpy.run_path(sample / "cases.py")["CASES"][0]
    with pyport.start_engine(matlab_path=[sample]) as engine:
        report = engine.compare(sample.name, port, *arguments)
    assert report.origin.port_line == report.diagnosis.partial_fix.port_line == 6, report
    assert report.diagnosis.partial_fix.next_origin.port_line == 13


def test_the_innermost_function_whose_arguments_agree_is_named(write_file):
    write_file("outer.m", "function y = outer(x)\n  y = middle(x + 1) + middle(x);\nend\n")
    write_file("middle.m", "function y = middle(x)\n  y = 2 * inner(x / 3);\nend\n")
    write_file("inner.m", "function y = inner(x)\n  y = sqrt(x);\nend\n")
    code = "def outer(x):\n    return middle(x + 1) + middle(x)\ndef middle(x):\n    return 2 * inner(x / 3)\n"
    port = runpy.run_path(write_file("port.py", f"{code}def inner(x):\n    return abs(x) ** 0.25 % 7\n"))["outer"]
    with pyport.start_engine() as engine:
        origin = engine.compare("outer", port, 2.5).origin
    assert (origin.location.script.path.name, origin.port_line) == ("inner.m", 6)


@pytest.mark.parametrize(
    ("body", "line", "replacement"),
    [
        ("x = x - x.mean()\n    return x / spread(x), len(x)", 2, "    return x.std(ddof=1)"),
        ("x -= x.mean()\n    return x / x.std(ddof=1), len(x)", 4, "    x = x - x.mean()"),
        ("x = x - x.mean()\n    return x / x.std(), len(x)", 5, "    return x / x.std(ddof=1), len(x)"),
    ],
)
def test_a_fix_is_verified_without_changing_the_loaded_function(write_file, body, line, replacement):
    write_file("scale.m", "function [z, n] = scale(x)\n  x = x - mean(x);\n  z = x / std(x);\n  n = numel(x);\nend\n")
    path = write_file("port.py", f"def spread(x):\n    return x.std()\ndef standardize(x):\n    {body}\n")
    port, x = runpy.run_path(path)["standardize"], colon(1, 5) ** 2
    code = port.__code__
    with pyport.start_engine() as engine:
        report = engine.compare("scale", port, x)
        assert (report.origin.port_line, report.fix and report.fix.replacement) == (line, replacement), report
        assert port.__code__ is code and not engine.compare("scale", port, x).passed
