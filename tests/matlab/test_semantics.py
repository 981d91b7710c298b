"""MATLAB's documented results, from Octave. Nothing here ran in MATLAB."""

import itertools
import random
import re

import numpy as np
import pytest

import pyport
from pyport.config.project import find_project
from pyport.storage import runtime_versions
from pyport.workflows.recording import record_pair

from .tables import is_equal_to_shown_digits, read_table, run_table

pytestmark = pytest.mark.octave


def list_wrong_rows(directory, table_name):
    rows = read_table(table_name)
    variables = run_table(directory, rows).variables
    return [
        f"{code} gives {variables[f'actual_{index}']!r}, not {expected}"
        for index, (code, expected) in enumerate(rows)
        if not is_equal_to_shown_digits(variables[f"actual_{index}"], variables[f"expected_{index}"])
    ]


def test_documented_results(tmp_path):
    assert not "\n".join(list_wrong_rows(tmp_path, "results.txt"))


def test_the_table_check_rejects_octaves_own_result(tmp_path):
    variables = run_table(tmp_path, [("builtin('sum', ones(2), 1)", "4")]).variables
    assert not is_equal_to_shown_digits(variables["actual_0"], variables["expected_0"])


@pytest.mark.parametrize(("code", "message"), read_table("refusals.txt"))
def test_a_refusal_names_the_line_even_inside_a_helpers_try(write_file, code, message):
    write_file("helper.m", f"function y = helper()\ntry\n  y = {code};\ncatch\n  y = 0;\nend\n")
    with pytest.raises(pyport.PyportError, match=rf"(?s)(?:{message}).*helper\.m:3\n.*main\.m:1"):
        pyport.run(write_file("main.m", "y = helper();"))


def test_rewritten_operators_keep_their_precedence(write_file):
    """For real, regular operands, the rewritten code must give what Octave gives for the original."""
    generator = random.Random(0)
    indices = itertools.count()
    binary_operators = ["+", "-", "*", "/", "/", "\\", ".*", "./", "<", ">=", "==", "&", "|"]

    def draw_operand():
        name = f"m{{{next(indices) % 7 + 1}}}"  # no matrix occurs twice, so none cancels to a singular one
        return generator.choice(["{}", "{}", "-{}", "{}'", "{}^2", "{}.^2", "{}^-1", "{}*2.*m{{8}}", "-{}'^2"]).format(
            name
        )

    def draw_expression():
        text = draw_operand()
        for _ in range(generator.randint(1, 4)):
            space = generator.choice(["", " "])
            text += f"{space}{generator.choice(binary_operators)}{space}{draw_operand()}"
        return text.replace("--", "- -")

    expressions = [draw_expression() for _ in range(400)]
    lines = [
        f"is_equal({index}) = norm(({text}) - builtin('eval', '{text.replace("'", "''")}')) < 1e-6;"
        for index, text in enumerate(expressions, 1)
    ]
    write_file("evaluate.m", "\n".join(["function is_equal = evaluate(m)", *lines]))
    is_equal = pyport.run(write_file("main.m", "r = evaluate(num2cell(randn(2, 2, 8), [1 2]));"))["r"]
    assert [text for text, result in zip(expressions, is_equal, strict=True) if not result] == []


def test_arguments_blocks(write_file):
    script = write_file(
        "main.m",
        """
        a = scale(2); b = scale(1, 3, Factor=2); c = join_text('a'); d = scale(int8(2));
        try, scale(-1); e = 0; catch, e = 1; end
        try, scale([1 2]); f = 0; catch, f = 1; end
        function y = scale(x, n, options)
          arguments
            x (1,1) double {mustBePositive}
            n = 2  % a comment
            options.Factor (1,1) double = 0.25
          end
          y = x * n * options.Factor;
        end
        function y = join_text(s, t)
          arguments
            s (1,1) string {mustBeMember(s, ["a", "b"])}
            t string = "x"
          end
          y = s + t;
        end
        """,
    )
    assert dict(pyport.run(script)) == {"a": 1, "b": 6, "c": "ax", "d": 1, "e": 1, "f": 1}


def test_the_users_own_function_wins_even_after_addpath(write_file):
    write_file("rms.m", "function y = rms(x)\ny = 1;")
    write_file("lib/hanning.m", "function y = hanning(n)\ny = 2;")
    write_file("lib/gamrnd.m", "function y = gamrnd(a, b)\ny = 3;")
    snapshot = pyport.run(write_file("main.m", "addpath('lib'); y = [rms(5), hanning(5), gamrnd(1, 1)];"))
    assert snapshot["y"].tolist() == [1, 2, 3] and "hanning" not in snapshot.runtime_versions and not snapshot.files


