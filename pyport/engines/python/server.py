"""The Python server: imports the libraries that ports use, and runs one request, or each request in a fork."""

import contextlib
import gc
import importlib
import os
import pickle
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from pyport.engines.messages import READY_MARKER, Channel
from pyport.engines.python.child import ChildRequest, execute_code, run_port
from pyport.engines.python.file_hooks import INTERCEPTED_PACKAGES
from pyport.engines.python.pyplot_hooks import RECORDER_MODULE

_IMPLIED_MODULES = {"matplotlib.pyplot": ("matplotlib.backends.backend_agg", "mpl_toolkits.mplot3d", RECORDER_MODULE)}


def serve_requests(start_method: str, port_directory: str = "", *first_modules: str) -> None:
    """`first_modules` are those that the port in `port_directory` imports, if the first port is known already."""
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    channel = _take_standard_streams()
    _preload_modules(first_modules, Path(port_directory))
    with contextlib.suppress(EOFError):
        while True:
            request: ChildRequest = pickle.loads(channel.receive_message())
            _preload_modules(request.imported_modules, request.paths.unmap_path(request.start_directory))
            execute = execute_code
            if request.trace_limits or request.edited_modules:
                execute = importlib.import_module("pyport.engines.python.reruns").rerun_code
            gc.freeze()
            if start_method == "spawn" or not (process_id := os.fork()):
                run_port(request, channel, execute)
            status = os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1])
            channel.send_message(f"exit\0{status}".encode())


def _take_standard_streams() -> Channel:
    """The channel to pyport. A port then reads nothing, and prints to the log."""
    input_descriptor, output_descriptor = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    os.write(output_descriptor, READY_MARKER)
    return Channel(input_descriptor, output_descriptor)


def _preload_modules(names: Iterable[str], port_directory: Path) -> None:
    for name in names:
        package = name.partition(".")[0]
        is_shadowed = (port_directory / f"{package}.py").exists() or (port_directory / package).is_dir()
        if package in INTERCEPTED_PACKAGES and not is_shadowed and not name.startswith("pyport.ports"):
            with contextlib.suppress(Exception):  # the name may be a function's, and the port reports real errors
                for module_name in (name, *_IMPLIED_MODULES.get(name, ())):
                    importlib.import_module(module_name)
