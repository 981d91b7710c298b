import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import matplotlib
import pytest
from hypothesis import HealthCheck, settings

import pyport
from pyport.config.project import Pair
from pyport.model.settings import Settings
from pyport.workflows.comparing import build_report, compare_once, decide_status
from pyport.workflows.recording import record_pair
from pyport.workflows.running import load_snapshot

matplotlib.use("agg")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# No origin or fix may be lost because the machine is loaded. Subprocesses inherit it.
os.environ["PYPORT_DIAGNOSIS_SECONDS"] = "200"

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    return ROOT / "tests" / "data"


@pytest.fixture(autouse=True)
def empty_directory(tmp_path, monkeypatch):
    """Every test starts where a newcomer does, so that the installed package is what gets tested."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def write_file(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def compare_code(write_file):
    """Compare MATLAB text with Python text that may use np and plt."""

    def compare_code(matlab, python, **options):
        python = textwrap.dedent(python).lstrip("\n")
        imports = "import numpy as np" + "; import matplotlib.pyplot as plt" * ("plt." in python)
        return pyport.compare(write_file("model.m", matlab), write_file("model.py", f"{imports}\n{python}"), **options)

    return compare_code


@pytest.fixture(scope="session")
def run_cli():
    def run_cli(*arguments, status=0, **popen):
        command = [sys.executable, "-m", "pyport", *map(str, arguments)]
        process = subprocess.run(command, capture_output=True, encoding="utf-8", **popen)
        assert process.returncode == status, process.stdout + process.stderr
        assert "Traceback" not in process.stderr
        return process

    return run_cli


@pytest.fixture
def project(tmp_path):
    """A user's project that holds a copy of the examples."""
    for source, target in (("matlab_ref", "m"), ("pyport/ports", "py"), ("fixtures", "gold"), ("lessons", "lessons")):
        shutil.copytree(ROOT / source, tmp_path / target)
    (tmp_path / "pyproject.toml").write_text('[tool.pyport]\nmatlab = "m"\nports = "py"\nfixtures = "gold"\n')
    return tmp_path


@pytest.fixture(scope="session")
def copy_with_edits():
    """Write a copy of a file with pieces of it replaced, each of which must be there."""

    def copy_with_edits(source, target, *replacements):
        text = Path(source).read_text(encoding="utf-8")
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        Path(target).write_text(text, encoding="utf-8")
        return Path(target)

    return copy_with_edits


@pytest.fixture
def record_code(write_file, tmp_path):
    """Record MATLAB text as the golden fixtures/model, and read it back."""

    def record_code(matlab):
        script, directory = write_file("model.m", matlab), tmp_path / "fixtures" / "model"
        record_pair(Pair("model", script, script, directory, directory, Settings()))
        return pyport.run(directory)

    return record_code


@pytest.fixture
def assert_verdicts(record_code, write_file, tmp_path):
    """Check the status of each port, against a live run and against its golden.

    A correct port passes, and each of `reviewed_ports` passes with the options that its review suggests.
    A wrong port does not pass, with or without those options.
    """

    def assert_verdicts(matlab, correct_ports, wrong_ports, reviewed_ports=()):
        golden = record_code(matlab)
        live = load_snapshot(tmp_path / "model.m", Settings())
        accepted_settings, errors = [], []
        for python in (*correct_ports, *reviewed_ports, *wrong_ports):
            port = load_snapshot(write_file("model.py", python), Settings())
            for reference in (golden, live):
                comparison = decide_status(reference, port, Settings())
                live = comparison.ref  # with its σ, once that is measured
                if python in wrong_ports:
                    is_right = not any(compare_once(live, port, s).passed for s in (Settings(), *accepted_settings))
                elif python in reviewed_ports:
                    accepted_settings.append(Settings().add_options(item.option for item in comparison.review_items))
                    is_right = comparison.status == "review" and compare_once(live, port, accepted_settings[-1]).passed
                else:
                    is_right = comparison.passed
                if not is_right:
                    errors.append(f"{python}\n{build_report(comparison)}")
                    break
        assert not errors, "\n\n".join(errors)

    return assert_verdicts
