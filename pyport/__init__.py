"""Prove that a Python port does what its MATLAB original does."""

import importlib

# Not typing.TYPE_CHECKING: importing typing would slow every start of the command line.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pyport.api import Engine, assert_parity, compare, run, start_engine
    from pyport.conversion.arguments import Expression
    from pyport.model.errors import MatlabError, PyportError
    from pyport.model.snapshot import Snapshot
    from pyport.reporting.report import Report

__all__ = [
    "Engine",
    "Expression",
    "MatlabError",
    "PyportError",
    "Report",
    "Snapshot",
    "assert_parity",
    "compare",
    "run",
    "start_engine",
]

# Loaded on first use, so that pyport.matlab and `pyport --help` do not pay for the harness.
_MODULES = {
    "Expression": "conversion.arguments",
    "MatlabError": "model.errors",
    "PyportError": "model.errors",
    "Report": "reporting.report",
    "Snapshot": "model.snapshot",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'pyport' has no attribute {name!r}")
    return getattr(importlib.import_module(f"pyport.{_MODULES.get(name, 'api')}"), name)
