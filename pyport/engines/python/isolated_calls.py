"""Call a port in this process, with a private copy of the working directory as its working directory."""

import atexit
import contextlib
import multiprocessing.spawn
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from pyport.engines.isolation.guard import TEMPORARY_LABEL, FileGuard, repeat_with_complete_copy
from pyport.engines.isolation.listing import TEMPORARY_PREFIX
from pyport.engines.isolation.mirror import Mirror, remove_tree
from pyport.engines.isolation.paths import PathMap
from pyport.engines.python.calls import call_port
from pyport.engines.python.file_hooks import install_file_hooks
from pyport.engines.python.patching import patch_attribute
from pyport.engines.python.pyplot_hooks import install_pyplot_hooks
from pyport.engines.python.user_modules import find_function, is_user_file, redirect_module
from pyport.engines.written_files import read_written_files
from pyport.model.call import Call, Port
from pyport.model.errors import PyportError
from pyport.model.script import Script
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot

type PortRunner = Callable[[Port, Call], Snapshot]

_THREAD_WAIT_SECONDS = 1.0  # for the threads that a port leaves running
_lock = threading.RLock()  # a process has one working directory
_mirrors: dict[int, Mirror] = {}  # by process, since each fork needs its own


def _get_mirror() -> Mirror:
    if os.getpid() not in _mirrors:
        _mirrors[os.getpid()] = Mirror(Path(tempfile.mkdtemp(prefix=TEMPORARY_PREFIX)).resolve() / "root")
    return _mirrors[os.getpid()]


@atexit.register
def remove_mirror() -> None:
    if mirror := _mirrors.pop(os.getpid(), None):
        remove_tree(mirror.paths.root.parent)


def call_isolated_port(port: Port, call: Call, records_figures: bool, run_port: PortRunner = call_port) -> Snapshot:
    """The Snapshot that `run_port` gives, with the files that the port wrote and, on request, its figures."""
    with _lock:
        return repeat_with_complete_copy(partial(_observe_port, port, call, records_figures, run_port))


def _observe_port(port: Port, call: Call, records_figures: bool, run_port: PortRunner) -> Snapshot:
    mirror = _get_mirror()
    project_directory = call.settings.get_protected_directory(call.working_directory)
    request = RunRequest(Script(call.working_directory / port.name, ""), call.settings)
    guard = FileGuard(mirror, request, partial(redirect_module, mirror.paths, project_directory))
    guard.copy_likely_inputs(guard.start_directory, [item for item in call.arguments if isinstance(item, str)])
    refusals: list[PyportError] = []

    def call_guard(method: str, argument: str) -> bytes | bytearray | None:
        try:
            return guard.handlers[method](argument)
        except PyportError as error:
            refusals.append(error)  # the port's own handlers may swallow it
            raise

    with contextlib.ExitStack() as stack:
        stack.enter_context(_enter_directory(guard.start_directory))
        for namespace in _list_namespaces(port, project_directory):
            _redirect_globals(stack, namespace, mirror.paths, project_directory)
        _redirect_workers(stack, mirror.paths, project_directory)
        stack.enter_context(install_file_hooks(call_guard, mirror.paths))
        read_figures = install_pyplot_hooks(stack) if records_figures else list
        with _wait_for_threads():
            snapshot = run_port(port, call)
        figures = read_figures()
    if refusals:
        raise refusals[0]
    guard.finish_run()
    if snapshot.error:
        guard.retry_if_incomplete(PyportError(snapshot.error))
    unmap_text = mirror.paths.unmap_text
    return replace(
        snapshot,
        variables={name: unmap_text(v) if isinstance(v, str) else v for name, v in snapshot.variables.items()},
        figures=figures,
        files=_add_temporary_names(read_written_files(guard, {}, reads_external_files=True)),
        deleted_files=guard.list_deleted_files(),
        is_repeatable=guard.is_repeatable,
    )