def test_the_methods_of_the_users_classes_win(write_file):
    methods = {
        "r = mrdivide(~, k)": "r = k;",
        "r = lt(~, ~)": "r = 3;",
        "r = count(~)": "r = 4;",
        "r = edge(~)": "r = 5;",
        "step(counter)": "counter.steps = counter.steps + 6;",
    }
    body = "".join(f"function {signature}\n{code}\nend\n" for signature, code in methods.items())
    write_file("Counter.m", f"classdef Counter < handle\nproperties\nsteps = 0\nend\nmethods\n{body}end\nend")
    code = "c = Counter(); step(c); y = [count('ab', 'a'), c / 2, c < c, count(c), edge(c), c.steps];"
    snapshot = pyport.run(write_file("main.m", code))
    assert snapshot["y"].tolist() == [1, 2, 3, 4, 5, 6] and not snapshot.figures


def test_a_local_function_of_a_called_script_does_not_lose_to_octaves(write_file):
    write_file("helper.m", "x = 1;\ny = trace(x);\nfunction y = trace(x)\ny = 5;\nend")
    with pytest.raises(pyport.PyportError, match=r"(?s)local functions.*helper\.m:2"):
        pyport.run(write_file("main.m", "helper"))


def test_code_that_cannot_be_parsed_does_not_run_with_octaves_semantics(write_file):
    with pytest.raises(pyport.PyportError, match=r"(?s)cannot parse.*main\.m:1"):
        pyport.run(write_file("main.m", "x = (1 + ;\ny = hanning(3);"))
    snapshot = pyport.run(write_file("main.m", 'for k = 1:2\n  if k, s = "a\\n"; endif\nendfor'))
    assert snapshot["s"] == "a\n" and "from line 1" in snapshot.notes[0]
    snapshot = pyport.run(write_file("main.m", "x = 1;\nif x, x += sum([1 2]); endif"))
    assert snapshot["x"] == 4 and "from line 2 it has Octave's semantics" in snapshot.notes[0]


def test_strings_are_printed_plotted_and_overridden(compare_code):
    matlab = 's = "a"; plot(1:2); title("run " + s); fprintf("%s\\n", s + 1); disp("total: " + 3.5)'
    python = 's = "a"; plt.plot([1, 2], [1, 2]); plt.title("run " + s); print(s + "1"); print("total:", {})'
    assert compare_code(matlab, python.format(3.5), params={"s": "b"}).passed
    assert compare_code(matlab, python.format(3.6)).first == "output"


def test_a_caught_exception_needs_no_counterpart(compare_code):
    assert compare_code("try, error('a:b', 'c'); catch failure, x = 1; end", "x = 1").passed


def test_charts_and_animations_are_listed_and_still_need_a_figure(compare_code):
    matlab = """
        x = 1:3; freqz([1 1], 1); figure; scatter(x, x, 'k.');
        video = VideoWriter('a.avi'); open(video); writeVideo(video, getframe(gcf)); close(video);
        [indices, map] = rgb2ind(frame2im(getframe(gcf)), 256); imwrite(indices, map, 'a.gif');
        """
    scatter = "x = np.arange(1, 4); plt.figure(2); plt.scatter(x, x)"
    report = compare_code(matlab, f"plt.subplots(2)[1][0].plot([1, 2]); {scatter}")
    assert report.status == "review" and "the chart of freqz" in str(report) and "writes a video" in str(report)
    assert compare_code(matlab, scatter).suggested_options != report.suggested_options


def test_calls_in_a_session_get_the_replacements(write_file):
    write_file("measure.m", "function y = measure(x)\ny = sum(x, [1 2]);")
    write_file("count_letters.m", "function n = count_letters(text)\nn = numel(text);")
    with pyport.start_engine() as engine:
        assert [engine.call("count_letters", text) for text in ("ete", "été")] == [3, 3]
        assert np.ravel(engine.call("hanning", 3)) == pytest.approx([0.5, 1, 0.5])
        for size in (2, 3, 4):
            report = engine.compare("measure", lambda x: x.sum(), np.ones((size, size)))
            assert report.passed and "sum" in report.ref.runtime_versions


def test_a_golden_is_stale_once_a_result_that_it_used_changes(write_file, tmp_path, monkeypatch):
    write_file("pyproject.toml", '[tool.pyport]\nmatlab = "."\nports = "."')
    write_file("total.m", "y = sum(ones(2), [1 2]); if y < 0, y = chi2cdf(1, 2); end")
    write_file("total.py", "y = 4")
    record_pair(find_project(tmp_path).get_pair("total"))
    table = runtime_versions._read_table()
    monkeypatch.setitem(table, "changes", [*table["changes"], {"version": 99, "functions": "hanning"}])
    assert "documented one for: sum." in str(pyport.assert_parity("total"))
    table["changes"].append({"version": 99, "functions": "sum"})
    with pytest.raises(pyport.PyportError, match="stale: pyport's result for sum has changed"):
        pyport.compare("total")


