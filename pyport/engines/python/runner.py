"""Run a port on the Python server."""

import marshal
import pickle
import platform
import re
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

from pyport.engines.isolation.guard import FileGuard, list_literals
from pyport.engines.pool import acquire_server
from pyport.engines.python.child import ChildRequest, ChildResult
from pyport.engines.python.launch import make_python_spec
from pyport.engines.python.user_modules import redirect_module
from pyport.engines.server import Server
from pyport.engines.written_files import read_written_files
from pyport.model.errors import PyportError
from pyport.model.script import Script, format_path
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.model.trace import Site
from pyport.model.transcript import Transcript
from pyport.source.python.rewrite import compile_port
from pyport.source.python.syntax import list_imported_modules
from pyport.storage.mat_readers import load_mat_reader


def run_python(request: RunRequest, cancellation: threading.Event | None = None) -> Snapshot:
    script, settings = request.script, request.settings
    with acquire_server(make_python_spec()) as server:
        server.reset_run_directory()
        guard = _prepare_directory(server, request)
        message = pickle.dumps(_make_child_request(server, request, guard))
        exit_record = server.execute(message, guard.handlers, settings.timeout, cancellation)
        if guard.has_started_process:
            server.end_process()  # and with it any process that the run left behind
        guard.finish_run()
        result_path = server.run_directory / "result"
        if exit_record.status or not result_path.stat().st_size:
            location = _find_last_location(script, server.run_directory / "stack")
            raise server.describe_failure(exit_record, format_path(script.path), location)
        if cancellation:  # another thread imports SciPy for the reader, and a sparse result's import would deadlock
            load_mat_reader()
        with result_path.open("rb") as file:
            result: ChildResult = pickle.load(file)
        unmap_text = server.paths.unmap_text
        if result.error:
            error = PyportError(unmap_text(f"{format_path(script.path)} {_name_cells(script, result.error)}"))
            guard.retry_if_incomplete(error)
            raise error
        return Snapshot(
            {name: unmap_text(value) if isinstance(value, str) else value for name, value in result.variables.items()},
            format_path(script.path),
            f"Python {platform.python_version()}",
            result.figures,
            Transcript(unmap_text(server.read_output())),
            read_written_files(guard, {}),
            script,
            settings.seed or 0,
            settings.params,
            deleted_files=guard.list_deleted_files(),
            random_modules=result.random_modules,
            notes=result.notes,
            is_repeatable=guard.is_repeatable,
            trace=result.trace,
        )


def _prepare_directory(server: Server, request: RunRequest) -> FileGuard:
    script = request.script
    project_directory = request.settings.get_protected_directory(script.path.parent)
    guard = FileGuard(server.mirror, request, partial(redirect_module, server.paths, project_directory))
    if request.keeps_files:
        guard.use_original_directory()
    guard.copy_likely_inputs(guard.start_directory, list_literals(script.text))
    return guard


def _make_child_request(server: Server, request: RunRequest, guard: FileGuard) -> ChildRequest:
    script, settings = request.script, request.settings
    params = {settings.rename.get(name, name): value for name, value in settings.params.items()}
    sites: list[Site] = []
    redirected = replace(script, text=guard.redirect_literals(script.text))
    code = compile_port(
        redirected, params, guard.start_directory / script.path.name, sites if request.trace_limits else None
    )
    return ChildRequest(
        marshal.dumps(code),
        settings.seed or 0,
        list_imported_modules(script),
        guard.start_directory,
        server.paths,
        server.run_directory,
        guard.temporary_directory,
        settings,
        request.edited_modules,
        request.trace_limits,
        sites,
    )


def _name_cells(script: Script, error: str) -> str:
    """A traceback numbers the lines of a notebook's joined cells, and quotes those of its JSON."""
    frame = rf"(?<=\n  at ){re.escape(script.path.name)}:(\d+)\n    .*"
    return re.sub(frame, lambda match: script.quote_line(int(match[1])), error) if script.cell_starts else error


def _find_last_location(script: Script, stack_path: Path) -> str:
    """The port's line in the stack that a stopped or crashed run dumped."""
    stack = stack_path.read_text("utf-8", "replace") if stack_path.exists() else ""
    name = script.path.name.encode("ascii", "backslashreplace").decode()
    match = re.search(rf'[\\/]{re.escape(name)}", line (\d+)', stack)
    return script.quote_line(int(match[1])) if match else ""
