"""Printed output and written files: each correct port passes, and each wrong one fails, live and from a golden."""

import pytest

import pyport
from pyport.comparison.tokens import join_digit_groups, tokenize_text

MATLAB = "x = [2 4 4 4 5 5 7 9.5];\n"
PYTHON = "import numpy as np\nx = np.array([2, 4, 4, 4, 5, 5, 7, 9.5]); s, b = x.std(ddof=1), x.std()\n"
LOOP = "w = 1; for k = 1:4, w = w / 3; {} end"
PORT_LOOP = "w = 1\nfor k in range(4):\n    w /= 3; {}"
CSV = "np.savetxt('{}.csv', {}, delimiter=',')"
WAVE = "import scipy.io; scipy.io.wavfile.write('a.wav', {}, np.int16({}))"
IMAGE = "from PIL import Image; Image.fromarray(np.uint8({})).save('{}')"

# For each reference: the ports that pass, the wrong ones, and the correct ones that need a review.
CASES = {
    "precision": ("fprintf('Step 2: sd %.6f\\n', std(x));",
                  ["print(s)", "print(f'spread={s:.6f}', 'and', 17)", "print(np.float64(s).__repr__())"],
                  ["", "print(b)", "print(f'{s:.2f}')", "print(-s)", "print(f'{s + 1e-6:.6f}')"]),
    "fewer digits": ("fprintf('sd %.6f\\n', std(x));", [], ["print(f'sd {b:.2f}')", "print(f'{b:.2f}')", ""], ["print(f'{s:.2f}')"]),
    "fewer digits of a variable": ("s = std(x); fprintf('sd %.6f\\n', s);", ["print(f'spread {s:.2f}')"], ["print(f'spread {b:.2f}')"]),
    "large number": ("fprintf('%.2f\\n', 1.7e9 + x(1) / 8);", ["print(1700000000.25)"], ["print('%g' % 1700000000.25)"]),
    "extra row": ("for k = 1:2, fprintf('root %.3f\\n', sqrt(k + 1)); end", ["for k in (2, 3): print('Wurzel', k**0.5)"], ["for k in (2, 3, 4): print('Wurzel', k**0.5)"]),
    "partial omission": ("disp(x(1:3))", ["", "print(x[:3])", "np.log(0)"], ["print(x[1:3])"]),
    "coarse reference": ("fprintf('%.1f\\n', std(x));", ["print(s)", "print(f'{s:.1f}')"], ["print(2)", "print(s + 0.1)"]),
    "dropped zeros": ("disp(median(x)); fprintf('%g %d\\n', x(1) / 4, numel(x));", ["print(4.5, 0.50000, 8.0)"],
                      ["print(4.52, 0.5, 8)", "print(4.5, 0.54, 8)", "print(4.5, 0.5, 8.3)", "print(8, 4.5, 0.5)"]),
    "display": ("[x; x / 7]', std(x)", ["print(np.c_[x, x / 7], s)"], ["print(np.r_[x, x / 7], s)", "print(np.c_[x, x / 7])"]),
    "complex and logical": ("disp(sqrt(-x(1)) + 1); disp(x(1:2) > 3)", ["print(1 + 1j * 2**0.5, x[:2] > 3)"],
                            ["print(1 - 1j * 2**0.5, x[:2] > 3)", "print(1 + 1j * 2**0.5, x[:2] < 3)"]),
    "variable": ("s = std(x)\nfprintf('sd = %.4f\\n', s); disp(['first: ' num2str(x(1))])", ["", "print('spread', s)"],
                 ["print(f'sd = {b:.4f}')"]),
    "overwritten variable": ("s = 1 / std(x); disp(s); s = std(x);", ["print(1 / s)"], [""]),
    "computed from a variable": ("disp(max(x))", ["print(9.5)"], [""]),
    "message": ("m = sprintf('Part 1 gives %.3f', std(x)); disp(m); clear m", ["print('result', s)"], ["print(b)"]),
    "branch": ("if std(x) > 2.2, disp('significant'), else, disp('not significant'), end", ["print('Significant!')"],
               ["", "print('not significant')", "print('nicht signifikant')"], ["print('signifikant')"]),
    "branch not taken": ("if std(x) > 9, disp('too wide'), end", [""], ["print('Too wide')", "if s > 2: print('zu breit')"]),
    "text": ("names = {'ann', 'bob'}; say = @(s) fprintf('winner: %s\\n', s); say(names{1 + (std(x) > 2)}); clear names", ["print('bob wins')"], ["print('winner: ann')"], ["print('Bob wins')"]),
    "displaced": ("fprintf('mean %.4f\\n', mean(x)); fprintf('sd %.4f\\n', std(x));", ["print('both', x.mean(), s)"], ["print('m', x.mean(), s); print('spread', b)"]),
    "too coarse to verify": ("r = std(x) / 3; fprintf('%.0e\\n', r);", ["r = s / 3; print(f'{r:.0e}')"], ["print(f'{(b + 0.2) / 3:.0e}')"]),
    "labels": ("disp('Exercise 3'); fprintf('%10s\\n', 'title 4'); disp(repmat('-', 1, 9))", ["", "print('Task')"], []),
    "timing": ("t = tic; fprintf('%.6f s for %.4f\\n', 1e3 * toc(t), std(x)); toc(t)\nshow(toc(t))\n"
               "function show(seconds)\nfprintf('took %.9f\\n', seconds);\nend", ["print(s, 'in', 0.3)"], ["print(b)"]),
    "message with a timing": ("tic; m = sprintf('%.4f in %f s', std(x), toc); disp(m)", ["print(s, 'in', 0.1)"], ["print(b, 'in', 0.1)"]),
    "progress": (LOOP.format("fprintf('iter %d loss %.5f\\n', k, w^2);"),
                 [PORT_LOOP.format(line) for line in ("", "print('step', k, w * w)")],
                 [PORT_LOOP.format(f"print(f'{label} {{k}} loss {{w:.5f}}')") for label in ("iter", "step")],
                 [PORT_LOOP.format("print(f'iter {k} loss {w * w:.2f}')")]),
    "progress at other iterations": (LOOP.format("if mod(k, 2) == 0, fprintf('iter %d w %.5f\\n', k, w); end,"),
                                     [PORT_LOOP.format(f"k % {n} or print(f'iter {{k}} w {{w:.5f}}')") for n in (1,)],
                                     [PORT_LOOP.format("k % 2 and print(f'iter {k + 1} w {2 * w:.5f}')")],
                                     [PORT_LOOP.format(f"k % {n} or print(f'iter {{k}} w {{w:.5f}}')") for n in (2, 3)]),
    **{f"progress if {condition}": (LOOP.format(f"if {condition}, fprintf('w %.5f\\n', w); end,"),
                                    [PORT_LOOP.format(line) for line in ("", "print('w', w)")], [PORT_LOOP.format("print('w', 2 * w)")])
       for condition in ("rem(k, 2) == 0", "k / 2 == floor(k / 2)", "mod(k, numel(x) / 4) == 0 || w < 0")},
    "lines that data select": (LOOP.format("if mod(x(k), 4) == 0, fprintf('w %.5f\\n', w); end,"),
                               [PORT_LOOP.format("x[k] % 4 or print('w', w)")], [PORT_LOOP.format("print('w', w)")]),
    "selected lines": ("for n = 2:9, if isprime(n), fprintf('%d is prime\\n', n); end, end", ["for p in (2, 3, 5, 7): print(p, 'prime')"],
                       [f"for p in {values}: print(p, 'is prime')" for values in ((2, 3, 5), (2, 3, 5, 7, 9))]),
    "text variable": ("name = 'bob'; fprintf('winner: %s\\n', name);", ["name = 'bob'"], ["name = 'bob'; print('winner: ann')"]),
    "table": ("for k = 1:3, fprintf('%d %.4f\\n', k, sqrt(x(k) + k)); end",
              ["for k in range(3): print(k, (x[k] + k + 1) ** 0.5)"], ["", "for k in range(3): print(k, (x[k] + k) ** 0.5)"]),
    "in a function": ("show(x); f = @(v) fprintf('%.4f\\n', v); f(mean(x));\nfunction show(v)\nfprintf('sd %.4f\\n', std(v));\nend",
                      ["print(s, x.mean())"], ["print(b, x.mean())", "print(s)"]),
    "captured": ("t = evalc('disp(7)'); n = numel(t); clear t", ["n = 2"], []),
    "text file": ("f = fopen('r.txt', 'w'); fprintf(f, 'Table 1\\n'); fprintf(f, 'sd,%.5f\\n', std(x)); fclose(f);",
                  ["open('r.txt', 'wb').write(b'Table 1\\r\\nsd, %r\\r\\n' % float(s))", "np.save('r.npy', s)"],
                  ["", "print(s)", "np.savetxt('r.txt', [b])", "open('r.txt', 'w').write(f'Table 2\\nsd,{s}')"], ["open('r.txt', 'w').write(f'spread {s}')"]),
    "bytes": ("f = fopen('r.bin', 'w'); fwrite(f, x, 'single'); fclose(f);", ["x.astype('f4').tofile('r.bin')"], ["x.tofile('r.bin')", "x[::-1].astype('f4').tofile('r.bin')"]),
    "bytes that look like text": ("f = fopen('r.bin', 'w'); fwrite(f, x + 40, 'uint8'); fclose(f);", ["np.uint8(x + 40.5).tofile('r.bin')"], ["np.uint8(x + 39.5).tofile('r.bin')"]),
    "audio": ("audiowrite('a.wav', x' / 10, 8000);", [], [WAVE.format(8000, "x * 3000"), WAVE.format(4000, "x * 3276.7")], [WAVE.format(8000, "x * 3276.7 - 1")]),
    "encoded file": ("imwrite(eye(8), 'a.jpg');", [], [""], [IMAGE.format("255 * np.eye(8)", "a.jpg")]),
    "row numbers": ("f = fopen('n.csv', 'w'); for k = 1:2, fprintf(f, '%d,%g\\n', k, x(k) / 7); end, fclose(f);",
                    [CSV.format("n", "np.c_[[1, 2], x[:2] / 7]")], [CSV.format("n", "np.c_[[0, 1], x[:2] / 7]")]),
    "file in a directory": ("mkdir out; csvwrite('out/y.csv', x / 3);", ["import os; os.mkdir('out'); " + CSV.format("out/y", "[x / 3]")],
                            ["", CSV.format("y", "[x / 4]")], [CSV.format("y", "[x / 3]")]),
    "table file": ("csvwrite('t.csv', [x; x / 3]');", [CSV.format("t", "np.c_[x, x / 3]"), "np.save('t.npy', np.c_[x, x / 3])"],
                   ["import pandas; pandas.DataFrame(np.c_[x, x / 3]).to_csv('t.csv', index=False)", "np.savetxt('t.csv', np.c_[x, x / 3])",
                    "np.savetxt('t.csv', np.c_[x, x / 3], '%.3g', ',')",
                    *(CSV.format("t", table) for table in ("np.c_[x, x / 3][[*range(8), 0]]", "[x, x / 3]", "np.c_[x, x / 3].ravel()"))]),
    "table header": ("f = fopen('t.csv', 'w'); fprintf(f, 'time,volt\\n'); fprintf(f, '%g,%g\\n', [x; x / 3]); fclose(f);",
                     [CSV.format("t", "np.c_[x, x / 3], header='time,volt', comments=''")],
                     [CSV.format("t", f"np.c_[x, x / 3], header='{header}', comments=''") for header in ("volt,time", "t,v", "")]),
    "reordered labels": ("fprintf('min = %.2f, max = %.2f\\n', min(x), max(x));", ["print('from 2.00 to 9.50')"], ["print('max = 2.00, min = 9.50')"]),
    "unlabelled progress": (LOOP.format("fprintf('%.2f %.5f\\n', k / 2, w^2);"),
                            [PORT_LOOP.format(line) for line in ("", "print(k / 2 + 0.5, w * w)")], [PORT_LOOP.format("print(k / 2 + 0.5, w)")],
                            [PORT_LOOP.format("print(w, 7 * w)")]),
    "digit separators": ("fprintf('Total: %.2f\\n', 1e6 * std(x)); fprintf('%d,%d\\n', numel(x), 100 * x(1))", ["print(f'Total: {1e6 * s:,.2f}', '8,200')"], ["print(f'Total: {1e6 * b:,.2f}', '8,200')"]),
    "selected names": ("n = {'ann', 'bob', 'cy'}; for k = 1:3, if x(k) < 4, fprintf('%s passed\\n', n{k}); end, end, clear n",
                       ["print('ann passed\\nbob failed')"], ["print('ann passed\\nbob passed')"]),
    "selected rows": ("n = {'ann', 'bob'}; f = fopen('p.csv', 'w'); for k = 1:2, if x(k) < 4, fprintf(f, '%s,%g\\n', n{k}, x(k)); end, end, fclose(f); clear n",
                      ["open('p.csv', 'w').write('ann,2')"], ["open('p.csv', 'w').write('ann,2\\nbob,4')"]),
    "longer list": ("disp(['high: ' mat2str(find(x > 5))])", ["print('high:', [7, 8])", "print('high:', [7, 8], 'of', 8)"], ["print('high:', [5, 6, 7, 8])"]),
    "abbreviated label": ("s = std(x); fprintf('Std: %.4f\\n', s);", ["print('Standard deviation', s)"], ["print('Standard deviation', s * s)"], ["print('variance', s * s)"]),
    "reworded index": ("[m, i] = max(x); fprintf('Best month: %d (%g units)\\n', i, m);",
                       [f"i = x.argmax(); m = x[i]; print({text})" for text in ("'peak in month', i + 1, 'at', m", "")],
                       ["i = x.argmax(); m = x[i]; print('peak in month', i, 'at', m)"]),
    "mat file": ("y = x / 3; save r x y; clear y", ["np.savez('r.npz', x=x, y=x / 3)", "import scipy.io; scipy.io.savemat('r.mat', {'x': x, 'y': x / 3})"],
                 ["", "np.savez('r.npz', y=x / 4)", "np.savez('r.npz', y=x / 3, x=-x)", "np.savez('r.npz', x=x, z=x / 3)"], ["np.savez('r.npz', y=x / 3)"]),
    "saved class": ("n = 3; save r n", ["import scipy.io; n = 3; scipy.io.savemat('r.mat', {'n': 3.0})"], [],
                    ["import scipy.io; n = 3; scipy.io.savemat('r.mat', {'n': n})"]),
    "image": ("imwrite(uint8([x; 9 * x]), 'i.png');", [IMAGE.format("[x + .5, 9 * x + .5]", name) for name in ("i.png", "i.bmp")],
              ["", IMAGE.format("[x, 9 * x]", "i.png")]),
}  # fmt: skip


