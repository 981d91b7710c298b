import dataclasses
import os
import time
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import pyport
from pyport import MatlabError, PyportError
from pyport.matlab import rand, randn

pytestmark = pytest.mark.octave


@dataclasses.dataclass
class Options:
    depth: int


def test_arguments_get_the_class_and_size_that_a_matlab_user_expects(engine, define):
    name = define(
        "d",
        "x",
        "d = sprintf('%s %s%s%s', class(x), mat2str(size(x)), "
        "repmat(' sparse', 1, issparse(x)), repmat(' complex', 1, iscomplex(x)));",
    )
    cases = [
        (3, "double [1 1]"),
        (True, "logical [1 1]"),
        (1j, "double [1 1] complex"),
        (np.arange(3.0), "double [1 3]"),
        (np.arange(3), "int64 [1 3]"),
        (np.float32(1), "single [1 1]"),
        (np.zeros((2, 3, 4), np.uint8), "uint8 [2 3 4]"),
        (np.zeros((0, 3)), "double [0 3]"),
        (np.zeros(0), "double [1 0]"),
        (np.zeros((0, 2), bool), "logical [0 2]"),
        (None, "double [0 0]"),
        ([], "double [0 0]"),
        ([1, 2, 3], "double [1 3]"),
        ([[1, 2], [3, 4], [5, 6]], "double [3 2]"),
        ([True, False], "logical [1 2]"),
        ([[1, 2], [3]], "cell [1 2]"),
        ([np.zeros(2), np.zeros(2)], "cell [1 2]"),
        (["a", 1], "cell [1 2]"),
        ("it's", "char [1 4]"),
        ("", "char [0 0]"),
        (Path("a.csv"), "char [1 5]"),
        ({}, "struct [1 1]"),
        (Options(1), "struct [1 1]"),
        ({"a b": 1}, "containers.Map [1 1]"),
        (scipy.sparse.eye_array(3, dtype=int), "double [3 3] sparse"),
        (scipy.sparse.eye_array(3, dtype=bool), "logical [3 3] sparse"),
    ]
    assert [engine.call(name, argument) for argument, _ in cases] == [expected for _, expected in cases]


def test_values_survive_a_round_trip(engine, define):
    name, values = define("x", "x", ""), np.random.default_rng(0).standard_normal(150_000)
    arrays = [values[:6], values[:6, None], values[:6].reshape(2, 3), values, values.reshape(300, 500)]
    arrays += [values.reshape(-1, 2), values.reshape(30, 50, 100), (values * 99).astype(np.int32), values * 1j]
    for array in [*arrays, values.reshape(500, 300)[::-1].T, np.array([np.nan, np.inf]), np.zeros((0, 3))]:
        for _ in range(2):  # a later call takes a shorter path
            np.testing.assert_array_equal(engine.call(name, array), array, strict=True)
    nested = engine.call(name, {"text": "경사 😀", "items": ["a", {"n": 2}], "empty": {}})
    assert (nested["text"], list(nested["items"]), nested["empty"]) == ("경사 😀", ["a", {"n": 2}], {})


@pytest.mark.parametrize(
    ("argument", "cause"),
    [(len, "Expression"), (2**53 + 1, "np.int64"), (np.float16(1), "float16"), ({1: 2}, "must be text")],
)
def test_an_argument_that_matlab_lacks_is_refused(engine, argument, cause):
    with pytest.raises(PyportError, match=f"argument 2 .*{cause}"):
        engine.call("plus", 1, argument)


def test_packages_private_functions_and_computed_names_are_found(write_file):
    write_file(
        "lib/+geo/+flat/area.m",
        "function a = area(r)\na = geo.scale(r) + twice(r);\nend\nfunction y = twice(x)\ny = 2 * x;\nend",
    )
    write_file("lib/+geo/scale.m", "function y = scale(x)\ny = 10 * x;\nend")
    write_file("lib/outer.m", "function y = outer(x)\ny = hidden(x) + feval(['st' 'ep'], x);\nend")
    write_file("lib/private/hidden.m", "function y = hidden(x)\ny = x;\nend")
    write_file("lib/step.m", "function y = step(x)\ny = 100 * x;\nend")
    write_file("pyproject.toml", '[tool.pyport]\nmatlab_path = ["lib"]')
    with pyport.start_engine() as engine:
        assert (engine.call("geo.flat.area", 1), engine.call("outer", 1)) == (12, 101)
        assert engine.call("max", [1, 5, 2], nargout=2) == (5, 2)
        with pytest.raises(PyportError, match="Did you mean outer"):
            engine.call("outre", 1)
    with pytest.raises(PyportError, match="closed"):
        engine.call("outer", 1)


