"""The process that runs a port as `__main__`, and saves what the port made observable."""

import atexit
import builtins
import contextlib
import faulthandler
import gc
import io
import marshal
import os
import pickle
import re
import signal
import sys
import traceback
import types
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from pyport.conversion.workspace import convert_workspace
from pyport.engines.isolation.paths import PathMap
from pyport.engines.messages import Channel
from pyport.engines.python.file_hooks import install_file_hooks
from pyport.engines.python.pyplot_hooks import install_pyplot_hooks
from pyport.engines.python.shared_random import watch_random_modules
from pyport.engines.python.user_modules import is_user_file
from pyport.matlab.stream import STREAM
from pyport.model.errors import PyportError
from pyport.model.script import DISPLAY_RESULT_NAME, MAIN_LOCALS_NAME, Script
from pyport.model.settings import Settings, TraceLimits

if TYPE_CHECKING:  # with `spawn`, each run pays for each import
    from pyport.model.figure import Figure
    from pyport.model.trace import Site, Trace


@dataclass(frozen=True)
class ChildRequest:
    code: bytes  # marshalled
    seed: int
    imported_modules: list[str]
    start_directory: Path
    paths: PathMap
    run_directory: Path
    temporary_directory: Path
    settings: Settings
    edited_modules: tuple[Script, ...] = ()
    trace_limits: TraceLimits | None = None
    sites: list[Site] = field(default_factory=list)


@dataclass(frozen=True)
class ChildResult:
    error: str = ""
    variables: dict[str, Any] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    notes: tuple[str, ...] = ()
    trace: Trace | None = None
    random_modules: tuple[str, ...] = ()


def run_port(request: ChildRequest, channel: Channel, execute: Callable[[ChildRequest], ChildResult]) -> NoReturn:
    """Save the result of `execute` for `request`, and end the process."""

    def call_host(method: str, argument: str) -> bytes:
        channel.send_message(os.fsencode(f"{method}\0{argument}"))
        return bytes(channel.receive_message())

    def exit_with_result(result: ChildResult) -> NoReturn:
        _finish_output()
        pickle.dump(result, result_file, protocol=5)
        result_file.close()
        os._exit(0)  # threads that the port left running must not keep it alive

    def refuse_input(*_: object) -> NoReturn:
        location = _format_frames(traceback.extract_stack(), request)
        error = f"asks for input. Assign the value instead, or replace that assignment with --set.{location}"
        exit_with_result(ChildResult(error))

    try:
        result_file = (request.run_directory / "result").open("wb")
        _enable_stack_dumps(request)
        os.chdir(request.start_directory)
        os.environ["PWD"] = str(request.start_directory)
        os.environ["TMPDIR"] = str(request.temporary_directory)
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = None  # it has cached the server's
        builtins.input = refuse_input
        atexit._clear()  # those of the server's libraries
        with install_file_hooks(call_host, request.paths), contextlib.ExitStack() as stack:
            call_host("start", "")
            read_figures = install_pyplot_hooks(stack)
            result = execute(request)
            exit_with_result(result if result.error or result.trace else replace(result, figures=read_figures()))
    except PyportError as error:
        exit_with_result(ChildResult(f"failed: {error}"))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def _finish_output() -> None:
    """What the interpreter does at a normal exit: run the port's `atexit` functions, and write out its open files."""
    atexit._run_exitfuncs()
    stream_types = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}
    streams = [item for item in gc.get_objects() if type(item) in stream_types]
    for stream in (*streams, sys.stdout, sys.__stdout__):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # it is None, or closed
            stream.flush()  # type: ignore[union-attr]


def _enable_stack_dumps(request: ChildRequest) -> None:
    """A run that crashes or is stopped leaves its stack in a file."""
    descriptor = os.open(request.run_directory / "stack", os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(descriptor)
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(request.settings.timeout, file=descriptor)
    else:
        faulthandler.register(signal.SIGUSR1, descriptor)


def execute_code(request: ChildRequest) -> ChildResult:
    """The variables that the code of `request` leaves, or its error."""
    code = marshal.loads(request.code)
    STREAM.pin(request.seed)
    np.random.seed()  # a fork would otherwise repeat the server's draws
    module = types.ModuleType("__main__")
    module.__file__ = code.co_filename
    sys.modules["__main__"], sys.argv = module, [code.co_filename]
    sys.path.insert(0, str(request.start_directory))
    sys.dont_write_bytecode = True
    if code.co_filename.endswith(".ipynb"):
        vars(builtins).update({"display": print, DISPLAY_RESULT_NAME: _display_result})
    preloaded_names = set(sys.modules)
    notes = []
    try:
        with watch_random_modules(vars(module), request.settings) as random_modules:
            exec(code, vars(module))
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        location = _format_frames(frames, request)
        if not isinstance(error, SystemExit):
            return ChildResult(f"raised {''.join(traceback.format_exception_only(error)).strip()}{location}")
        if error.code:
            return ChildResult(f"exited with {error.code!r}. Only a port that ends normally can be compared.{location}")
        line = next(frame.lineno for frame in frames if frame.filename == code.co_filename)
        notes.append(f"The port called exit at line {line}; its state at that point was compared.")
    if request.trace_limits:
        return ChildResult()
    variables = _collect_module_globals(sys.modules.keys() - preloaded_names)
    variables |= vars(module) | vars(module).get(MAIN_LOCALS_NAME, {})
    variables = {name: value for name, value in variables.items() if _is_data(name, value)}
    return ChildResult(
        "", convert_workspace(variables), notes=tuple(notes), random_modules=tuple(sorted(random_modules))
    )


def _display_result(value: object) -> None:
    if value is not None and "matplotlib" not in (text := str(value)):  # an artist's text holds no result
        print(text)


def _collect_module_globals(module_names: set[str]) -> dict[str, Any]:
    """What the user's modules declare `global`, which is how a MATLAB global in a function file is ported."""
    variables: dict[str, Any] = {}
    for namespace in (getattr(sys.modules[name], "__dict__", {}) for name in sorted(module_names)):
        if is_user_file(namespace.get("__file__")):
            source = Path(namespace["__file__"]).read_text("utf-8", "replace")
            names = re.findall(r"\w+", " ".join(re.findall(r"^\s+global (.*)", source, re.MULTILINE)))
            variables |= {name: namespace[name] for name in names if name in namespace}
    return variables


def _is_data(name: str, value: object) -> bool:
    return not name.startswith("__") and not isinstance(value, types.ModuleType | type)


def _format_frames(frames: traceback.StackSummary, request: ChildRequest) -> str:
    """The frames that are in the user's files, innermost first."""
    user_frames = [
        frame
        for frame in reversed(frames)
        if is_user_file(frame.filename) or Path(frame.filename).parent == request.start_directory
    ]
    return "".join(
        f"\n  at {_format_frame_path(frame.filename, request)}:{frame.lineno}\n    {(frame.line or '')[:200]}"
        for frame in user_frames[:3]
    )


def _format_frame_path(name: str, request: ChildRequest) -> str:
    path, directory = request.paths.unmap_path(Path(name)), request.paths.unmap_path(request.start_directory)
    return str(path.relative_to(directory, walk_up=True) if path.anchor == directory.anchor else path)
