"""Run a MATLAB script on the Octave server."""

import os
import threading
from pathlib import Path

from pyport.engines.isolation.guard import FileGuard, Handler
from pyport.engines.octave.compatibility import make_compatibility_handlers
from pyport.engines.octave.errors import refuse_function_file
from pyport.engines.octave.launch import make_octave_spec
from pyport.engines.octave.program import MAIN_SCRIPT_NAME, Program
from pyport.engines.octave.protocol import Events, encode_request, select_events, select_paths, take_events
from pyport.engines.octave.result import read_result
from pyport.engines.octave.stateless import is_stateless_script
from pyport.engines.octave.stubs import define_placeholder
from pyport.engines.octave.trace import encode_trace_limits, read_trace
from pyport.engines.pool import acquire_server
from pyport.engines.server import Server
from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot

# After this many restarts for single files, a whole directory is rewritten at once.
_MAX_SINGLE_RESTARTS = 8


def run_matlab(request: RunRequest, cancellation: threading.Event | None = None) -> Snapshot:
    refuse_function_file(request.script)
    required_files: set[Path] = set()
    while True:
        with acquire_server(make_octave_spec()) as server:
            outcome = _attempt_run(server, request, required_files, cancellation)
        if isinstance(outcome, Snapshot):
            return outcome
        require_file(outcome, required_files, request)


def require_file(path: Path, required_files: set[Path], request: RunRequest) -> None:
    """Have the next attempt rewrite a file that a run called by a computed name."""
    if path in required_files or path == request.script.path:
        raise PyportError(f"{format_path(path)} is called recursively or from outside the search path.")
    required_files |= {path, *(path.parent.glob("*.m") if len(required_files) >= _MAX_SINGLE_RESTARTS else ())}


def list_request_fields(request: RunRequest, guard: FileGuard) -> dict[str, object]:
    """The fields that every entry point reads."""
    settings, perturbation = request.settings, request.perturbation
    return {
        "search_path": os.pathsep.join(str(guard.mirror.paths.map_path(path)) for path in settings.matlab_path),
        "start_directory": guard.start_directory,
        "temporary_directory": guard.temporary_directory,
        "seed": settings.seed or 0,
        "perturbation": f"{perturbation.sample} {perturbation.ulp_count}" if perturbation else "",
        "keeps_files": "1" if request.keeps_files else "",
        "trace": encode_trace_limits(request.trace_limits),
    }


def list_directory_fields(program: Program) -> dict[str, object]:
    """The fields with which the server enters a run's directory in advance."""
    return {
        "user_names": " ".join(program.user_names),
        "listings": "" if program.guard.is_in_place else program.describe_listings(),
    }


def make_handlers(server: Server, program: Program) -> dict[str, Handler]:
    """What `pyport_call_host` can call."""

    def copy_from_search_path(name: str) -> bytes:
        """Not empty if a directory of the search path has the file `name`."""
        for directory in program.search_directories:
            if (directory / name).is_file():
                return bytes(server.mirror.copy_path(server.paths.map_path(directory / name)))
        return b""

    def locate_source(name: str) -> bytes:
        original = server.paths.unmap_path(Path(name))
        return os.fsencode(original if server.mirror.is_substitute(Path(os.path.normpath(name))) else name)

    return {
        "locate_source": locate_source,
        "locate_original": lambda name: os.fsencode(server.paths.unmap_path(Path(name))),
        **program.guard.handlers,
        "find": copy_from_search_path,
        **make_compatibility_handlers(server, program),
        "search": lambda name: os.fsencode(program.add_directory(Path(name))),
        "add_dispatcher": program.add_dispatcher,
        "list_user_names": lambda _: " ".join(program.user_names).encode(),
    }


def _attempt_run(
    server: Server, request: RunRequest, required_files: set[Path], cancellation: threading.Event | None
) -> Snapshot | Path:
    """The run's Snapshot, or else a file that it called by a computed name before that file was rewritten."""
    script, settings = request.script, request.settings
    server.reset_run_directory()
    guard = FileGuard(server.mirror, request, define_placeholder)
    program = Program(guard, required_files)
    program.write_main_script(server.run_directory / "script")
    keeps_process = server.spec.is_single_use and is_stateless_script(program)
    fields = {
        "entry_point": "pyport_run_script",
        "keeps_process": "1" if keeps_process else "",
        "main_script": server.run_directory / "script" / MAIN_SCRIPT_NAME,
        "script_path": guard.start_directory / script.path.name,
        **list_directory_fields(program),
        **list_request_fields(request, guard),
    }
    if server.has_served and server.spec.is_single_use and not keeps_process:
        server.end_process()
    message = encode_request(server, fields)
    exit_record = server.execute(message, make_handlers(server, program), settings.timeout, cancellation)
    events = take_events(server)
    if path := find_unrewritten_file(server, guard, events):
        return path
    finish_run(server, guard)
    if exit_record.stop_reason or not select_events(events, "finish"):
        lines = [int(text) for kind, text in events if kind == "line"]
        subject = (
            format_path(script.path) if exit_record.stop_reason else f"Octave, running {format_path(script.path)},"
        )
        raise server.describe_failure(exit_record, subject, script.quote_line(lines[-1]) if lines else "")
    if request.trace_limits:
        trace = read_trace(server.run_directory, program.sites, request.trace_limits)
        return Snapshot({}, format_path(script.path), trace=trace)
    try:
        return read_result(server, request, program, events)
    except PyportError as error:
        guard.retry_if_incomplete(error)
        raise


def find_unrewritten_file(server: Server, guard: FileGuard, events: Events) -> Path | None:
    """The file that the run of `events` called before it was rewritten, so that the run has to start again."""
    if not (paths := select_paths(events, "unrewritten")):
        return None
    path = server.paths.unmap_path(paths[0])
    if guard.is_in_place and not guard.is_repeatable:
        raise PyportError(
            f"{format_path(path)} is called by a computed name after files were changed, so the run was stopped. "
            "Call it through `feval` or a handle."
        )
    if path.is_relative_to(server.run_directory):
        return guard.request.script.path.parent / "private" / path.name
    return path


def finish_run(server: Server, guard: FileGuard) -> None:
    if guard.has_started_process:
        server.end_process()  # and with it any process that the run left behind
    guard.finish_run()
