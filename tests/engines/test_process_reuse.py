"""Without `fork`, stateless scripts share an Octave process, and no run can tell."""

import pytest

from pyport.engines import pool
from pyport.engines.octave.launch import RUNTIME_DIRECTORY
from pyport.model.errors import PyportError
from pyport.model.settings import Settings
from pyport.workflows.running import load_snapshot

PROBE = "x = 1 / 3\nm = median([1 2 4]); s = norm(sortrows([1 2; 1 1], 'descend'));\n"


@pytest.fixture
def run_code(write_file, monkeypatch):
    """Returns the Snapshot of MATLAB code, and the process that has served it if that still waits."""
    monkeypatch.setenv("PYPORT_START_METHOD", "spawn")
    pool.close_idle_servers()

    def run_code(code, **settings):
        snapshot = load_snapshot(write_file("model.m", code), Settings(**settings))
        (server,) = pool._idle_servers
        return snapshot, server._tree if server.has_served else None

    yield run_code
    pool.close_idle_servers()


@pytest.mark.octave
def test_stateless_scripts_share_a_process_and_leave_nothing(run_code):
    expected, first_process = run_code(PROBE + "r = rand;")
    run_code("clear all; global g; g = 5; y = 2; format long; rng(7); z = randn(3); sortrows(z, 'descend');", seed=3)
    actual, second_process = run_code(PROBE + "r = rand;")
    assert first_process and second_process is first_process
    assert (dict(actual), actual.output) == (dict(expected), expected.output)
    assert actual.runtime_versions == expected.runtime_versions != {}
    assert not run_code(PROBE)[0].drew_random


@pytest.mark.octave
@pytest.mark.parametrize(
    "code",
    [
        "setenv('PYPORT_TEST_STATE', '1'); x = 1;",
        "eval('setenv PYPORT_TEST_STATE 1'); x = 1;",
        "x = f();\nfunction y = f()\ny = 1;\nend",
        "x = helper();",
        "plot(1:3);",
    ],
)
def test_any_other_script_has_a_process_of_its_own(run_code, write_file, code):
    write_file("helper.m", "function y = helper()\ny = 1;\nend")
    run_code("x = inv([1 1; 1 1 + 1e-15]);")
    assert run_code(code)[1] is None
    snapshot, _ = run_code("state = getenv('PYPORT_TEST_STATE'); count = numel(get(0, 'children'));")
    assert (snapshot["state"], snapshot["count"]) == ("", 0)


@pytest.mark.octave
def test_a_stateful_script_sees_nothing_of_a_stateless_one(run_code):
    run_code("try, x = [1 2] * [1 2]; catch, x = 0; end")
    assert "nonconformant" not in run_code("message = lasterr();")[0]["message"]


@pytest.mark.octave
def test_an_error_in_a_shared_process_is_reported_and_ends_it(run_code):
    _, process = run_code(PROBE)
    with pytest.raises(PyportError, match=r"model\.m:2"):
        run_code("x = 1;\ny = x(2);")
    snapshot, new_process = run_code(PROBE)
    assert snapshot["m"] == 2 and new_process is not process


def test_the_reset_covers_each_locked_function():
    """A locked function keeps its persistent variables through `clear all`."""
    locked_names = {path.stem for path in RUNTIME_DIRECTORY.rglob("*.m") if "mlock()" in path.read_text("utf-8")}
    driver_names = {"pyport_access_state", "pyport_run_script", "pyport_serve_requests", "pyport_serve_calls"}
    # A stateless script is neither captured nor traced, and does not ask for a function's text.
    unreached_names = {"pyport_capture_call", "pyport_trace_value", "pyport_register_function"}
    reset_code = (RUNTIME_DIRECTORY / "driver/pyport_reset_process.m").read_text("utf-8")
    assert [name for name in locked_names - driver_names - unreached_names if f"'{name}'" not in reset_code] == []
