"""Turn run inputs into Snapshots."""

import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from pyport.conversion.workspace import convert_workspace
from pyport.engines.isolation.guard import repeat_with_complete_copy
from pyport.engines.python.runner import run_python
from pyport.engines.selection import select_engine
from pyport.model.golden import Golden
from pyport.model.script import MATLAB_SUFFIXES, PYTHON_SUFFIXES, format_path
from pyport.model.settings import RunRequest, Settings
from pyport.model.snapshot import Snapshot
from pyport.source.reading import read_matlab, read_python
from pyport.storage.golden import read_golden
from pyport.storage.mat_readers import load_mat_reader
from pyport.storage.matfile import read_mat
from pyport.workflows.inputs import RunInput
from pyport.workflows.script_errors import compile_ports, report_all_inputs


def run_script(request: RunRequest, cancellation: threading.Event | None = None) -> Snapshot:
    run = select_engine(request.settings).run_script if request.script.is_matlab else run_python
    return repeat_with_complete_copy(partial(run, request, cancellation))


def make_rerun_settings(settings: Settings, snapshot: Snapshot, timeout: float) -> Settings:
    """The settings that repeat the run which gave `snapshot`."""
    return replace(settings, timeout=timeout, seed=snapshot.seed, params=snapshot.params)


def load_snapshot(
    run_input: RunInput, settings: Settings, cancellation: threading.Event | None = None, keeps_files: bool = False
) -> Snapshot:
    """Run a script, or read saved values."""
    if isinstance(run_input, Golden):
        return read_golden(run_input)
    if isinstance(run_input, Mapping):
        return run_input if isinstance(run_input, Snapshot) else Snapshot(convert_workspace(run_input), "a dict")
    suffix = run_input.suffix.lower()
    if suffix not in (*MATLAB_SUFFIXES, *PYTHON_SUFFIXES):
        return Snapshot(read_mat(run_input), format_path(run_input))
    script = read_python(run_input) if suffix in PYTHON_SUFFIXES else read_matlab(run_input, settings.encoding)
    with report_all_inputs(script, settings.params):
        return run_script(RunRequest(script, settings, keeps_files), cancellation)


def load_snapshots(run_inputs: Sequence[RunInput], settings: Settings) -> list[Snapshot]:
    paths = [run_input for run_input in run_inputs if isinstance(run_input, Path)]
    if not paths:
        return [load_snapshot(run_input, settings) for run_input in run_inputs]
    if any(path.suffix.lower() in MATLAB_SUFFIXES for path in paths):
        compile_ports(paths)
    return run_concurrently([partial(load_snapshot, run_input, settings) for run_input in run_inputs])


def run_concurrently[Result](tasks: Sequence[Callable[[threading.Event], Result]]) -> list[Result]:
    """The first task's error, in their order, cancels the others."""
    cancellation = threading.Event()
    with ThreadPoolExecutor(len(tasks)) as executor:
        try:
            futures = [executor.submit(task, cancellation) for task in tasks]
            load_mat_reader()
            return [future.result() for future in futures]
        finally:
            cancellation.set()
