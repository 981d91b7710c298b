"""Find MATLAB, and start its one server."""

import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pyport.engines.messages import FileChannel
from pyport.engines.octave.launch import RUNTIME_DIRECTORY as OCTAVE_RUNTIME_DIRECTORY
from pyport.engines.pool import acquire_server, freeze_environment
from pyport.engines.processes import find_program
from pyport.engines.server import Server, ServerSpec
from pyport.model.errors import PyportError

RUNTIME_DIRECTORIES = (
    Path(__file__).parent / "runtime",
    OCTAVE_RUNTIME_DIRECTORY / "shared",
    OCTAVE_RUNTIME_DIRECTORY / "perturbation",
)
# Paths go through the environment, since the argument of -batch is code.
_STATEMENT = "addpath(getenv('PYPORT_RUNTIME_PATH')); pyport_serve_matlab"
_LICENCE_ERROR = re.compile(r"licen[sc](e|ing)", re.IGNORECASE)
_lock = threading.Lock()  # a start takes seconds, and may take a licence


def find_matlab() -> str:
    name = os.environ.get("PYPORT_MATLAB") or "matlab"
    return find_program(
        name,
        f"the engine is matlab, and the program {name} was not found. Put MATLAB's bin directory on PATH, or set "
        "PYPORT_MATLAB to the path of `matlab`. A golden can be checked without it.",
    )


@contextmanager
def acquire_matlab() -> Iterator[Server]:
    """The server, once MATLAB has started. Runs take turns."""
    options = ("-wait",) if sys.platform == "win32" else ()
    spec = ServerSpec(
        (find_matlab(), *options, "-batch", _STATEMENT),
        RUNTIME_DIRECTORIES[0],
        freeze_environment({"PYPORT_RUNTIME_PATH": os.pathsep.join(map(str, RUNTIME_DIRECTORIES))}),
        is_single_use=False,
        channel_type=FileChannel,
    )
    with _lock, acquire_server(spec) as server:
        if not server.wait_until_started():
            raise _describe_start_failure(spec.command[0], server.read_output())
        yield server


def _describe_start_failure(program: str, output: str) -> PyportError:
    quoted_lines = "".join(f"\n  | {line[:200]}" for line in list(filter(str.strip, output.splitlines()))[:12])
    if _LICENCE_ERROR.search(output):
        advice = "could not get a licence. Start it by hand to sign in or to reach the licence server"
    else:
        advice = "did not start. pyport needs R2020a or later; check that `matlab -batch ver` works"
    return PyportError(f"MATLAB ({program}) {advice}.{quoted_lines}")