def test_a_package_and_its_version_are_reported(compare_code):
    assert re.search(r"package statistics \d+\.\d+", str(compare_code("p = normcdf(0);", "p = 0.5")))


def test_a_name_is_a_function_until_the_script_assigns_it(write_file):
    code = """
        c = cov([1 2 3], [1 2 5]); cov = c; median = median(uint8([200 250])); total = sum(c, 'all'); sum = 0;
        for k = 1:2, if k > 1, second = max(1, 2, 1); end, max = [4 5]; end
        mode = [7 8]; save d.mat mode; loaded = load('d.mat', '-mat');
    """
    variables = pyport.compare(write_file("a.m", code), {}).ref
    assert variables["cov"].shape == (2, 2) and (variables["median"], variables["second"]) == (225, 5)
    assert variables["total"] == pytest.approx(28 / 3) and variables["loaded"]["mode"].tolist() == [[7, 8]]
    assert pyport.run(write_file("b.m", "rms = [7 8]; save d rms; clear; load d; rms = rms(1, 2);"))["rms"] == 8
    assert pyport.run(write_file("c.m", "load d; rms = rms(1, 2);"))["rms"] == 8


def test_a_script_can_start_with_a_local_function_and_use_a_keyword_of_octave(write_file):
    snapshot = pyport.run(
        write_file(
            "a.m", "function y = twice(do)\ny = 2 * do;\nend\ndo = twice(2);\ndisp(@max)\nf = @(x) x < 1\nclear f"
        )
    )
    assert dict(snapshot) == {"do": 4} and snapshot.output == "max\nf = @(x)x<1\n"


def test_a_superclass_can_have_abstract_methods(write_file):
    write_file("Shape.m", "classdef Shape\nmethods (Abstract)\ny = measure(shape)\nend\nend")
    write_file("Square.m", "classdef Square < Shape\nmethods\nfunction y = measure(~)\ny = 4;\nend\nend\nend")
    assert pyport.run(write_file("a.m", "y = measure(Square());"))["y"] == 4


def test_an_error_in_code_without_a_file_names_the_calling_line(write_file):
    with pytest.raises(pyport.PyportError, match=r"(?s)nonconformant.*a\.m:2"):
        pyport.run(write_file("a.m", "f = inline('x + [1 2 3]');\nf([1 2])"))


def test_any_function_of_a_timing_is_a_timing_but_a_container_is_not(compare_code):
    matlab = "tic; t = toc; a = power(t, 0.5); b = tanh(t); e = 2; s = struct('t', t, 'e', e);"
    assert compare_code(matlab, "e = 2; s = {'t': 1, 'e': 2}").passed
    assert not compare_code(matlab, "e = 2; s = {'t': 1, 'e': 3}").passed


def test_equivalent_functions_of_a_timing_get_the_same_verdict(compare_code):
    matlab = "tic; t = toc; a = sqrt(t); b = power(t, 0.5); c = t ^ 0.5; d = nthroot(t, 2); e = 2;"
    assert compare_code(matlab, "a = b = c = d = 7; e = 2").passed


def test_data_that_is_read_through_a_path_of_the_run_is_compared(compare_code, write_file):
    write_file("data.txt", "1.5")
    assert compare_code("y = load(fullfile(pwd, 'data.txt'));", "y = 2.5").first == "y"


def test_a_stem_plot_without_a_baseline_is_read(write_file):
    assert len(pyport.run(write_file("a.m", "stem3(1:3, 1:3, 1:3);")).figures) == 1


def test_a_replacement_raises_a_catchable_error_where_matlab_does(write_file):
    calls = ["factorial(-1)", "bitshift(-1.5, 1, 'uint8')", "randsample(2, 3)", "pwelch(1:4, 8)", '"a" == 1']
    calls += ["zp2sos([1; 2], 0, 1)", "ss2tf(1, [1 2], 1, [0 0])", "griddedInterpolant([2 1], [1 2])", "xlsread('a')"]
    lines = [f"try, y = {call}; catch, raised({index}) = true; end" for index, call in enumerate(calls, 1)]
    assert pyport.run(write_file("a.m", "\n".join(lines)))["raised"].tolist() == [True] * len(calls)


def test_an_arguments_block_converts_sizes_and_rejects_what_it_cannot(write_file):
    code = """
        y = {shape(1, Extra=0), shape([1; 2], Ext=0)};
        try, shape([1 2], Other=1); catch, a = 1; end
        try, count(1); catch, b = 1; end
        function x = shape(x, options)
          arguments
            x (1,2)
            options.Extra = 0
          end
        end
        function count(c)
          arguments
            c cell
          end
        end
    """
    snapshot = pyport.run(write_file("a.m", code))
    assert [item.tolist() for item in snapshot["y"].flat] == [[[1, 1]], [[1, 2]]] and snapshot["a"] == snapshot[
        "b"
    ] == 1
