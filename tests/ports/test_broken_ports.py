"""Deliberately broken ports: each is caught, and the report names the broken line."""

import pytest

import pyport
from pyport.workflows.comparing import build_report, compare_sources
from pyport.workflows.diagnosing import Budget

RECORD = "    x_cur_arr[i - 1] = x_cur\n    y_cur_arr[i - 1] = y_cur\n    z_cur_arr[i - 1] = z_cur\n"
EARLY = "    x_cur_arr[i - 1], y_cur_arr[i - 1], z_cur_arr[i - 1] = x_cur, y_cur, x_cur**2 + y_cur**2\n"
DRAW_1, DRAW_2 = (f"        x{n} = x{n} + 10 * (rand() - 0.5)\n" for n in (1, 2))
LAST_CURVE = "plt.plot(num, w2_arr, color=(0, 0.6, 0), linewidth=1)\n"

# The pair, the edits, and the origin's variable. The last edit is on the origin's line, or in its range.
# A golden holds no trace, so a range is named after the first history that differs.
MISTAKES = {
    "records before the move": ("bowl", [(RECORD, ""), ("    x_cur = x", EARLY + "    x_cur = x")], "x_cur_arr"),
    "a block of 100": ("random_input", [("j = 0", "j = 1")], "z_cur_arr"),
    "alpha 0.01% off": ("fixed_input", [("alpha = 0.0001", "alpha = 0.00010001")], "alpha"),
    "alpha 0.01% off where it is used": ("fixed_input", [("w1 - alpha *", "w1 - 1.0001 * alpha *")], "z_cur_arr"),
    "a float32 history": ("fixed_input", [("w1_arr = np.zeros(n_steps", "w1_arr = np.zeros(n_steps, 'f'")], "w1_arr"),
    "swapped legend labels": ("bowl", [('"w1", "w2"', '"w2", "w1"')], "figure 3"),
}


def locate_origin(reference, port, **options):
    return build_report(compare_sources(reference, port, options), Budget(searches_fix=False))


def find_line(path, text):
    return path.read_text().partition(text)[0].count("\n") + 1


@pytest.mark.parametrize(("name", "edits", "first"), MISTAKES.values(), ids=MISTAKES)
def test_against_the_golden(root, copy_with_edits, name, edits, first):
    port = copy_with_edits(root / f"pyport/ports/{name}.py", "broken.py", *edits)
    report = locate_origin(name, port)
    line = find_line(root / f"pyport/ports/{name}.py", edits[-1][0])
    lines = [report.origin.port_line, *(location.line for location in report.origin.port_range)]
    assert (report.passed, report.first) == (False, first) and line in lines, report


def test_a_missing_curve(root, copy_with_edits):
    report = pyport.compare(
        "fixed_input", copy_with_edits(root / "pyport/ports/fixed_input.py", "a.py", (LAST_CURVE, ""))
    )
    assert (report.passed, report.first) == (False, "figure 2")


def test_an_empty_port(write_file):
    report = pyport.compare("bowl", write_file("empty.py", ""))
    assert (report.passed, report.origin, report.variables["alpha"].verdict) == (False, None, "missing")


@pytest.mark.octave
def test_swapped_draws_are_located_in_their_iteration(root, copy_with_edits):
    port = copy_with_edits(root / "pyport/ports/random_input.py", "broken.py", (DRAW_1 + DRAW_2, DRAW_2 + DRAW_1))
    origin = locate_origin(root / "matlab_ref/random_input.m", port).origin
    assert (origin.variable, origin.port_line) == ("x2", find_line(port, DRAW_2))
    assert origin.iterations == ((find_line(port, "for i in"), 101),)


@pytest.mark.octave
@pytest.mark.parametrize(
    ("name", "options", "damage", "first", "step"),
    [
        ("random_input", {"seed": 46}, "w1_arr[:10000] = 0", "w1_arr", 1),
        ("random_input", {"seed": 46}, "w1_arr[50] *= 1.000001", "w1_arr", 51),
        ("bowl", {"params": {"alpha": 0.1}}, "x_cur_arr[250:] = 0", "x_cur_arr", 251),
        ("bowl", {"params": {"alpha": 0.1}}, "z_cur_arr[400:] *= 1.001", "z_cur_arr", 401),
    ],
)
def test_damage_that_is_tiny_beside_the_rest_of_the_history(root, copy_with_edits, name, options, damage, first, step):
    port = copy_with_edits(root / f"pyport/ports/{name}.py", "broken.py", ("# %% Plot", damage))
    report = locate_origin(root / f"matlab_ref/{name}.m", port, **options)
    assert (report.passed, report.first, report.failures[0].differences[0].step) == (False, first, step)
    assert report.origin.port_line == find_line(port, damage), report
