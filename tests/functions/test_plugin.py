import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FROZEN_PROJECT = ROOT / "tests" / "data" / "function_golden_format_2"
TESTS = Path("test_stats.py")
GOLDENS = Path("fixtures/functions/test_stats.py")


def start_pytest(*arguments, has_octave=False):
    plugin = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["pytest11"]["pyport"]
    environment = (
        os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"} | ({} if has_octave else {"PYPORT_OCTAVE": "absent"})
    )
    command = [sys.executable, "-B", "-m", "pytest", "-p", plugin, "-q", "-W", "error", *arguments]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def run_pytest(*arguments, status=0, has_octave=False):
    process = start_pytest(*arguments, has_octave=has_octave)
    output = process.communicate()[0]
    assert process.returncode == status, output
    return output


def edit_file(path, old, new):
    assert old in Path(path).read_text()
    Path(path).write_text(Path(path).read_text().replace(old, new))


def read_goldens():
    return {path: path.read_bytes() for path in GOLDENS.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def copy_project(tmp_path, empty_directory):
    shutil.copytree(FROZEN_PROJECT, tmp_path, dirs_exist_ok=True)


def test_frozen_goldens_replay_without_octave_under_xdist():
    output = run_pytest("-p", "xdist.plugin", "-n", "2", "--pyport-coverage")
    assert "7 passed, 1 xfailed" in output
    assert "unused" not in output
    for line in (
        "center        checked",
        "find_peak     checked",
        "stats.spread  differs",
        "untested      not checked",
    ):
        assert line in output
    assert "2 of 4 functions" in output


def test_a_wrong_port_fails_against_goldens():
    edit_file(TESTS, "return x - x.mean()", "return x - np.median(x)")
    edit_file(TESTS, "raise ValueError", "return ValueError")
    output = run_pytest(status=1)
    for name in ("test_center[x1]", "test_rejection", "test_search"):
        assert f"FAILED test_stats.py::{name}" in output


def test_a_missing_golden_fails_and_names_the_command_even_under_xfail_or_raises():
    shutil.rmtree(GOLDENS)
    output = run_pytest(status=1)
    assert "7 failed, 1 error" in output
    assert "Run `pytest --pyport-record test_stats.py::test_known_difference`, which needs Octave." in output


def test_stale_damaged_and_newer_goldens_fail():
    edit_file("toolbox/private/average.m", "numel(x)", "length(x)")
    next(GOLDENS.glob("test_peak/*/*.mat")).write_bytes(b"cut")
    edit_file(next(GOLDENS.glob("test_rejection/*/manifest.json")), '"format": 2', '"format": 99')
    output = run_pytest(status=1)
    for cause in ("is stale: toolbox/private/average.m has changed", "is damaged", "has format 99"):
        assert cause in output


def test_arguments_may_differ_in_their_last_bits_and_no_more():
    edit_file(TESTS, "np.linspace(0.1, 7.7, 50) ** 2", "np.nextafter(np.linspace(0.1, 7.7, 50) ** 2, 0)")
    edit_file(TESTS, "[0.5, 2.25, 1.0]", "[0.5, 2.25 + 1e-10, 1.0]")
    output = run_pytest(status=1)
    assert "1 failed, 6 passed" in output
    assert "test_peak" in output


def test_unused_goldens_are_reported_only_where_that_is_certain():
    edit_file(TESTS, "def test_peak", "def check_peak")
    edit_file(TESTS, "np.array([1.0, 2.0]), ", "")
    shutil.copytree(GOLDENS / "test_rejection", GOLDENS.with_name("test_removed.py") / "test_rejection")
    output = run_pytest()
    assert "3 unused goldens" in output
    assert all(f"{name}/" in output for name in ("test_peak", "test_center", "test_removed.py"))
    assert "2 unused goldens" in run_pytest("-k", "rejection")
    output = run_pytest("test_stats.py::test_rejection", "--pyport-coverage")
    assert "unused" not in output
    assert "find_peak     only its errors checked" in output


def test_a_mistyped_key_names_the_right_one():
    edit_file("pyproject.toml", "matlab_path", "matlab_paths")
    assert "Did you mean matlab_path?" in run_pytest(status=1)


def test_function_goldens_are_no_script_pairs():
    process = subprocess.run([sys.executable, "-m", "pyport", "list"], capture_output=True, text=True)
    assert "functions" not in process.stdout
    assert "Traceback" not in process.stderr


def test_a_project_without_the_fixture_does_not_load_the_harness():
    TESTS.write_text("def test_nothing():\n    pass\n")
    Path("conftest.py").write_text(
        "import sys\ndef pytest_unconfigure():\n"
        "    print([m for m in sys.modules if m.startswith(('numpy', 'pyport.'))])"
    )
    assert "['pyport.pytest_plugin.tracking', 'pyport.pytest_plugin']" in run_pytest()


@pytest.mark.octave
def test_concurrent_recordings_agree_and_come_only_from_matlab():
    shutil.rmtree(GOLDENS)
    selection = ("--pyport-record", "-k", "not search")
    for process in [start_pytest(*selection, has_octave=True) for _ in range(2)]:
        assert "6 passed" in process.communicate()[0]
    recorded = read_goldens()
    edit_file(TESTS, "return x - x.mean()", "return x")
    run_pytest(*selection, status=1, has_octave=True)
    assert read_goldens() == recorded


@pytest.mark.octave
def test_a_failed_recording_keeps_the_old_golden_and_a_newer_one_is_not_overwritten():
    edit_file("toolbox/private/average.m", "m = ", "builtin('kill', getpid(), 9); m = ")
    edit_file(next(GOLDENS.glob("test_peak/*/manifest.json")), '"format": 2', '"format": 99')
    recorded = read_goldens()
    assert "3 failed" in run_pytest("--pyport-record", "-k", "test_center or test_peak", status=1, has_octave=True)
    assert read_goldens() == recorded


@pytest.mark.octave
def test_a_recorded_search_replays_its_counterexample():
    edit_file(TESTS, '"shapes", ', "")
    for arguments in (["--pyport-record"], []):
        output = run_pytest("-k", "search", *arguments, status=1, has_octave=bool(arguments))
        assert "test_center_counterexample" in output
    assert json.loads(next(GOLDENS.glob("test_search/center-search-*/manifest.json")).read_text())["format"] == 2


@pytest.mark.octave
def test_live_needs_no_goldens_and_works_under_given():
    shutil.rmtree(GOLDENS)
    with TESTS.open("a") as file:
        file.write(
            "from hypothesis import given, settings, strategies as st\n"
            "@settings(deadline=20, max_examples=20, database=None)\n"
            "@given(x=st.lists(st.integers(-9, 9), min_size=1))\n"
            "def test_given(matlab, x):\n"
            "    matlab.assert_parity('center', center, np.array(x, float))\n"
        )
    run_pytest("-p", "_hypothesis_pytestplugin", "--pyport-live", "-k", "given or peak", has_octave=True)
    assert not GOLDENS.exists()
    assert "Run it with --pyport-live" in run_pytest("-k", "given", status=1)


@pytest.mark.octave
def test_the_first_test_of_the_guide_records_and_replays():
    for name, text in re.findall(
        r"^```\w+ title=(\S+)\n(.*?)^```", (ROOT / "docs/functions.md").read_text(), re.M | re.S
    ):
        Path(name).write_text(text)
    run_pytest("test_peaks.py", "--pyport-record", has_octave=True)
    assert "1 passed" in run_pytest("test_peaks.py")


def test_xfail_does_not_hide_a_mistyped_option_and_the_summary_lists_what_was_not_compared():
    edit_file(TESTS, "nargout=1)", "nargout=1, rtoll=1)")
    output = run_pytest(status=1)
    assert "FAILED test_stats.py::test_known_difference" in output and "Did you mean rtol?" in output
    assert "test_rejection: find_peak: its outputs, since both raise an error" in output


@pytest.mark.octave
def test_a_temporary_path_is_refused_when_recording():
    Path("test_path.py").write_text("def test_path(matlab, tmp_path):\n    matlab.call('center', tmp_path / 'a')")
    assert "Pass a relative path" in run_pytest("test_path.py", "--pyport-record", status=1, has_octave=True)
