"""The numbers and claims of the bundled lessons."""

import functools
import math
import re
import runpy
import shlex
import tomllib

import numpy as np
import pytest

import pyport
from pyport.descent import gradient_descent
from pyport.handout.lab import Lab

HARMONIC_SUM = sum(1 / k for k in range(1, 101))
DIAGONAL = np.array([1, -1]) / math.sqrt(2)
CLOSED_FORMS = {
    "bowl": {
        "quarter": {"factor": 0.5, "x": 10 * 0.5**3},
        "three_quarters": {"factor": -0.5, "x": 10 * (-0.5) ** 3, "p": 149 * 0.5**6},
        "ascent": {"factor": 1.5, "x": 10 * 1.5**3},
        "twice_as_long": {"p": 149 * 0.98**2000, "ratio": 0.98**1000},
        "overflow": {"growth": 4, "step": math.ceil(math.log(np.finfo(float).max / 149, 4))},
    },
    "fixed_input": {
        "from_zero": {"w": np.array([2, 2]) * 10 / 8},
        "silent_input": {"w": [2, 4]},
        "other_input": {"first_error": 9, "w": np.array([-10, 4]) + np.array([1, 3]) * 9 / 10},
        "one_step": {"loss": 0, "w": [-4.5, 9.5]},
    },
    "random_input": {
        "first_block": {"gap": -14},
        "counters": {"first": 100, "later": 101, "k": 2 + (1000 - 101) // 101, "j": 1 + (1000 - 101) % 101},
        "smaller_rate": {"limit": 50000, "peak": 14371},
        "on_the_truth": {"w": [2, 3]},
    },
    "wavy_bowl": {
        "across": {"w": np.array([0.3, -0.3]) * 0.98**100},
        # On the diagonal, the gradient is zero where cos(9 t^2) = -1/9.
        "over_the_ridge": {"w": [math.sqrt((2 * math.pi - math.acos(-1 / 9)) / 9)] * 2},
        "normalized": {"distance": 1, "w": np.array([3, -3]) - DIAGONAL},
        "diminishing": {"distance": 0.01 * HARMONIC_SUM},
    },
}
ANSWER_VARIABLES = {"x": "x_cur", "p": "z_cur", "loss": "P", "j": "j", "k": "k", "cost": "cost_history"}


@pytest.fixture(scope="module")
def compute_lab(root):
    @functools.cache
    def compute_lab(name):
        directory, words = root / "lessons" / name, tomllib.loads((root / "lessons/en.toml").read_text("utf-8"))
        lab = Lab(name, pyport.compare(name), words, directory)
        runpy.run_path(str(directory / "lesson.py"))["compute"](lab)
        return lab

    return compute_lab


def get_curves(lab, key):
    return [[line.get_xydata() for line in axes.lines] for axes in lab.plots[key].axes]


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_answers_equal_closed_forms(compute_lab, name):
    exercises = compute_lab(name).exercises
    assert exercises.keys() == CLOSED_FORMS[name].keys()
    for key, expected in CLOSED_FORMS[name].items():
        for quantity, value in expected.items():
            assert exercises[key]["answer"][quantity] == pytest.approx(value, rel=1e-9, abs=0), (key, quantity)


def read_answers(summary):
    """Return the quantities that a student reads from the `summary` that `pyport run` prints, by their answer keys."""
    last_values = dict(re.findall(r"^  (\w+) .*?(\S+)$", summary, re.MULTILINE))
    answers = {key: float(last_values[name]) for key, name in ANSWER_VARIABLES.items() if name in last_values}
    if "w1" in last_values:
        answers["w"] = [float(last_values["w1"]), float(last_values["w2"])]
        answers["gap"] = answers["w"][0] - answers["w"][1]
    if match := re.search(r"w_history .* last column: (\S+), (\S+)", summary):
        answers["w"] = [float(match[1]), float(match[2])]
    if match := re.search(r"overflows .* at step (\d+)", summary):
        answers["step"] = int(match[1])
    return answers


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_each_command_prints_its_answer(compute_lab, run_cli, name):
    for key, exercise in compute_lab(name).exercises.items():
        printed = read_answers(run_cli(*shlex.split(exercise["command"])[1:]).stdout)
        quantities = printed.keys() & exercise["answer"].keys()
        assert quantities, key
        for quantity in quantities:
            # Both the summary and the handout show six digits.
            assert printed[quantity] == pytest.approx(exercise["answer"][quantity], rel=5e-6, abs=0), (key, quantity)


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_languages_have_same_exercises_and_answer_numbers(root, name):
    def list_exercises(language):
        exercises = (root / "lessons" / name / f"{language}.typ").read_text("utf-8").split("#exercise(")[1:]
        return [(text.split('"')[1], set(re.findall(r"#\(?a\.([a-z_]+)", text))) for text in exercises]

    assert [key for key, _ in list_exercises("en")] == list(CLOSED_FORMS[name])
    assert list_exercises("ko") == list_exercises("en")


@pytest.mark.parametrize("name", CLOSED_FORMS)
def test_repair_exercise_needs_both_changes(compute_lab, root, write_file, name):
    starter = compute_lab(name).repair_exercise["starter"].splitlines()
    solution = (root / "lessons" / name / "solution.py").read_text("utf-8").splitlines()
    names = shlex.split(compute_lab(name).repair_exercise["command"])[5::2]
    changed_indices = [index for index, line in enumerate(solution) if line != starter[index]]
    assert len(changed_indices) == 2
    for index in changed_indices:
        port = write_file("partial.py", "\n".join([*solution[:index], starter[index], *solution[index + 1 :]]))
        assert not pyport.compare(name, port, only=names).passed


def test_bowl_boundary_rates(compute_lab):
    paths = [curves[1][:, 0].tolist() for curves in get_curves(compute_lab("bowl"), "regimes")]
    assert paths[1] == [10, 0, 0, 0, 0, 0, 0] and paths[3] == [10, -10, 10, -10, 10, -10, 10]


def test_fixed_input_final_output_includes_last_update(compute_lab):
    numbers = compute_lab("fixed_input").numbers
    assert numbers["z_end"] == pytest.approx(10 - 22 * 0.9984**2000, rel=1e-9)
    assert numbers["z_recorded"] == pytest.approx(10 - 22 * 0.9984**1999, rel=1e-9)


def test_random_input_overflows_at_stated_step(compute_lab):
    numbers = compute_lab("random_input").numbers
    assert (numbers["crossing"], numbers["bad_seed"]) == (79, 46)
    for step_count, is_finite in ((numbers["overflow"] - 1, True), (numbers["overflow"], False)):
        run = pyport.run("random_input", seed=46, params={"n_steps": int(step_count)})
        assert np.isfinite([run["w1"], run["w2"]]).all() == is_finite


def test_nonzero_input_mean_slows_learning(compute_lab):
    lab = compute_lab("random_input")
    centred, shifted = (math.dist(curves[0][-1], (2, 3)) for curves in get_curves(lab, "conditioning"))
    assert shifted > 10 * centred
    answer = lab.exercises["smaller_rate"]["answer"]
    assert math.dist(answer["w"], (2, 3)) > 5 and math.dist(answer["centred_w"], (2, 3)) < 0.01


def test_wavy_bowl_cost_is_flat_on_saddle(compute_lab):
    lab = compute_lab("wavy_bowl")
    assert (lab.numbers["saddle"], lab.numbers["best"]) == ([0.432] * 2, [0.715] * 2)
    costs = get_curves(lab, "saddle")[1][0][:, 1]
    assert costs[:40] == pytest.approx(4.36142, abs=1e-5) and costs[-1] == pytest.approx(2, abs=1e-5)
    assert lab.numbers["normalised_steps"] == math.ceil(2.9 / 0.08) < lab.numbers["plain_steps"] / 50


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("start", [[1.0, -2.0], [0.0, 0.0]])
def test_printed_loop_equals_gradient_descent(root, start, normalized):
    minimize_cost = runpy.run_path(str(root / "lessons/wavy_bowl/loop.py"))["minimize_cost"]
    arguments = (lambda w: w[0] ** 2 + w[1] ** 4, 0.05, 10, np.array(start))
    expected = gradient_descent(*arguments, normalized=normalized)
    for actual_history, expected_history in zip(minimize_cost(*arguments, normalized), expected, strict=True):
        np.testing.assert_allclose(actual_history, expected_history, rtol=1e-12)
