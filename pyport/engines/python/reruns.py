"""Run a port traced, or with edited modules. Only a diagnosis needs this, so a server loads it on demand."""

import contextlib
from collections.abc import Callable, Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from pyport.engines.isolation.paths import PathMap
from pyport.engines.python.child import ChildRequest, ChildResult, execute_code
from pyport.engines.python.time_limit import TimeLimitExceeded, limit_time
from pyport.engines.python.tracer import Tracer
from pyport.engines.python.user_modules import is_user_file
from pyport.model.script import Script
from pyport.source.reading import read_python


def rerun_code(request: ChildRequest) -> ChildResult:
    """The result of `request` with its edited modules, or only its trace if it has `trace_limits`."""
    if not request.trace_limits:
        _install_module_hook(request.paths, request.edited_modules, None)
        return execute_code(request)
    tracer, is_complete = Tracer(request.sites, request.trace_limits), False
    _install_module_hook(request.paths, request.edited_modules, tracer.compile_module)
    tracer.count_printed_text()
    with contextlib.suppress(TimeLimitExceeded), limit_time(request.trace_limits.seconds):
        is_complete = not execute_code(request).error
    return ChildResult(trace=tracer.get_trace(is_complete))


def _install_module_hook(
    paths: PathMap, edited_scripts: Iterable[Script], compile_module: Callable[[Script, str], CodeType] | None
) -> None:
    """Load the user's modules from `edited_scripts` where it has them, and through `compile_module` if it is given."""
    get_code, edits = SourceFileLoader.get_code, {script.path: script for script in edited_scripts}

    def get_edited_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        path = Path(loader.path)
        original = paths.unmap_path(path)
        if original not in edits and not (compile_module and is_user_file(loader.path)):
            return get_code(loader, name)
        script = edits.get(original) or Script(original, read_python(path).text)
        if compile_module:
            return compile_module(script, loader.path)
        return compile(script.text, loader.path, "exec", dont_inherit=True)

    SourceFileLoader.get_code = get_edited_code  # type: ignore[assignment, method-assign]
