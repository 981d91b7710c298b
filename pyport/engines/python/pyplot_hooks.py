"""Install the figure recorder when a port uses pyplot, without importing matplotlib otherwise."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib.machinery import ModuleSpec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyport.model.figure import Figure

RECORDER_MODULE = "pyport.engines.python.pyplot_recorder"
_PYPLOT_MODULE = "matplotlib.pyplot"


def install_pyplot_hooks(stack: ExitStack) -> Callable[[], list[Figure]]:
    """Record figures until `stack` closes. The returned function reads every figure that has been created so far."""
    recorders: list[Any] = []

    def install_recorder(pyplot: Any) -> None:
        recorders.append(importlib.import_module(RECORDER_MODULE).install_recorder(stack, pyplot))

    if _PYPLOT_MODULE in sys.modules:
        install_recorder(sys.modules[_PYPLOT_MODULE])
    else:
        hook = _PyplotImportHook(install_recorder)
        sys.meta_path.insert(0, hook)
        stack.callback(hook.uninstall)
    return lambda: [figure for recorder in recorders for figure in recorder.read_figures()]


class _PyplotImportHook:
    """Importing pyplot takes longer than most ports run, so only a port that plots triggers it."""

    def __init__(self, callback: Callable[[Any], None]) -> None:
        self.callback = callback

    def uninstall(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != _PYPLOT_MODULE:
            return None
        self.uninstall()
        spec: Any = importlib.util.find_spec(name)
        execute_module = spec.loader.exec_module

        def execute_and_call_back(module: Any) -> None:
            execute_module(module)
            self.callback(module)

        spec.loader.exec_module = execute_and_call_back
        return spec  # type: ignore[no-any-return]
