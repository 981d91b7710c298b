"""Describe how the Python server starts."""

import os
import sys
from pathlib import Path

from pyport.engines.pool import freeze_environment
from pyport.engines.processes import can_fork
from pyport.engines.server import ServerSpec
from pyport.model.script import PACKAGE_DIRECTORY

# Imports create many objects and little garbage. The appended path finds this pyport even if it is not installed.
_BOOTSTRAP = (
    "import gc, sys; gc.set_threshold(100_000); sys.path.append(sys.argv[1]); "
    "from pyport.engines.python.server import serve_requests; serve_requests(*sys.argv[2:])"
)
_ENVIRONMENT = {"MPLBACKEND": "agg", "PYTHONIOENCODING": "utf-8:replace", "PYTHONUTF8": "1", "PYTHONBREAKPOINT": "0"}


def make_python_spec() -> ServerSpec:
    directories = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return ServerSpec(
        (sys.executable, "-P", "-c", _BOOTSTRAP, str(PACKAGE_DIRECTORY.parent), "fork" if can_fork() else "spawn"),
        Path(PACKAGE_DIRECTORY.anchor),
        freeze_environment(_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, directories))}),
        is_single_use=not can_fork(),
    )
