"""Ordinary scripts run unchanged, and the rest stop with the line and the remedy."""

import os
import shutil

import pytest
import scipy.stats

import pyport
from pyport.model import limits
from pyport.model.settings import Settings
from pyport.workflows.running import load_snapshot

pytestmark = pytest.mark.octave


def test_housekeeping_commands_change_nothing(write_file, tmp_path):
    write_file("sub/table.txt", "1 2\n3 4\n")
    script = write_file(
        "a.m",
        """
        gone = 1; clear all; close all; clc; format long; fclose all;
        cd sub; load table.txt; cd ..
        name = mfilename;
        plot(1:3); drawnow; pause; pause(1000); saveas(gcf, 'a.png'); print -dpng b
        x = 1; exit
        x = 2;
        """,
    )
    snapshot = pyport.run(script)
    assert (snapshot["x"], snapshot["table"].tolist(), len(snapshot.figures)) == (1, [[1, 2], [3, 4]], 1)
    assert "gone" not in snapshot and sorted(os.listdir(tmp_path)) == ["a.m", "sub"]


def test_local_and_sibling_functions_beat_built_ins_without_hijacking_the_harness(write_file):
    for name in ("sum", "numel", "strcmp", "fullfile"):
        write_file(f"{name}.m", f"function y = {name}(varargin)\ny = 42;\nend")
    write_file("private/secret.m", "function y = secret()\ny = 7;\nend")
    script = "clear all\na = mean(1); f = @(v) mean(v); b = feval(f, 1); c = sum(1); d = secret;\n"
    snapshot = pyport.run(write_file("a.m", script + "function y = mean(x)\ny = -1;\nend"))
    assert [snapshot[name] for name in "abcd"] == [-1, -1, 42, 7]


@pytest.mark.parametrize("name", ['한글 폴더/it\'s; "odd" $(x) [1].m', "line\nbreak/end.m", "a:b/-x.m", "ü/Model.M"])
def test_odd_paths_stay_text(write_file, name):
    assert pyport.run(write_file(name, "x = 1;"))["x"] == 1


def test_octave_only_syntax_still_runs(write_file):
    script = write_file("a.m", "x = 1; x += 2; # note\nif x != 2, y = [1 2] '; endif\nn = 1;\n")
    assert pyport.run(script)["x"] == 3


def test_encodings(tmp_path):
    (tmp_path / "a.m").write_bytes("t = '한글'; u = greet;\r\n".encode("cp949"))
    (tmp_path / "greet.m").write_bytes("function s = greet()\ns = '안녕';\n".encode("cp949"))
    (tmp_path / "b.m").write_text("u = greet;")
    for name, culprit in (("a.m", "a.m"), ("b.m", "greet.m")):
        with pytest.raises(pyport.PyportError, match=f"{culprit} is not utf-8.*--encoding"):
            pyport.run(name)
    assert dict(pyport.run("a.m", encoding="cp949")) == {"t": "한글", "u": "안녕"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("y = x(5);", "out of bound"),
        ("y = (1 + ;", "cannot parse"),
        ("y = smoothdata(1:3);", "'smoothdata' is undefined.*smoothdata.m"),
        ("y = readtable('a');", "'readtable' is undefined"),
        ("try, y = input('n? '); end", "asks for input.*--set"),
        ("keyboard", "asks for input"),
        ("exit(3)", "status 3"),
        ("while true, end", "within 2 s.*--timeout"),
        ("while true, disp(blanks(1e6)), end", "printed more than 20 MB"),
        ("kill(getpid(), 9);", "killed by signal 9"),
        ("error('100% <b>');", "100% <b>"),
    ],
)
def test_a_script_that_cannot_finish_gives_its_line(write_file, tmp_path, line, message):
    with pytest.raises(pyport.PyportError, match=rf"(?s){message}.*at a\.m:2\n"):
        pyport.run(write_file("a.m", f"x = 1;\n{line}\nz = 3;\n"), timeout=2 if "--timeout" in message else 60)
    assert os.listdir(tmp_path) == ["a.m"]


