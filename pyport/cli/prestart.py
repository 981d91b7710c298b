"""Start the servers that a command needs before its module loads, so that the start-ups overlap."""

import contextlib
from argparse import Namespace
from pathlib import Path

from pyport.engines.octave.launch import make_octave_spec
from pyport.engines.pool import prestart_server
from pyport.engines.python.launch import make_python_spec
from pyport.model.errors import PyportError
from pyport.source.python.syntax import list_imported_modules
from pyport.source.reading import read_python


def prestart_servers(arguments: Namespace) -> None:
    paths = [Path(name).absolute() for key in ("ref", "port", "source") if (name := getattr(arguments, key, None))]
    ports = [path for path in paths if path.suffix == ".py"]
    runs_matlab_code = (
        arguments.command in ("record", "capture")
        or getattr(arguments, "live", False)
        or any(path.suffix.lower() == ".m" for path in paths)
    )
    # The command itself reports a missing Octave or an unreadable port, after its other checks.
    with contextlib.suppress(PyportError, OSError):
        if ports:
            prestart_server(make_python_spec(), str(ports[0].parent), *list_imported_modules(read_python(ports[0])))
        elif arguments.command in ("check", "handout", "grade"):
            prestart_server(make_python_spec())
        if runs_matlab_code and getattr(arguments, "engine", None) != "matlab":
            prestart_server(make_octave_spec())
