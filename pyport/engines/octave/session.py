"""Call a MATLAB function many times in one run on the Octave server: a fork, or else a process of its own."""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pyport.engines.isolation.guard import FileGuard
from pyport.engines.isolation.mirror import read_signature
from pyport.engines.octave import wire
from pyport.engines.octave.dependencies import collect_dependencies
from pyport.engines.octave.launch import RUNTIME_DIRECTORY, make_octave_spec
from pyport.engines.octave.program import Program
from pyport.engines.octave.protocol import Events, encode_request, select_events, take_events
from pyport.engines.octave.result import read_result
from pyport.engines.octave.runner import (
    find_unrewritten_file,
    finish_run,
    list_directory_fields,
    list_request_fields,
    make_handlers,
)
from pyport.engines.octave.stubs import define_placeholder
from pyport.engines.octave.trace import read_trace
from pyport.engines.pool import acquire_server
from pyport.engines.server import Exit
from pyport.model.call import Call
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.source.matlab.incidental import GRAPHICS_FUNCTIONS
from pyport.source.matlab.rewrite import Pass
from pyport.source.matlab.syntax import parse_matlab
from pyport.storage.mat_readers import load_mat_reader

# With huge pages, glibc allocates a large array several times as fast.
_ENVIRONMENT = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
# Code that uses one of these can leave state behind, so each of its calls gets a new fork.
_STATEFUL_FUNCTIONS = GRAPHICS_FUNCTIONS | frozenset(
    """
    eval evalc evalin assignin run source clear clearvars mlock cd chdir addpath rmpath path pkg format lastwarn
    lasterr setenv putenv unsetenv setappdata set fopen rng spparms fftw lsode_options quad_options output_precision
    svd_driver
    """.split()  # noqa: SIM905
)
_DECLARATION = re.compile(r"^[^%#\n]*\b(?:global|persistent)\s+\w|\b(?:global|persistent)\s+\w+.*;", re.MULTILINE)
# Any use of `warning` but to issue a message.
_WARNING_CONTROL = re.compile(r"""\bwarning\b(?!\s*\(\s*(?:\[|sprintf|['"](?!(?:off|on|error)['"])))""")


@cache
def _list_driver_words() -> frozenset[str]:
    paths = (path for name in ("driver", "session") for path in (RUNTIME_DIRECTORY / name).glob("*.m"))
    return frozenset(word for path in paths for word in re.findall(r"(\w+)\(", path.read_text("utf-8")))