def test_an_edit_and_a_new_file_are_noticed(write_file):
    write_file("lib/outer.m", "function y = outer(x)\ny = inner(x) + sign(x);\nend")
    write_file("lib/inner.m", "function y = inner(x)\ny = 10;\nend")
    with pyport.start_engine("lib") as engine:
        assert [engine.call("outer", 1) for _ in range(2)] == [11, 11]
        write_file("lib/inner.m", "function y = inner(x)\ny = 20;\nend")
        assert engine.call("outer", 1) == 21
        write_file("lib/sign.m", "function y = sign(x)\ny = 5;\nend")
        assert engine.call("outer", 1) == 25
        write_file("lib/outer.m", "function [y, z] = outer(x)\ny = 1; z = 2;\nend")
        assert engine.call("outer", 1) == (1, 2)


@pytest.mark.parametrize(
    "body",
    [
        "persistent n\nif isempty(n), n = 0; end\nn = n + 1; y = n;",
        "global n\nif isempty(n), n = 0; end\nn = n + 1; y = n;",
        "figure; y = numel(findall(0, 'type', 'figure'));",
        "y = strcmp(warning('query', 'my:id').state, 'on'); warning('off', 'my:id');",
        "spy(1); hold on; y = numel(get(0, 'children'));",
        "y = 1 + numel(getenv('PYPORT_TEST')); setenv('PYPORT_TEST', 'x');",
        "y = 1 + exist('state.txt', 'file'); dlmwrite('state.txt', 1);",
    ],
)
def test_no_call_inherits_state(engine, define, body):
    name = define("y", "", body)
    assert [engine.compare(name, lambda: 1).ref["y"] for _ in range(3)] == [1, 1, 1]


def test_both_sides_start_each_call_from_the_same_random_state(engine, define):
    name, first_draw = define("u, z", "", "u = rand(1, 3); z = randn(1, 2);"), rand()
    for seed in (None, None, 7, 7, None):
        engine.assert_parity(name, lambda: (rand(1, 3), randn(1, 2)), seed=seed)
    assert rand() != first_draw  # the caller's own stream goes on
    assert not engine.compare(name, lambda: (rand(1, 4)[0, 1:], randn(1, 2)))


def test_every_declared_output_is_required(engine, define):
    name = define("total, ans", "x", "total = sum(x); ans = total / 3;")
    report = engine.compare(name, sum, [1.5, 2])
    assert (report.passed, report.first) == (False, "ans")
    assert "the port returns 1 output, and the reference 2" in str(report)
    assert engine.compare(name, sum, [1.5, 2], nargout=1)
    assert engine.compare(name, lambda x: {"total": 3.5, "ans": 3.5 / 3}, [1.5, 2])
    assert engine.compare(name, lambda x: (3.5, 0), [1.5, 2], nargout=1).not_compared == [
        "output 2 of the port (nargout is 1)"
    ]
    with pytest.raises(PyportError, match="has 2 outputs"):
        engine.call(name, 1, nargout=3)
    variadic = define("varargout", "", "varargout = {1, 2};")
    assert engine.compare(variadic, lambda: (1, 3), nargout=2).first == "varargout{2}"


def test_further_outputs_for_varargout_need_a_review_unless_nargout_is_given(engine, define):
    name = define("varargout", "", "varargout = {1, 2};")
    report = engine.compare(name, lambda: (1, 3))
    assert report.status == "review" and "Pass nargout=2" in str(report)
    assert engine.compare(name, lambda: (1, 3), allow=["extra:outputs"])
    assert engine.compare(name, lambda: (1, 3), nargout=1)
    assert engine.compare(name, lambda: (1, 2), nargout=2)
    assert engine.compare(name, lambda: 1)


def test_a_port_that_modifies_an_argument_fails_and_the_caller_keeps_it(engine, define):
    name, options = define("y", "x, options", "y = 1;"), {"values": np.array([2.0, 1.0])}
    for modify in (lambda o: o.setdefault("depth", 1), lambda o: o["values"].sort(), lambda o: o.clear()):
        report = engine.compare(name, lambda x, o, modify=modify: (modify(o), 1)[1], np.array([np.nan]), options)
        assert [finding.name for finding in report.failures] == ["argument 2 (options)"]
    assert list(options) == ["values"] and list(options["values"]) == [2, 1]


def raise_error(*_):
    raise ValueError("rejected")


