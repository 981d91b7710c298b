"""A user's own project: record with Octave, then check without it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import pyport

TABLE = '[tool.pyport]\nmatlab = "m"\nports = "py"\nfixtures = "gold"\n'


def read_files(directory):
    return {file.name: file.read_bytes() for file in Path(directory).iterdir()}


def test_an_edit_makes_the_golden_stale_and_line_endings_do_not(run_cli, project):
    script = project / "m/bowl.m"
    script.write_bytes(b"\xef\xbb\xbf" + script.read_bytes().replace(b"\n", b"\r\n"))
    run_cli("check", "bowl", cwd=project / "py")
    script.write_bytes(script.read_bytes().replace(b"-7", b"-8"))
    for command in (["check", "bowl"], ["compare", "gold/bowl", "py/bowl.py"]):
        assert "pyport record bowl" in run_cli(*command, status=2).stderr
    assert "bowl          golden stale" in run_cli("list").stdout


@pytest.mark.parametrize("lost", ["m/bowl.m", "py/bowl.py"])
def test_a_pair_that_lost_a_file_fails_instead_of_dropping_out(run_cli, project, lost):
    (project / lost).unlink()
    assert "lacks" in json.loads(run_cli("check", "bowl", "--json", status=2).stdout)["bowl"]["error"]


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ('fixture = "x"', "Did you mean fixtures?"),
        ("exclude = 'bowl'", "expected a list"),
        ("[tool.pyport.pairs.bwol]", "Did you mean bowl?"),
        ("[tool.pyport.pairs.bowl]\nignor = []", "Did you mean ignore?"),
        ("[tool.pyport.pairs.bowl]\natol = 'small'", "pairs.bowl: atol: expected"),
        ("oops", "not valid UTF-8 TOML"),
    ],
)
def test_a_mistyped_table_is_refused(run_cli, project, addition, message):
    (project / "pyproject.toml").write_text(TABLE + addition)
    assert message in run_cli("list", status=2).stderr


@pytest.mark.octave
def test_record_then_check_with_the_pairs_settings(run_cli, write_file):
    pairs = '[tool.pyport.pairs.model]\nseed = 3\nset = {n = 2}\nrename = {y = "out"}\nignore = ["note"]\nport = "p.py"'
    pairs += '\nallow = ["missing:out.mat"]'
    write_file("pyproject.toml", TABLE + pairs)
    write_file(
        "m/model.m",
        "n = 9; note = 1; addpath lib; y = twice(rand(1, n)) + load('c.txt') + feval(['fa' 'r']); save out.mat",
    )
    sources = [
        write_file("m/c.txt", "1\n"),
        write_file("m/twice.m", "function y = twice(x)\ny = 2 * x;\n"),
        write_file("m/lib/far.m", "function y = far()\ny = 0;\n"),
    ]
    write_file("py/p.py", "from pyport.matlab import rand\nn = 9\nout = 2 * rand(1, n) + 1")
    assert "recorded 3 variables" in run_cli("record").stdout
    assert not Path("m/out.mat").exists()
    run_cli("check", env=os.environ | {"PYPORT_OCTAVE": "no-such-octave"})
    run_cli("check", "--live")
    assert pyport.assert_parity("model").port["out"].size == 2 and pyport.compare("m/model.m", "py/p.py").passed
    for source in sources:
        original = source.read_text()
        source.write_text(original + "\n")
        with pytest.raises(pyport.PyportError, match=f"stale: .*{source.name} has changed"):
            pyport.compare("model")
        source.write_text(original)
    write_file("m/c.txt", "2")
    assert "model: changed y" in run_cli("record").stdout
    run_cli("check", status=1)


@pytest.mark.octave
def test_recording_twice_gives_the_same_bytes(run_cli, write_file, data):
    write_file("pyproject.toml", TABLE)
    write_file(
        "m/a.m", (data / "every_kind/every_kind.m").read_text("utf-8") + "tic; h = bar(magic(3)); s.h = gca; t = toc;"
    )
    run_cli("record")
    first = read_files("gold/a")
    assert "values unchanged" in run_cli("record").stdout and read_files("gold/a") == first


@pytest.mark.octave
def test_live_holds_the_golden_to_the_script_too(run_cli, write_file):
    write_file("pyproject.toml", TABLE)
    write_file("m/a.m", "[~, x] = system('echo $X'); x = str2double(x);")
    write_file("py/a.py", "import os; x = int(os.environ['X'])")
    run_cli("record", env=os.environ | {"X": "1"})
    assert "pyport record a" in run_cli("check", "--live", status=1, env=os.environ | {"X": "2"}).stdout


@pytest.mark.octave
def test_the_committed_goldens_match_live_octave(run_cli, root):
    assert "4 of 4 pass" in run_cli("check", "--live", cwd=root).stdout


@pytest.mark.octave
@pytest.mark.parametrize("arguments", ["record", "compare m/bowl.m py/bowl.py"])
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "Octave killed"])
def test_an_interruption_leaves_no_process_no_file_and_the_old_golden(project, tmp_path_factory, arguments, how):
    before = read_files("gold/bowl")
    marker = tmp_path_factory.mktemp("outside") / "started"
    Path("m/bowl.m").write_text(f"fclose(fopen('{marker}', 'w')); while true, end")
    Path("py/bowl.py").write_text("while True: pass")
    Path("tmp").mkdir()
    command = [sys.executable, "-m", "pyport", *arguments.split(), *["bowl"] * (arguments == "record")]
    with subprocess.Popen(
        command,
        env=os.environ | {"TMPDIR": str(project / "tmp")},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs inherit "ignore"
    ) as process:
        while not marker.exists():
            assert process.poll() is None
            time.sleep(0.05)
        children = psutil.Process(process.pid).children()
        if how == "Octave killed":
            next(child for child in children if "octave" in child.name()).kill()
        else:
            process.send_signal(getattr(signal, how))
        stderr = process.communicate(timeout=60)[1]
    assert process.returncode in ((2,) if how == "Octave killed" else (130, -signal.SIGINT))
    assert stderr.startswith("pyport: ")
    assert children and not any(child.is_running() for child in children)
    assert not os.listdir("tmp") and read_files("gold/bowl") == before


def test_a_golden_given_by_path_is_held_to_its_pairs_settings(project):
    Path("pyproject.toml").write_text(TABLE + "pairs.bowl.set.alpha = 0.5")
    with pytest.raises(pyport.PyportError, match="stale: it was recorded with set"):
        pyport.compare("gold/bowl", "py/bowl.py")


@pytest.mark.parametrize("table", ["tool.pyprot", "tools.pyport", "pyport"])
def test_a_mistyped_table_does_not_select_the_bundled_examples(run_cli, table):
    Path("pyproject.toml").write_text(f"[tool.pyright]\n[{table}]")
    assert f"has the table [{table}]" in run_cli("check", status=2).stderr


def test_a_script_that_starts_with_a_function_is_a_pair(write_file, run_cli):
    write_file("pyproject.toml", '[tool.pyport]\nmatlab = "."')
    write_file("model.m", "function y = f(x)\ny = x;\nend\n\nz = f(1);\n")
    write_file("helper.m", "function y = helper(x)\nif x\ny = 1;\nend\ny = x;\nend\n")
    assert run_cli("list").stdout.split()[::6] == ["model"]


def test_a_bundled_example_inside_a_project_gets_the_reason(run_cli, write_file):
    write_file("pyproject.toml", '[tool.pyport]\nmatlab = "."\n')
    assert "work outside the project" in run_cli("run", "bowl", status=2).stderr