@pytest.mark.octave
@pytest.mark.parametrize("name", CASES)
def test_verdicts(assert_verdicts, name):
    matlab, *groups = CASES[name]
    assert_verdicts(MATLAB + matlab, *([PYTHON + port for port in ports] for ports in groups))


@pytest.mark.octave
def test_what_is_not_compared_is_listed_and_options_name_output_and_files(compare_code):
    matlab = LOOP.format("disp(w^2);") + "; disp(pi * w); csvwrite('a.csv', w + 1);"
    matlab = "warning('w is small');" + matlab
    report = compare_code(matlab, "w = 1 / 81")
    assert [(f.name, f.verdict) for f in report.failures] == [(name, "missing") for name in ("output", "a.csv")]
    assert "progress lines" in str(report.not_compared)
    assert "w is small" in str(report.not_compared)
    assert pyport.compare(report.ref, report.port, ignore=["output", "a.csv"]).passed


@pytest.mark.octave
@pytest.mark.parametrize(
    ("matlab", "python", "labels"),
    [
        ("fprintf('Deviation: %.4f\\n', std(x));", "print({!r}, b)", ("std", "sigma", "dev")),
        ("m = mean(x); fprintf('mean error %.4f\\n', m);", "m = x.mean(); print({!r}, s)", ("MSE", "mean squared error")),
    ],
)  # fmt: skip
def test_the_status_does_not_depend_on_the_meaning_of_a_label(compare_code, matlab, python, labels):
    assert {compare_code(MATLAB + matlab, PYTHON + python.format(label)).status for label in labels} == {"review"}