@pytest.mark.parametrize(
    "body",
    [
        "error('my:id', 'bad value %d', x);",
        "if x > 0, error('positive'); end",
        "assert(x < 0);",
        "arguments\nx (1, 1) struct\nomitted = 0\nend\ny = x;",
        "arguments\nx {mustBeNegative}\nomitted = 0\nend\ny = x;",
        "validateattributes(x, {'numeric'}, {'negative'});",
        "y = ones(2, 3) * ones(2, 3);",
        "y = x(5);",
        "y = x(0);",
        "y = chol(-x);",
        "y = inv([1 2 3]);",
        "y = [1 2; 3];",
        "y = x + omitted;",
        "if x < 0, y = 1; end",
        "s.a = 1; y = s.b;",
    ],
)
def test_an_error_that_matlab_raises_too_matches_only_an_error(engine, define, body):
    name = define("y", "x, omitted", body)
    assert engine.compare(name, raise_error, 1, raises=True)
    assert engine.compare(name, lambda x: 1, 1).first == "error"
    assert not engine.compare(name, lambda x: undefined_name, 1, raises=True)  # noqa: F821
    with pytest.raises(MatlabError):
        engine.call(name, 1)


def test_an_error_of_the_port_alone_fails(engine, define):
    report = engine.compare(define("y", "x", "y = x;"), raise_error, 1)
    assert not report.passed
    assert "The port raises ValueError: rejected" in str(report)


@pytest.mark.parametrize(
    "body",
    [
        "y = absent_function(x);",
        "absent_function = absent_function(x);",
        "try, y = absent_function(x); catch failure, rethrow(failure); end",
        "try, y = absent_function(x); catch failure, error('wrapped: %s', failure.message); end",
        "y = fliplr(x, 'an option');",
        "y = ones(2)(;",
        "try, y = input('?'); catch, error('no input'); end",
        "y = load('absent_table');",
        "exit;",
        "builtin('kill', getpid(), 9);",
        "while true, end",
    ],
)
def test_a_failure_of_octave_is_never_a_pass_and_the_engine_recovers(engine, define, body):
    name = define("y", "x", f"y = 0;\nif x > 0\n{body}\nend")
    with pytest.raises(PyportError) as failure:
        engine.compare(name, raise_error, 1, timeout=0.5 if "while" in body else None)
    assert not isinstance(failure.value, MatlabError)
    assert engine.call("plus", 1, 2) == 3
    assert "(;" in body or engine.call(name, 0) == 0


def test_a_port_that_does_not_end_is_stopped(engine):
    with pytest.raises(PyportError, match=r"did not end within 0\.3 s"):
        engine.compare("abs", lambda x: time.sleep(30), 1, timeout=0.3)


def test_conventions_accept_what_they_state_and_nothing_more(engine, define):
    name = define(
        "index, info, labels", "", "index = [2 3]; info.nIter = 5; info.at = 1; info.note = 'a'; labels = [2 2 1];"
    )
    options = {
        "zero_based": ["index", "info.at"],
        "rename": {"info.nIter": "steps"},
        "only": ["index", "info.nIter", "info.at", "labels"],
        "normalize": {"labels": lambda labels: labels[:, None] == labels},
    }

    def make_port(index=(1, 2), steps=5, at=0, labels=(0, 0, 7)):
        return lambda: (np.array(index), {"steps": steps, "at": at, "extra": 1}, list(labels))

    assert engine.assert_parity(name, make_port(), **options).not_compared
    for omitted in options:
        assert not engine.compare(name, make_port(), **{k: v for k, v in options.items() if k != omitted})
    for fault in ({"index": (2, 3)}, {"steps": 4}, {"at": 1}, {"labels": (0, 7, 7)}):
        assert not engine.compare(name, make_port(**fault), **options)
    with pytest.raises(PyportError, match="Did you mean index"):
        engine.compare(name, make_port(), zero_based=["indx"])
    with pytest.raises(PyportError, match="Did you mean zero_based"):
        engine.compare(name, make_port(), zerobased=["index"])


def test_the_port_can_get_other_arguments(engine, define):
    name = define("y", "x, k", "y = x(k);")
    assert engine.compare(name, lambda x, k: x[k], [4, 5], 2, port_arguments=([4, 5], 1))
    assert engine.compare(name, lambda x, k: x[k], [4, 5], 2, port_arguments=lambda x, k: (x, k - 1))
    assert not engine.compare(name, lambda x, *, k: x[k], [4, 5], 2, port_arguments=([4, 5],), port_keywords={"k": 0})


def test_measured_rounding_excuses_noise_and_no_mistake(engine, define):
    name, x = define("y", "x", "y = sum(x - sum(x) / numel(x));"), np.linspace(0.1, 7.7, 50) ** 2
    assert engine.assert_parity(name, lambda x: 3e-14, x).variables["y"].noise == 1
    assert not engine.compare(name, lambda x: 1e-6, x)