def test_an_error_inside_a_function_gives_both_lines(write_file):
    write_file("outer.m", "function y = outer()\n\ny = [1 2] * [3 4];\nend")
    with pytest.raises(pyport.PyportError, match=r"(?s)at outer\.m:3.*at a\.m:4.*at a\.m:1"):
        pyport.run(write_file("a.m", "x = inner();\n\nfunction y = inner()\ny = outer();\nend"))


def test_what_holds_no_result_is_listed_and_what_does_is_compared(compare_code):
    matlab = """
        t0 = tic; h = plot(1:2); f = gcf; spent = toc(t0); text = 3; mixed = [text toc(t0)]; line = text + 1;
        s.curve = plot(1:2); s.gain = 2; width = h_width(); limits = [1 2];
        function w = h_width(), w = 4; end
    """
    report = compare_code(matlab, "s = {'gain': 2}", figures=False)
    skipped = {name for name, finding in report.variables.items() if finding.verdict == "skipped"}
    assert skipped == {"t0", "h", "f", "spent"}
    assert not report.variables["s"].failed and "s.curve" in str(report)


def test_a_field_that_holds_a_time_is_listed_and_data_from_a_plot_call_is_compared(compare_code):
    matlab = "tic; r.time = toc; r.gain = 2; [xs, ys] = stairs([1 2], [3 4]); ax = gca; width = ax.XLim(2);"
    report = compare_code(matlab, "r = {'gain': 3}; xs = ys = width = -1")
    assert {finding.name for finding in report.failures} == {"r", "xs", "ys", "width"}
    assert [item.path for item in report.variables["r"].differences] == ["r.gain"]
    assert "r.time (a time or a date)" in report.not_compared


def test_a_file_that_is_not_there_is_the_scripts_to_handle(write_file):
    assert pyport.run(write_file("a.m", "is_open = fopen('absent.txt') > 0;"))["is_open"] == 0


def test_limits(write_file, monkeypatch):
    with pytest.raises(pyport.PyportError, match="deep is nested deeper"):
        pyport.run(write_file("a.m", "deep = 1; for k = 1:500, deep = {deep}; end"))
    monkeypatch.setattr(limits, "WORKSPACE_BYTES", 10**6)
    with pytest.raises(pyport.PyportError, match="variable big, the workspace is larger"):
        pyport.run(write_file("a.m", "big = ones(1000);"))


def test_gnuplot_is_not_needed(write_file, monkeypatch):
    monkeypatch.setenv("PYPORT_OCTAVE", shutil.which(os.environ.get("PYPORT_OCTAVE", "octave-cli")))
    monkeypatch.setenv("PATH", "/nowhere")
    monkeypatch.setenv("OCTAVE_EXEC_PATH", "/nowhere")
    assert len(pyport.run(write_file("a.m", "plot(1:3); legend('a'); drawnow")).figures) == 1


def test_ans_is_the_scripts_own(write_file):
    assert dict(pyport.run(write_file("a.m", "x = 1; 2 + 3;"))) == {"ans": 5, "x": 1}
    assert dict(pyport.run(write_file("a.m", "x = 1;"))) == {"x": 1}


def test_a_loaded_variable_named_like_a_plot_is_still_data(write_file, compare_code):
    write_file("setup.m", "date = [1 2 3]; image = magic(3);")
    report = compare_code("setup; d = mean(date); px = image(2, 2);", "d = px = -1", only=["d", "px"])
    assert [finding.name for finding in report.failures] == ["d", "px"]


def test_a_function_file_is_refused_with_the_guide(write_file):
    with pytest.raises(pyport.PyportError, match=r"defines a function.*docs/functions\.md"):
        pyport.run(write_file("divide.m", "% help\n%{\nx = 1\n%}\nfunction [q, r] = divide(a, ...\n b) % why\nend"))


