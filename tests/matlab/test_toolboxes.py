"""The verified toolbox functions, and the review of all others. Nothing here ran in MATLAB."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy import fft, linalg, ndimage, signal, stats
from scipy.signal import windows
from scipy.spatial import distance

import pyport
from pyport import matlab
from pyport.config.project import find_project
from pyport.engines.octave import compatibility
from pyport.source.matlab.compatibility import calls
from pyport.source.matlab.compatibility.catalog import VERIFIED_FORMS, Support, find_form, get_support, select_action
from pyport.workflows.recording import record_pair

from .tables import is_equal_to_shown_digits, read_table, run_table

pytestmark = pytest.mark.octave
PREAMBLE = (
    "x = 2 * sin((1:64) .^ 2); y = cos((1:64) .^ 1.5); u = (1:2:19) / 21; A = reshape(x(1:48), 6, 8); B = A > 0.9;"
)
x, y = 2 * np.sin(np.arange(1, 65) ** 2), np.cos(np.arange(1, 65) ** 1.5)
u = np.arange(1, 20, 2) / 21
A = x[:48].reshape((6, 8), order="F")


def tabulate(distribution):
    if hasattr(distribution, "pmf"):
        points = np.arange(-1, 7.5, 0.5)
        return np.r_[distribution.pmf(points), distribution.cdf(points), distribution.sf(points), distribution.ppf(u)]
    return np.r_[distribution.pdf(x), distribution.cdf(x), distribution.sf(x), distribution.ppf(u)]


def seed(number):
    matlab.rng(number)
    return matlab


def resize(values, size, kernel):
    return np.asarray(Image.fromarray(values.astype(np.float32)).resize(size, Image.Resampling[kernel]))


PYTHON_NAMES = {"fft": fft, "linalg": linalg, "ndimage": ndimage, "signal": signal, "stats": stats}
PYTHON_NAMES |= {"windows": windows, "distance": distance, "B": A > 0.9}


def is_expected(actual, expected_text, shown_value):
    language, _, code = expected_text.partition(": ")
    if language not in ("py", "py32"):
        return is_equal_to_shown_digits(actual, shown_value)
    actual, expected = np.squeeze(actual), np.squeeze(eval(code, globals() | PYTHON_NAMES))
    tolerance = 1e-5 if language == "py32" else 1e-10
    return actual.shape == expected.shape and np.allclose(actual, expected, rtol=1e-8, atol=tolerance)


def list_wrong_rows(directory, rows):
    snapshot = run_table(directory, [(code, "0" if text.startswith("py") else text) for code, text in rows], PREAMBLE)
    values = snapshot.variables
    return [
        *(f"{call} is unverified" for call in snapshot.unverified_calls.values()),
        *(
            f"{code} gives {values[f'actual_{index}']!r}, not {text}"
            for index, (code, text) in enumerate(rows)
            if not is_expected(values[f"actual_{index}"], text, values[f"expected_{index}"])
        ),
    ]


def test_every_verified_function_and_form_gives_the_value_of_its_source(tmp_path, monkeypatch):
    used_forms = set()

    def record_form(name, call):
        used_forms.add((name, find_form(VERIFIED_FORMS.get(name, ()), call)))
        return select_action(name, call)

    monkeypatch.setattr(compatibility, "select_action", record_form)
    assert not "\n".join(list_wrong_rows(tmp_path, read_table("toolboxes.txt")))
    assert VERIFIED_FORMS.keys() - {name for name, form in used_forms if form} == set()
    assert {form for forms in VERIFIED_FORMS.values() for form in forms} - {form for _, form in used_forms} == set()


def test_the_table_check_rejects_a_wrong_value_and_an_unverified_call(tmp_path):
    rows = [("normcdf(x)", "py: stats.norm.cdf(x) * (1 + 1e-7)"), ("numel(rceps(x))", "64")]
    assert len(list_wrong_rows(tmp_path, rows)) == 2


def test_every_other_call_that_ran_is_reported_with_its_form(write_file):
    code = """
        a = rceps([1 2 3 5]); if false, czt(1:3); end
        flag = 'truncate'; b = normpdf(1, 0, 1); c = hann(4, 'periodic'); d = medfilt1(1:4, 3, flag);
        e = cellfun(@rssq, {[3 4]}); f = feval('peak2peak', [1 2]); eval('g = zerocrossing(1:2, [-1 1]);');
        h = place([0 1 0; 0 0 1; 1 0 0], [1 0; 0 0; 0 1], [-1 -2 -3]); t = 0:0.1:1; s = tf(1, [1 1]);
        lsim_output = lsim(s, double(t > 0.5), t); [~, phase] = bode(-s, 1:2); late = step(s, 1:3);
        sections = zp2sos([], [0.1 0.2], 1); p = signrank(1:20, 3, 'tail', 'left'); [~, interval] = poissfit(200);
        image = phantom;
    """
    unverified = pyport.run(write_file("a.m", code)).unverified_calls
    assert " ".join(unverified) == (
        "bode lsim medfilt1 peak2peak phantom place poissfit rceps rssq signrank step zerocrossing zp2sos"
    )
    assert unverified["medfilt1"] == "medfilt1(row, scalar, 'truncate')"


def test_a_result_that_depends_on_a_solvers_steps_or_order_is_unverified(write_file, compare_code):
    setup = "f = @(t, y) -y; g = @(x) (x - 1)^2; A = diag(1:20); stop = @(t, y) deal(y - 0.5, 1, 0);"
    code = """
        [t, y] = ode45(f, [0 1], 1); s = ode23(f, 0:2, 1); [t, y] = ode23s(f, 0:2, 1, odeset('Events', stop));
        [t, y] = ode15s(f, 0:2, 1, odeset('OutputFcn', @(varargin) false)); [~, ~, flag] = fminunc(g, 0);
        [~, ~, ~, o] = fzero(@cos, 1); [~, ~, ~, o] = fminbnd(g, 0, 2); [~, n] = quadl(@sin, 0, 1);
        d = eigs(A, 2, 'sm'); T = delaunay([0 1 0 2], [0 0 1 2]);
    """
    unverified = pyport.run(write_file("a.m", setup + code)).unverified_calls
    assert " ".join(unverified) == "delaunay eigs fminbnd fminunc fzero ode15s ode23 ode23s ode45 quadl"
    code = "[t, y] = ode45(f, 0:2, 1); [~, ~, flag] = fzero(@cos, 1); q = quadl(@sin, 0, 1); d = eigs(A, 2);"
    assert not pyport.run(write_file("a.m", setup + code)).unverified_calls
    report = compare_code("[t, ~] = ode45(@(t, y) -y, [0 1], 1); t = t(end);", "t = 1")
    assert report.status == "review" and "--trust ode45" in str(report)


def test_a_variable_or_a_function_of_the_user_is_no_toolbox_call(write_file):
    write_file("setup.m", "window = [4 5]; options.a = 1; margin = 3;")
    write_file("library/rceps.m", "function y = rceps(x)\ny = 7;")
    code = "setup; addpath('library'); y = [window(2), options.a, margin, rceps(1)];"
    snapshot = pyport.run(write_file("a.m", code))
    assert snapshot["y"].tolist() == [5, 1, 3, 7] and not snapshot.unverified_calls


def test_a_function_of_a_newer_package_is_unverified(write_file, monkeypatch):
    monkeypatch.setattr(calls, "CHECKED_NAMES", calls.CHECKED_NAMES - {"rceps"})
    monkeypatch.setattr(compatibility, "get_support", lambda name: Support.UNKNOWN)
    assert pyport.run(write_file("a.m", "y = rceps([1 2 3 5]);")).unverified_calls == {"rceps": "rceps(...)"}


def test_a_golden_and_each_function_call_keep_their_unverified_calls(write_file, tmp_path):
    write_file("pyproject.toml", '[tool.pyport]\nmatlab = "."\nports = "."')
    write_file("total.m", "y = rssq([3 4]);")
    write_file("total.py", "y = 5")
    record_pair(find_project(tmp_path).get_pair("total"))
    assert pyport.compare("total").ref.unverified_calls == {"rssq": "rssq(row)"}
    write_file("measure.m", "function y = measure(x)\ny = x;\nif x > 1, y = rssq(x); end")
    with pyport.start_engine() as engine:
        reports = [engine.compare("measure", lambda x: x, x) for x in (2.0, 1.0, 3.0)]
    assert [list(report.ref.unverified_calls) for report in reports] == [["rssq"], [], ["rssq"]]


def test_the_report_says_that_draws_are_not_matlabs(compare_code):
    report = compare_code("y = gamrnd(2, 3, 1, 4);", "from pyport.matlab import gamrnd\ny = gamrnd(2, 3, 1, 4)")
    assert report.passed and "The draws of gamrnd are not MATLAB's" in str(report)


def test_draws_follow_their_distribution():
    matlab.rng(0)
    assert stats.kstest(matlab.gamrnd(2, 3, 2000, 1).ravel(), stats.gamma(2, scale=3).cdf).pvalue > 0.01
    assert stats.kstest(matlab.wblrnd(2, 3, 2000, 1).ravel(), stats.weibull_min(3, scale=2).cdf).pvalue > 0.01
    assert matlab.geornd(0.25, 4000, 1).mean() == pytest.approx(3, abs=0.2)
    assert np.bincount(matlab.randsample(3, 4000, True, [1, 0, 3]))[1:] == pytest.approx([1000, 0, 3000], abs=80)
    with pytest.raises(ValueError, match="k <= 3"):
        matlab.randsample(3, 4)


def test_each_kind_of_support_can_be_looked_up_by_name():
    names = ("sin", "median", "butter", "rceps", "qz", "no_such_function")
    assert list(map(get_support, names)) == list(Support)


def test_the_docs_list_every_verified_function():
    words = re.findall(r"\w+", (Path(__file__).parents[2] / "docs" / "octave.md").read_text(encoding="utf-8"))
    assert VERIFIED_FORMS.keys() - set(words) == set()


def test_a_result_that_the_documentation_leaves_open_is_given_and_unverified(write_file):
    code = "r = imrotate(uint8(ones(3)), 45); e = find(edge(repmat([zeros(1, 10) 0.5 1 1 1], 3, 1), 'prewitt'));"
    snapshot = pyport.run(write_file("a.m", code))
    assert snapshot["r"].sum(axis=0).tolist() == [1, 3, 5, 3, 1] and snapshot["e"].tolist() == [31, 32, 33]
    assert list(snapshot.unverified_calls) == ["edge", "imrotate"]