def test_a_timing_is_skipped_and_a_sign_convention_is_suggested_as_a_keyword(engine, define):
    name = define("r", "A", "t = tic; [r.V, ~] = eig(A); r.seconds = toc(t);")
    A = np.array([[2.0, 1], [1, 3]])
    vectors = engine.call(name, A)["V"]
    assert "r.seconds (a time or a date)" in str(engine.assert_parity(name, lambda A: {"V": vectors}, A))
    assert "up_to_sign=['r.V']" in str(engine.compare(name, lambda A: {"V": -vectors}, A))


def test_printed_output_files_and_figures_are_compared(engine, define, tmp_path, capsys):
    import matplotlib.pyplot as plt

    name = define("y", "x", "y = 1; fprintf('mean %.4f\\n', mean(x)); csvwrite('out.csv', 2 * x); plot(3 * x);")

    def make_port(printed=1, written=2, plotted=3):
        def port(x):
            print(f"mean {printed * x.mean():.4f}")
            np.savetxt("out.csv", [written * x], delimiter=",")
            plt.plot([1, 2], plotted * x)
            return 1

        return port

    x = np.array([1.25, 2.5])
    assert "output equal, 1 file equal, 1 figure equal" in str(engine.assert_parity(name, make_port(), x))
    faults = ({"printed": 2}, {"written": 3}, {"plotted": 4})
    assert [engine.compare(name, make_port(**fault), x).first for fault in faults] == ["output", "out.csv", "figure 1"]
    assert not (tmp_path / "out.csv").exists()
    engine.call(name, x)
    assert ((tmp_path / "out.csv").read_text(), capsys.readouterr().out) == ("2.5,5\n", "mean 1.8750\n")


def test_a_function_without_outputs_is_compared_by_its_errors(engine, define):
    name = define("", "x", "assert(x > 0);")
    assert engine.call(name, 1) is None
    assert engine.compare(name, lambda x: None, 1)
    assert not engine.compare(name, lambda x: None, -1)


def test_an_expression_gives_each_side_its_own_value(engine, define):
    name, square = define("y", "f, s", "y = f(3) + s.g(4);"), define("y", "x", "y = x ^ 2;")
    options = {"g": pyport.Expression("@sqrt", np.sqrt)}
    assert engine.assert_parity(
        name, lambda f, s: f(3) + s["g"](4), pyport.Expression(f"@{square}", np.square), options
    )
    assert not engine.compare(name, lambda f, s: f(3) + s["g"](4), pyport.Expression("@(x) x", np.square), options)
    with pytest.raises(PyportError, match="cannot be evaluated"):
        engine.compare(name, raise_error, pyport.Expression("[1 2; 3]"), options)


def test_a_function_named_like_a_helper_of_octaves_does_not_break_its_library(write_file):
    write_file("lib/common_size.m", "function y = common_size(x)\ny = x;\nend")
    write_file("lib/find_multiple.m", "function y = find_multiple(x)\ny = lcm(x, 4);\nend")
    with pyport.start_engine("lib") as engine:
        assert engine.call("find_multiple", 6) == 12


def test_a_file_that_an_argument_names_is_read_as_it_is_now(engine, define, write_file):
    name = define("y", "path", "y = load(path);")
    assert engine.assert_parity(name, np.loadtxt, "values.txt", raises=True).equivalences == ["both raise an error"]
    for text in ("1.5", "2.5"):
        write_file("values.txt", text)
        assert engine.assert_parity(name, np.loadtxt, "values.txt").ref["y"] == float(text)


@pytest.mark.parametrize("change", [os.remove, lambda name: Path(name).write_text("9"), lambda _: Path("new").mkdir()])
def test_a_port_cannot_change_the_users_files(engine, define, write_file, change):
    def port(name):
        total = np.loadtxt(name).sum()
        change(name)
        return total

    write_file("data.txt", "1 2")
    report = engine.compare(define("y", "name", "y = sum(load(name));"), port, "data.txt")
    assert report.status == ("review" if change is os.remove else "pass")
    assert os.listdir() == ["data.txt"] and Path("data.txt").read_text() == "1 2"


def test_a_file_outside_the_project_is_compared(engine, define, tmp_path_factory):
    name, path = define("", "name, x", "csvwrite(name, 2 * x);"), tmp_path_factory.mktemp("outside") / "a.csv"
    assert engine.compare(name, lambda name, x: np.savetxt(name, [2 * x]), path, 1.5).passed
    assert not engine.compare(name, lambda name, x: np.savetxt(name, [9 * x]), path, 1.5).passed
    assert not engine.compare(name, lambda name, x: None, path, 1.5).passed


def test_a_stub_does_not_match_an_error(engine, define):
    def port(x):
        raise NotImplementedError

    assert not engine.compare(define("y", "x", "error('bad x');"), port, 1).passed
