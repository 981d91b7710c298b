"""A review comes with options that cover its own items only, and `--accept` stores them."""

import json
import tomllib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import pyport
from pyport.cli.arguments import build_parser
from pyport.cli.options import collect_options
from pyport.config.accepting import add_accepted_options
from pyport.model.comparison import Difference
from pyport.model.settings import Option
from pyport.model.snapshot import Snapshot

MATRIX = np.arange(1.0, 7).reshape(2, 3) / 7


def parse_options(words):
    return collect_options(build_parser().parse_args(["compare", "ref.m", "port.py", *words]))


@pytest.mark.parametrize(
    ("reference", "port", "words"),
    [
        (MATRIX, MATRIX.T, "--allow layout:x:transposed"),
        (MATRIX[0], MATRIX[0, ::-1], "--allow layout:x:reversed"),
        (MATRIX, MATRIX.ravel("F").reshape(2, 3), "--allow layout:x:row-major"),
        (MATRIX.reshape(-1, 1, order="F"), MATRIX, "--allow layout:x:reshaped"),
        (np.diag(MATRIX[0]), MATRIX[0], "--allow layout:x:diagonal"),
        (np.array([3.0, 1, 7]), np.array([2, 0, 6]), "--zero-based x"),
    ],
)
def test_an_option_accepts_its_item_and_no_changed_value(reference, port, words):
    report = pyport.compare({"x": reference}, {"x": port})
    assert (report.status, report.passed, report.suggested_options) == ("review", False, words.split())
    options = parse_options(words.split())
    assert pyport.compare({"x": reference}, {"x": port}, **options).status == "pass"
    changed = port.copy()
    changed.flat[0] += 1
    report = pyport.compare({"x": reference}, {"x": changed}, **options)
    assert report.status == "fail" and not report.suggested_options


def test_an_accepted_absence_does_not_cover_a_later_wrong_version():
    reference, options = {"a": 0.5, "b": 0.25}, {"allow": ["missing:b"]}
    assert pyport.compare(reference, {"a": 0.5}, **options).passed
    assert pyport.compare(reference, {"a": 0.5, "b": 0.3}, **options).status == "fail"
    assert pyport.compare(reference, {"a": 0.5, "c": 0.3}, **options).status == "review"
    assert "no longer applies: missing:b" in str(pyport.compare(reference, reference, **options))


def test_no_option_passes_a_run_that_compared_no_value():
    assert pyport.compare({"b": 0.25}, {}, allow=["missing:b"]).status == "fail"


def test_an_unverified_toolbox_function_needs_trust():
    reference = Snapshot({"x": np.array(0.5)}, "a.m", unverified_calls={"place": "place(matrix)"})
    assert pyport.compare(reference, {"x": 0.5}).suggested_options == ["--trust", "place"]
    assert pyport.compare(reference, {"x": 0.5}, trust=["place"]).passed
    assert "the reference itself may be wrong" in str(pyport.compare(reference, {"x": 0.6}))
    assert pyport.compare(replace(reference, unverified_calls={}), {"x": 0.5}).passed


def test_the_first_lines_count_the_values_and_a_difference_leads():
    report = pyport.compare({"a": 0.5, "m": MATRIX, "t": [1.5, 2.5, 3.5]}, {"a": 0.5, "m": MATRIX.T, "t": [1.5, 2.5]})
    text = str(report)
    assert text.splitlines()[1] == "  Values: 1 matching, 1 different, 1 to review"
    assert text.index("their common part, the first 2, is equal") < text.index("To review")
    assert report.to_dict()["counts"] == {"match": 1, "differ": 1, "review": 1}


def test_the_assertion_gives_the_keywords():
    with pytest.raises(AssertionError, match=r"allow=\['layout:m:transposed'\]"):
        pyport.assert_parity({"m": MATRIX}, {"m": MATRIX.T})


@pytest.mark.parametrize(
    "table",
    [
        "",
        "[tool.pyport.pairs.a]\nallow = ['x:y', 'missing:b@1']  # mine\nrtol = 1e-6\n",
        "[tool.pyport.pairs.a]\nallow = [\n  'x:y'  # mine\n]\nrtol = {z = 1e-6}\n[tool.pyport.pairs.b]\nseed = 1\n",
        "pairs.a.seed = 1\n",
        "pairs = {a = {seed = 1}}\n",
        "[tool.pyport.pairs.a]\r\nallow = 'x:y'\r\n",
    ],
)
def test_accepting_extends_any_layout(table):
    path = Path("pyproject.toml")
    path.write_bytes(f"# head\n[tool.pyport]\nmatlab = 'm'  # scripts\n{table}\n[tool.other]\nk = 1\n".encode())
    options = [
        Option("allow", "missing:b@2"),
        Option("allow", 'title:f "1"'),
        Option("rtol", "s.v", 0.003),
        Option("shared_random"),
    ]
    text = add_accepted_options(path, {"a": [Difference("", "the\nreason", option=o) for o in options]}).decode()
    before, after = (tomllib.loads(content)["tool"] for content in (path.read_text(), text))
    pair = after["pyport"]["pairs"]["a"]
    assert pair["allow"] == (["x:y"] if "x:y" in table else []) + ["missing:b@2", 'title:f "1"']
    assert pair["shared_random"] is True and pair["rtol"]["s.v"] == 0.003 and len(pair["rtol"]) == 1 + ("rtol" in table)
    assert after["other"] == before["other"] and after["pyport"]["pairs"].get("b") == before["pyport"].get(
        "pairs", {}
    ).get("b")
    assert text.startswith("# head") and "'m'  # scripts" in text and ("# mine" in text) == ("# mine" in table)
    assert "# the reason" in text


