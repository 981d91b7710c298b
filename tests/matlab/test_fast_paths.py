"""Each shortcut for hot loops gives what the general code gives."""

import random

import numpy as np
import pytest

import pyport
from pyport import matlab
from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.rewrite import collect_edits, rewrite_helper
from pyport.source.matlab.syntax import parse_matlab

pytestmark = pytest.mark.octave

NUMBERS = ["3", "-7", "0", "0.5", "1e-20", "2^49", "2^53", "1e20", "1e15 + 0.5", "Inf", "NaN", "true", "int8(0)"]
NUMBERS += ["single(2.5)", "uint8(200)"]
ARRAYS = ["[1 2]", "[1 2.5]", "[0.5; 2]", "[]", "1:3"]
TEXTS = ["'ab'", "''", '"cd"', '["e" "f"]']
REFERENCES = ["{0}", "p.{0}", "c{{{1}}}", "q(1).{0}", "q.{0}", "h{0}(1)"]
COMPUTATIONS = ["{0} * 2", "{0} + v(end)", "-{0}", "{0} / v(2)", "floor({0})", "v({1})", "p.v({1})"]
COMPUTATIONS += ["sum({0})", "max(abs({0} * 2))", "min([{0}(:), {0}(:)])", "mat2str({0})"]


def rewrite_code(code, **fields):
    context = PassContext(parse_matlab(code), "a.m", frozenset({"setup"}), **fields)
    return rewrite_helper(context, collect_edits(context))


def draw_format_call(generator):
    """A format, its arguments in terms of x and y, and the values of those."""
    letters = generator.choices("dddfgsx", k=generator.randint(1, 3))
    values, arguments = [], []
    for index, (name, letter) in enumerate(zip("xy", letters * 2, strict=False), 1):
        usual_values = TEXTS if letter == "s" else NUMBERS
        value = generator.choice(usual_values if generator.random() < 0.75 else NUMBERS + ARRAYS + TEXTS)
        values.append(value)
        arguments.append(generator.choice(REFERENCES + ([] if value in TEXTS else COMPUTATIONS)).format(name, index))
    return "".join(f"%{letter}|" for letter in letters), arguments[: len(letters)], values


def test_a_guarded_format_prints_what_the_general_conversion_prints(write_file):
    generator = random.Random(0)
    cases = [draw_format_call(generator) for _ in range(250)]
    calls, functions = [], []
    for index, (template, arguments, (x, y)) in enumerate(cases, 1):
        call = f"'{template}', {', '.join(arguments)}"
        calls.append(f"x = {x}; y = {y}; others = wrap_values(x, y); r({index}, :) = row_{index}(x, y, others{{:}});")
        functions.append(
            f"function r = row_{index}(x, y, p, q, c, v, hx, hy)\ns = sprintf({call}); f = @() sprintf({call});\n"
            f"r = {{s, f(), pyport_sprintf({call}), convert({call})}};\nend"
        )
    write_file("evaluate.m", "\n".join(["function r = evaluate()", *calls, "end", *functions]))
    write_file(
        "wrap_values.m",
        "function r = wrap_values(x, y)\np.x = x; p.y = y; p.v = [4 0.5];\n"
        "r = {p, [p p], {x, y}, [3 2], @(~) x, @(~) y};",
    )
    # MATLAB discards a final %, and such a format never takes the replacement's own shortcut.
    write_file(
        "convert.m",
        "function s = convert(template, varargin)\ns = pyport_sprintf([template '%'], varargin{:});",
    )
    results = pyport.run(write_file("a.m", "r = evaluate();")).variables["r"]
    assert [(case, list(row)) for case, row in zip(cases, results, strict=True) if len(set(row)) > 1] == []
    assert sum("e+" in row[0] or "e-" in row[0] for row in results) > 20


def test_a_marker_in_a_format_changes_no_text(write_file):
    templates = ["%d", "%s", "5 %d %d\\n", "%s|%s|", "text", "", "%%", "%5s %g\\n", "%c"]
    data = ["", ", []", ", ''", ", 1:3", ", 'ab', 65", ", [], 66"]
    calls = [f"'{template}'{values}" for template in templates for values in data]
    code = "\n".join(f"fprintf({call}); disp('/'); s{{end + 1}} = sprintf({call});" for call in calls)
    snapshot = pyport.run(write_file("a.m", f"s = {{}};\n{code}"))
    assert snapshot.output == "".join(f"{text}/\n" for text in snapshot.variables["s"].flat)


def test_a_guard_calls_no_function_of_the_user(write_file):
    code = """
        f = @(~) next(); p.f = f; c = {f}; s = sprintf('%d %d', f(1), 0);
        t = sprintf('%d %d', p.f(1), 0); u = sprintf('%d %d', c{1}(1), next); v = 12 / p.f(1);
        x = []; w = ~isempty(x) && 1 / x(1) > 0;
        function y = next()
          persistent count
          count(end + 1) = 1; y = sum(count);
        end
    """
    snapshot = pyport.run(write_file("a.m", code))
    assert [snapshot[name] for name in "stuvw"] == ["1 0", "2 0", "3 4", 12 / 5, False]


def test_usual_calls_have_a_branch_without_a_replacement():
    statements = ["s = sprintf('%d %s', p(k).n, c{k});", "fprintf(k, '%d %f %f\\n', round(k / n), ...\n c)"]
    statements += [
        "fprintf('%d %e %s', k, max(abs(c - n)), num2str(n));",
        "y = c / p.n;",
        "form = '%d '; fprintf(form, c);",
        's = "a"; if s ~= "b", disp(s); end',
    ]
    for statement in statements:
        code = rewrite_code(f"function f(p, k, c, n)\n{statement}\nend")
        assert "pyport_" not in code.partition("else,")[0] and code.count("\n") == statement.count("\n") + 3


