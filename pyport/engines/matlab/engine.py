"""The ReferenceEngine that runs MATLAB code in MATLAB."""

import os
import threading
from dataclasses import replace
from typing import Any

from pyport.conversion.arguments import convert_arguments
from pyport.engines.isolation.guard import FileGuard
from pyport.engines.matlab.launch import acquire_matlab
from pyport.engines.matlab.program import ObservedProgram
from pyport.engines.matlab.result import read_result
from pyport.engines.octave.call_errors import refuse_missing_data_file
from pyport.engines.octave.errors import refuse_function_file
from pyport.engines.octave.protocol import encode_request, take_events
from pyport.engines.octave.runner import list_request_fields
from pyport.engines.reachable_code import make_call_request
from pyport.engines.server import Server
from pyport.model.call import Call
from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.model.values import iterate_leaves
from pyport.source.matlab.rewrite import Pass
from pyport.storage.matfile import encode_mat


class MatlabEngine:
    """It is its own FunctionCaller, since a call keeps nothing from an earlier one."""

    def require_program(self) -> None:
        with acquire_matlab():
            pass

    def run_script(self, request: RunRequest, cancellation: threading.Event | None = None) -> Snapshot:
        refuse_function_file(request.script)
        with acquire_matlab() as server:
            program = _prepare_run(server, request, ())
            return _execute_run(server, program, {"script_name": program.write_main_script()}, cancellation)

    def open_caller(self) -> MatlabEngine:
        return self

    def run_call(
        self, call: Call, extra_passes: tuple[Pass, ...] = (), is_first: bool = False, **request_fields: Any
    ) -> Snapshot:
        name, arguments = call.function.name, convert_arguments(call.arguments, call.has_columns)
        leaves = list(iterate_leaves(arguments))
        request = make_call_request(call, arguments, request_fields)
        with acquire_matlab() as server:
            program = _prepare_run(server, request, extra_passes)
            program.literals.update(leaf for leaf in leaves if isinstance(leaf, str))
            program.guard.copy_likely_inputs(program.guard.start_directory, program.literals)
            (server.run_directory / "arguments.mat").write_bytes(encode_mat({"inputs": arguments}))
            fields = {"function_name": call.function.engine_target, "output_count": call.nargout}
            snapshot = _execute_run(server, program, fields, None)
        refuse_missing_data_file(name, snapshot.error, arguments)
        variables = dict(zip(call.output_names, snapshot.variables.values(), strict=False))
        return replace(snapshot, variables=variables, script=call.function.script, label=name)

    def close(self) -> None:
        """The pool owns the server."""


def _prepare_run(server: Server, request: RunRequest, extra_passes: tuple[Pass, ...]) -> ObservedProgram:
    if request.trace_limits:
        raise PyportError("the engine matlab records no trace.")
    server.reset_run_directory()
    program = ObservedProgram(FileGuard(server.mirror, request, lambda _: None), (), extra_passes)
    program.prepare_files()
    return program


def _execute_run(
    server: Server, program: ObservedProgram, fields: dict[str, object], cancellation: threading.Event | None
) -> Snapshot:
    request, guard = program.request, program.guard
    fields = fields | list_request_fields(request, guard)
    fields["user_names"] = os.pathsep.join(program.user_names)
    exit_record = server.execute(encode_request(server, fields), {}, request.settings.timeout, cancellation)
    events = take_events(server)
    guard.finish_run()
    if exit_record.reply is None:
        label = format_path(request.script.path)
        raise server.describe_failure(
            exit_record, label if exit_record.stop_reason else f"MATLAB, running {label},", ""
        )
    return read_result(server, program, events)