class Session:
    """`request.script` is a caller that names the function, in the working directory of the calls."""

    def __init__(
        self, request: RunRequest, required_files: set[Path], extra_passes: tuple[Pass, ...], has_unicode_data: bool
    ) -> None:
        self._resources = ExitStack()
        self.server = server = self._resources.enter_context(acquire_server(make_octave_spec(_ENVIRONMENT)))
        server.allocate_buffer = wire.allocate_buffer
        self._fork_key: object = None  # what the running fork was started for
        self._signatures: dict[str, object] = {}
        self._template: Snapshot | None = None  # the last result that held nothing but outputs
        self._ends_each_fork = bool(request.perturbation or request.trace_limits or extra_passes)
        self._inspected_count = -1
        self.is_reusable = True
        try:
            server.reset_run_directory()
            self._guard = FileGuard(server.mirror, request, define_placeholder)
            self.program = Program(self._guard, required_files, extra_passes)
            self.program.has_unicode_data = has_unicode_data
            self.program.add_search_path()
            self._handlers = make_handlers(server, self.program)
            self._inspect_program()
            load_mat_reader()  # while Octave starts
        except BaseException:
            self.close()
            raise

    def _inspect_program(self) -> None:
        """Note the files to watch, and whether a call can affect the next. `addpath` can extend the program."""
        program = self.program
        if self._inspected_count == len(program.scripts):
            return
        self._inspected_count = len(program.scripts)
        for path in (*program.search_directories, *program.scripts, *(path.parent for path in program.scripts)):
            self._signatures.setdefault(str(path), read_signature(str(path)))
        self._ends_each_fork |= not program.user_names.isdisjoint(_list_driver_words())
        for script in program.scripts.values():
            syntax = parse_matlab(script.text)
            names = syntax.words - {assignment.name for assignment in syntax.assignments}
            self._ends_each_fork |= bool(names & _STATEFUL_FUNCTIONS or _DECLARATION.search(script.text))
            # A class keeps its constants and the defaults of its properties, which may be handle objects.
            self._ends_each_fork |= bool(syntax.find("class_definition"))
            self._ends_each_fork |= "warning" in names and bool(_WARNING_CONTROL.search(script.text))

    def is_current(self) -> bool:
        """Whether its run is still waiting, and no file that it uses has been edited, added or removed."""
        if self._fork_key is not None and not self.server.is_running:
            return False
        is_unchanged = all(read_signature(path) == signature for path, signature in self._signatures.items())
        return is_unchanged and self.server.mirror.has_current_data()

    def call(self, call: Call, arguments: list[Any], request: RunRequest) -> Snapshot | Path:
        """The call's Snapshot, or else a file that it called by a computed name before that file was rewritten."""
        message, blocks = wire.encode_call(
            arguments, call.nargout, self.server.run_directory, not self.server.spec.is_single_use
        )
        self.is_reusable = False  # until the call has ended in a known state
        if self._fork_key != (fork_key := (call.settings.seed, request.perturbation, call.nargout)):
            self._end_fork()
            exit_record = self._start_fork(call, request, fork_key)
        if self._fork_key is not None:
            exit_record = self._send(message, request, blocks)
        events = take_events(self.server)
        outputs = wire.decode_reply(exit_record.reply) if exit_record.reply else []
        if outputs and self._template is not None and not events and not self.server.output_size:
            self.is_reusable = True
            variables = dict(zip(call.output_names, outputs, strict=True))
            return replace(self._template, variables=variables, runtime_versions=dict(self.program.runtime_versions))
        outcome = self._read_result(call, request, exit_record, events)
        if outputs and self._fork_key and isinstance(outcome, Snapshot) and not (outcome.output or outcome.notes):
            dependencies = collect_dependencies(self.server, self.program, [])
            self._template = replace(outcome, variables={}, timings={}, unverified_calls={}, dependencies=dependencies)
        return outcome

    def _start_fork(self, call: Call, request: RunRequest, fork_key: object) -> Exit:
        fields = {
            "entry_point": "pyport_serve_calls",
            "function_name": call.function.engine_target,
            "output_names": " ".join(call.output_names),
            **list_directory_fields(self.program),
            **list_request_fields(request, self._guard),
        }
        exit_record = self.server.execute(encode_request(self.server, fields), self._handlers, request.settings.timeout)
        if exit_record.reply is not None:
            self.server.clear_output()  # Octave's start-up warnings
        self._fork_key, self._template = None if exit_record.reply is None else fork_key, None
        return exit_record

    def _send(self, message: bytes, request: RunRequest, blocks: Iterable[bytes] = ()) -> Exit:
        exit_record = self.server.execute(message, self._handlers, request.settings.timeout, None, True, blocks)
        if exit_record.reply is None:
            self._fork_key = self._template = None
        return exit_record

    def _read_result(self, call: Call, request: RunRequest, exit_record: Exit, events: Events) -> Snapshot | Path:
        server, guard = self.server, self._guard
        self._inspect_program()
        has_side_effects = bool(select_events(events, "write")) or not guard.is_repeatable
        if exit_record.reply is not None:
            (server.run_directory / "result.mat").unlink(missing_ok=True)
            ends_fork = self._ends_each_fork or has_side_effects
            exit_record = self._send(wire.SAVE_RESULT_AND_END if ends_fork else wire.SAVE_RESULT, request)
            events = events + take_events(server)
        if path := find_unrewritten_file(server, guard, events):
            return path
        if has_side_effects:
            finish_run(server, guard)
        if exit_record.stop_reason or not select_events(events, "finish"):
            subject = call.function.name if exit_record.stop_reason else f"Octave, running {call.function.name},"
            reason = exit_record.stop_reason.replace("--timeout", "the option `timeout`")
            raise server.describe_failure(replace(exit_record, stop_reason=reason), subject, "")
        self.is_reusable = not has_side_effects
        if request.trace_limits:
            server.clear_output()
            trace = read_trace(server.run_directory, self.program.sites, request.trace_limits)
            return Snapshot({}, call.function.name, trace=trace)
        if request.keeps_files:  # the caller gets the values themselves, timings included
            events = [event for event in events if event[0] != "value"]
        try:
            snapshot = read_result(server, request, self.program, events)
        finally:
            server.clear_output()
        return replace(snapshot, script=call.function.script, label=call.function.name)

    def _end_fork(self) -> None:
        if self._fork_key is not None and self.server.is_running:
            self.server.execute(wire.END, {}, 1, has_started=True)
        self._fork_key = None

    def close(self) -> None:
        """Return the server to the pool."""
        self._end_fork()
        self.server.mirror.find_changes()  # if there are none, the next session keeps the copies
        self._resources.close()