@pytest.mark.parametrize(
    "use", ["n = length(s);", "t = s;", "s", "eval('s');", "setup", "other();", "c = {s};", "y = s(1);", "f(s);"]
)
def test_a_string_variable_stays_a_string_if_its_class_may_matter(use):
    assert "pyport_make_string" not in rewrite_code('s = "a"; disp(s);', is_main_script=True)
    assert "pyport_make_string" in rewrite_code('s = "a"; disp(s);')  # its caller may read s
    assert "pyport_make_string" in rewrite_code(f's = "a";\n{use}', is_main_script=True)


def test_shortcuts_for_strings_equal_the_operations_on_arrays(write_file):
    addends = ["'b'", "''", '"b"', '""', "7", "0", "-3", "2.5", "1e15", "123456789012345", "true", "2i", "int8(3)"]
    lines = [f"r(end + 1) = isequal(s + {x}, first([s s] + {x})) && isstring(s + {x});" for x in addends]
    for x in ['"a"', "'a'", '"b"', '["a" "b"]', "{'a'}", "''"]:
        lines.append(f'x = {x}; r(end + 1) = isequal(x == "a", "a" == x, ~(x ~= "a"), strcmp(string(x), \'a\'));')
    for text, pattern in [("abc", "bc"), ("abc", "d"), ("a.c", "."), ("", "a"), ("é", "é"), ("a", "")]:
        lines.append(f"r(end + 1) = contains('{text}', '{pattern}') == contains({{'{text}'}}, '{pattern}');")
        lines.append(f"r(end + 1) = strlength('{text}') == strlength({{'{text}'}});")
    lines.append("""t = sprintf("%s%d", s, 0.5); r(end + 1) = isstring(t) && t == "a5.000000e-01";""")
    lines.append("""r(end + 1) = sprintf("%s", '') == "" && ischar(sprintf('%s', s));""")
    code = "\n".join(['s = "a"; r = []; first = @(x) x(1);', *lines])
    results = pyport.run(write_file("a.m", code))["r"]
    assert [line for line, result in zip(lines, results, strict=True) if not result] == []


def test_an_override_reaches_a_string_variable_that_is_kept_as_text(write_file):
    script = write_file("a.m", 'name = "a"; is_b = name == "b"; fprintf("%s\\n", name);')
    snapshots = [pyport.run(script, params=params) for params in ({}, {"name": "b"})]
    assert [(item["name"], item["is_b"], item.output) for item in snapshots] == [("a", 0, "a\n"), ("b", 1, "b\n")]


def test_divisions_keep_matlabs_result_where_the_shortcut_does_not_apply(write_file):
    code = """
        y = {divide([2 4], 2), divide([2 4], [1 2; 2 4; 1 2]), [2 1; 0 4] \\ [4; 8], [1 1] \\ 2, divide(2:4, 1:3)};
        function y = divide(b, a)
          y = b / a;
        end
    """
    values = [item.ravel().tolist() for item in pyport.run(write_file("a.m", code)).variables["y"].flat]
    assert values == [pytest.approx(row) for row in ([1, 2], [0, 1, 0], [1, 2], [2, 0], [20 / 14])]
    with pytest.raises(pyport.PyportError, match="singular"):
        pyport.run(write_file("b.m", "y = [1 2; 0 0] \\ [1; 1];"))


def test_small_normal_draws_continue_matlabs_stream(write_file):
    draws = pyport.run(write_file("a.m", "x = []; for k = 1:400, x = [x; randn(mod(k, 5), 1); rand]; end"))["x"]
    matlab.rng(0)
    expected = [np.r_[np.ravel(matlab.randn(k % 5, 1)), matlab.rand()] for k in range(1, 401)]
    assert np.array_equal(draws, np.concatenate(expected))


def test_text_is_attributed_to_its_statement_whatever_the_file_id_is(write_file):
    code = """
        file = fopen('a.txt', 'w'); fwrite(file, 'x');
        for id = [file 1 file], fprintf(id, '%d\\n', 1:2);
          fprintf(id, 'end\\n'); end
        fclose(file); file = fopen('b.txt', 'w'); fprintf(file, '%g', 3); fclose(file);
        for template = {'%s\\n', "%s\\n"}, template = template{1}; fprintf(template, 'text'); end
        fprintf('%d\\n', 1:2); captured = evalc("fprintf('%d', 5)"); fprintf('%d\\n', 3);
        for name = 'cd', file = fopen([name '.txt'], 'w'); for k = 1:3, fprintf(file, '%d,', k);
          if k == 2, fputs(file, '-'); end, end, fclose(file); end
    """
    snapshot = pyport.run(write_file("a.m", code.lstrip("\n")))

    def list_passages(transcript):
        return [(start, index >= 0 and transcript.statements[index].line) for start, index in transcript.passages]

    assert list_passages(snapshot.files["a.txt"]) == [(0, False), (1, 2), (5, 3), (9, 2), (13, 3)]
    assert list_passages(snapshot.files["b.txt"]) == [(0, 4)] and snapshot["captured"] == "5"
    assert list_passages(snapshot.files["d.txt"]) == [(0, 7), (4, 8), (5, 7)]
    assert snapshot.output == "1\n2\nend\ntext\ntext\n1\n2\n3\n"
    assert list_passages(snapshot.transcript) == [(0, 2), (4, 3), (8, 5), (13, 5), (18, 6), (22, 6)]