def _add_temporary_names(files: dict[str, Any]) -> dict[str, Any]:
    """`files`, with each one in this process's temporary directory also under the name that a reference gives it."""
    directory = Path(tempfile.gettempdir())
    return files | {
        f"{TEMPORARY_LABEL}/{Path(name).relative_to(directory).as_posix()}": content
        for name, content in files.items()
        if Path(name).is_relative_to(directory)
    }


@contextlib.contextmanager
def _enter_directory(directory: Path) -> Iterator[None]:
    """A module that the port imports outlives the copy, so imports still use the original directory."""
    search_path, original = sys.path.copy(), os.getcwd()  # noqa: PTH109
    sys.path[:] = [original if entry == "" else entry for entry in search_path]
    try:
        with contextlib.chdir(directory):
            yield
    finally:
        for index, entry in enumerate(search_path):
            if entry == "" and sys.path[index : index + 1] == [original]:
                sys.path[index] = ""


def _list_namespaces(port: Port, project_directory: Path) -> list[dict[str, Any]]:
    """The globals of the port's function, and of each loaded module of the project."""
    function = find_function(port.function)
    namespaces = _list_project_namespaces(project_directory, len(sys.modules))
    return [function.__globals__, *namespaces] if function else namespaces


@lru_cache(maxsize=1)
def _list_project_namespaces(project_directory: Path, module_count: int) -> list[dict[str, Any]]:
    """`module_count` renews the cached result after an import."""
    namespaces = (vars(module) for module in list(sys.modules.values()) if type(module) is ModuleType)
    user_namespaces = (namespace for namespace in namespaces if is_user_file(namespace.get("__file__")))
    return [item for item in user_namespaces if item["__file__"].startswith(f"{project_directory}{os.sep}")]


def _redirect_globals(
    stack: contextlib.ExitStack, namespace: dict[str, Any], paths: PathMap, project_directory: Path
) -> None:
    """Until `stack` closes, point the paths in `namespace`, such as `__file__` and `HERE`, to their copies."""

    def restore_value(name: str, original: str | Path, copy: str | Path) -> None:
        if namespace.get(name) is copy:
            namespace[name] = original

    prefix = f"{project_directory}{os.sep}"
    for name, value in list(namespace.items()):
        if (type(value) is str or isinstance(value, Path)) and f"{value}{os.sep}".startswith(prefix):
            namespace[name] = _map_value(value, paths)
            stack.callback(restore_value, name, value, namespace[name])


def _redirect_workers(stack: contextlib.ExitStack, paths: PathMap, project_directory: Path) -> None:
    """Until `stack` closes, a spawned `multiprocessing` worker imports the copies of the project's modules."""
    get_data = multiprocessing.spawn.get_preparation_data

    def map_name(name: str) -> str:
        path = Path(name).absolute()
        is_project_code = path.is_relative_to(project_directory) and not path.is_relative_to(sys.prefix)
        return str(paths.map_path(path)) if is_project_code else name

    def get_redirected_data(process_name: str) -> dict[str, Any]:
        sys.audit("os.spawn", 0, "", (), None)  # a running fork server starts workers without any event
        data = get_data(process_name)
        data["sys_path"] = [map_name(name) for name in data["sys_path"]]
        if "init_main_from_path" in data:
            data["init_main_from_path"] = map_name(data["init_main_from_path"])
        return data

    patch_attribute(stack, multiprocessing.spawn, "get_preparation_data", get_redirected_data)


def _map_value(value: str | Path, paths: PathMap) -> str | Path:
    copy = paths.map_path(Path(value))
    if isinstance(value, Path):
        return copy
    return f"{copy}{os.sep}" if value.endswith(os.sep) else str(copy)


@contextlib.contextmanager
def _wait_for_threads() -> Iterator[None]:
    """A thread that outlives the call would write relative to the caller's directory."""
    existing_threads = set(threading.enumerate())
    try:
        yield
    finally:
        deadline = time.monotonic() + _THREAD_WAIT_SECONDS
        for thread in set(threading.enumerate()) - existing_threads:
            with contextlib.suppress(RuntimeError):  # a library's own thread cannot be joined
                thread.join(max(0, deadline - time.monotonic()))