@pytest.mark.octave
def test_a_wrong_number_in_a_table_is_reported_at_its_position(compare_code):
    report = compare_code("csvwrite('t.csv', [1.5 2.5; 3.5 4.5]);", "open('t.csv', 'w').write('1.5,4.5\\n3.5,2.5')")
    difference = report.outputs["t.csv"].differences[0]
    assert (difference.ref_value, difference.port_value) == ("'1.5,2.5'", "'1.5,4.5'")


@pytest.mark.parametrize(
    ("expected_text", "text", "numbers"),
    [
        ("1234.5", "-1,234.50 and 7", [-1234.5, 7]),
        ("206016.78", "$337,500.00", [337500]),
        ("12 345", "12,345", [12, 345]),
        ("12,345 12345", "12,345", [12, 345]),
        ("", "32 float32,100 x1,200", [32, 100, 200]),
    ],
)
def test_digit_groups_are_one_number_unless_the_reference_has_them_apart(expected_text, text, numbers):
    tokens = join_digit_groups(text, tokenize_text(text), expected_text, tokenize_text(expected_text))
    assert [token.value for token in tokens if token.value is not None] == numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("x1 = -2.5e-3, k=4; 1-2", [-0.0025, 4, 1, 2]),
        ("1.0000 - 2.0000i (3+4j)", [1, -2, 3, 4]),
        ("array([1., .5], dtype=float32) True -Inf", [1, 0.5, 1, -float("inf")]),
        ("평균3.5 information nano", [3.5]),
    ],
)
def test_numbers_in_text(text, numbers):
    assert [token.value for token in tokenize_text(text) if token.value is not None] == numbers