@pytest.mark.octave
def test_accept_from_an_empty_directory(write_file, run_cli):
    write_file("a.m", "x = randn(2, 3); y = x'; top = max(x(:)); fprintf('%.6f\\n', sum(x(:)));")
    port = "import numpy as np\nx = np.random.default_rng(7).normal(size=(2, 3)); y = x; print(f'{x.sum():.2f}')\n"
    write_file("good.py", port)
    write_file("bad.py", port + "x = x + 1")
    assert "nothing was accepted" in run_cli("compare", "a.m", "bad.py", "--accept", status=1).stderr
    assert not Path("pyproject.toml").exists()
    assert run_cli("compare", "a.m", "good.py", "--accept").stdout.startswith("REVIEW")
    run_cli("record")
    assert json.loads(run_cli("check", "--json").stdout)["a"]["status"] == "pass"
    write_file("good.py", port.replace("y = x", "y = x.T[::-1]"))
    assert "0 of 1 pass; 1 to review" in run_cli("check", "--accept").stdout
    assert "no longer applies: layout:y:transposed" in run_cli("check").stdout
    run_cli("compare", "a.m", "bad.py", status=1)


@pytest.mark.octave
@pytest.mark.parametrize("seed", ["", "rng(3);"])
def test_numpy_draws_from_the_shared_stream(compare_code, seed):
    matlab = (
        seed
        + "a = rand(2, 3); b = 1 + 2 * randn(3, 2); c = randi([2 9], 2, 2); p = randperm(5); g = gamrnd(2, 3, 2, 2);"
    )
    python = """
        np.random.seed(11); generator = np.random.default_rng(12)
        a = np.random.rand(2, 3); b = generator.normal(1, 2, (3, 2)); c = np.random.randint(2, 10, (2, 2))
        p = generator.permutation(5) + 1; g = np.random.gamma(2, 3, (2, 2))
    """
    report = compare_code(matlab, python)
    assert report.suggested_options == ["--shared-random"]
    assert pyport.compare(report.ref, "model.py", shared_random=True).passed


@pytest.mark.octave
def test_an_explicit_random_state_is_not_redirected(compare_code):
    python = "a = np.random.RandomState(4).rand(3, 2).T; np.random.rand()"
    assert compare_code("rng(4); a = rand(2, 3);", python, shared_random=True).passed


@pytest.mark.octave
def test_errors_and_random_numbers_in_a_function_check(write_file, tmp_path):
    write_file("draw.m", "function x = draw(n)\nif n < 0, error('negative'); end\nx = randn(n, 2);")

    def draw(n):
        return np.random.randn(n, 2)

    with pyport.start_engine(tmp_path) as engine:
        assert "It passes with: shared_random=True" in str(engine.compare("draw", draw, 3))
        assert engine.compare("draw", draw, 3, shared_random=True).passed
        assert "It passes with: raises=True" in str(engine.compare("draw", draw, -1))
        assert engine.compare("draw", draw, -1, raises=True).passed
        for broken in (lambda n: n.shape, lambda: 0, lambda n: draw(n, 1)):
            assert engine.compare("draw", broken, -1, raises=True).status == "fail"
    assert np.random.randn.__self__ is np.random.mtrand._rand


@pytest.mark.octave
def test_the_options_of_a_solver_are_an_intermediate(assert_verdicts):
    matlab = "opts = odeset('RelTol', 1e-12, 'AbsTol', 1e-14); [t, y] = ode45(@(t, y) -y, [0 0.5 1], 1, opts);"
    python = (
        "from scipy.integrate import solve_ivp\n"
        "sol = solve_ivp(lambda t, y: {} * y, (0, 1), [1], t_eval=[0, 0.5, 1], rtol=1e-12, atol=1e-14)\n"
        "t, y = sol.t, sol.y[0]"
    )
    assert_verdicts(matlab, [python.format(-1)], [python.format(-2)])