@pytest.mark.parametrize("directory", [".", "lib"])
def test_a_file_named_like_a_helper_of_octaves_is_only_the_users(write_file, directory):
    write_file(f"{directory}/center.m", "function y = center(x, varargin)\ny = x - 1;")
    write_file(f"{directory}/sumsq.m", "function y = sumsq(varargin)\ny = -1;")
    write_file(f"{directory}/rows.m", "count = 7;")
    code = f"addpath {directory}; a = skewness([1 2 6]); b = center(5); c = fzero(@center, 3); rows; d = cov([1 2 6]);"
    snapshot = pyport.run(write_file("a.m", code))
    expected = [scipy.stats.skew([1, 2, 6]), 4, 1, 7, 7]
    assert [snapshot[name] for name in ("a", "b", "c", "count", "d")] == pytest.approx(expected)
    with pyport.start_engine(matlab_path=[directory]) as engine:
        assert engine.call("center", 5) == 4


def test_a_function_in_the_working_directory_wins_over_octaves(write_file):
    write_file("gradient.m", "function y = gradient(x)\ny = 7;")
    write_file("fileparts.m", "function y = fileparts(x)\ny = 8;")
    write_file("other/trapz.m", "function y = trapz(x)\ny = 9;")
    code = "y = [gradient(1), fileparts('a'), trapz([1 3])]; cd other; y(4) = trapz([1 3]);"
    assert pyport.run(write_file("a.m", code))["y"].tolist() == [7, 8, 2, 9]
    with pyport.start_engine() as engine:
        assert engine.call("gradient", 1) == 7


def test_an_infinite_operand_does_not_prevent_measuring_rounding(compare_code):
    report = compare_code("x = [1 2]; b = x(2) / 0 + 0.1; r = sin(pi);", "x = [1, 2]; b = np.inf; r = 0.0")
    assert report.passed and report.variables["r"].noise == 1


def test_a_server_that_has_entered_a_shadowing_directory_serves_any_other(write_file):
    for directory, value in (("a", 7), ("b", 8)):
        write_file(f"{directory}/center.m", f"function y = center(x)\ny = {value};")
    code = "y = [center([1 3])(1), zscore([1 2 3])(3)];"  # zscore calls Octave's center
    for directory, expected in (("a", 7), ("a", 7), ("c", -1), ("b", 8), ("a", 7), ("c", -1)):
        assert load_snapshot(write_file(f"{directory}/run_it.m", code), Settings())["y"].tolist() == [expected, 1]


def test_the_numbers_in_the_message_of_the_scripts_own_error_are_compared(assert_verdicts):
    matlab = """
        x = [1.5 2 4];
        try
            if any(x > 3), error('mine:range', 'value %g is out of range', max(x)); end
        catch err
            disp(err.message);
        end
    """
    port = "x = [1.5, 2, 4]\nprint({!r})"
    assert_verdicts(matlab, [port.format("ValueError: 4 is too large")], [port.format("value 1.5 is out of range")])


def test_octaves_wording_of_a_caught_error_is_not_compared(compare_code):
    matlab = "x = [1.5 2]; try, y = x(7); catch err, disp(err.message); end"
    assert compare_code(matlab, "x = [1.5, 2]; print('index 6 is out of bounds')").passed


@pytest.mark.parametrize("seeding", ["rng(sum(100 * clock));", "s = round(1e3 * rem(now, 1)); rng(s, 'twister');"])
def test_a_seed_from_the_clock_is_pinned(compare_code, seeding):
    port = "from pyport.matlab import rand, rng\nrng('shuffle')\nx = rand(1, 3){}"
    assert compare_code(f"{seeding} x = rand(1, 3);", port.format("")).passed
    assert not compare_code(f"{seeding} x = rand(1, 3);", port.format(" * 2")).passed
