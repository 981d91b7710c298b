"""Run a library's demos, and record goldens of the calls that they make."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pyport.config.project import Project
from pyport.diagnosis.call_selection import order_by_variety
from pyport.engines.reference import FunctionCaller
from pyport.engines.selection import select_engine
from pyport.model.call import Call, CallSettings, Function
from pyport.model.errors import PyportError
from pyport.model.library import Library
from pyport.model.script import Script, is_function_code
from pyport.model.settings import RunRequest, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Instance, Opaque, Table, map_items
from pyport.source.call_graph import read_library
from pyport.source.reading import read_matlab
from pyport.storage.call_keys import make_call_key
from pyport.storage.captured import CaptureStore
from pyport.storage.golden import write_golden
from pyport.storage.manifest import GoldenError
from pyport.storage.matfile import read_mat
from pyport.storage.staleness import open_golden
from pyport.workflows.calls import make_call_rerun
from pyport.workflows.recording import read_previous_golden
from pyport.workflows.sensitivity import measure_sensitivity

MAX_CALL_COUNT = 5  # of one function
_MAX_FAILURE_COUNT = 3


@dataclass(frozen=True)
class ObservedCall:
    arguments: tuple[Any, ...]
    nargout: int
    problem: str = ""  # why it cannot be repeated


def read_project_library(project: Project) -> Library:
    """The functions in the project's own directory and on its `matlab_path`."""
    settings = project.settings
    if project.is_bundled or not settings.project_directory:
        raise PyportError(
            "there is no [tool.pyport] table here or above. `pyport scan DIR` prints one for your pyproject.toml."
        )
    return read_library([settings.project_directory, *settings.matlab_path], settings.encoding)


def run_demo(path: Path, settings: Settings, output_directory: Path) -> Snapshot:
    """Run the script or the function at `path`. It saves the calls that it makes in `output_directory`."""
    script = read_matlab(path, settings.encoding)
    if is_function_code(script.text):
        script = Script(path.with_name(f"{path.stem}_caller.m"), f"{path.stem}();")
    output_directory.mkdir()
    return select_engine(settings).run_script(RunRequest(script, settings, capture_directory=output_directory))


def list_saved_calls(directory: Path) -> dict[str, list[Path]]:
    """By site, the files that the demos left in the subdirectories of `directory`."""
    paths = defaultdict(list)
    for path in sorted(directory.glob("*/*.mat")):
        paths[path.name.partition("-")[0]].append(path)
    return paths


def _read_call(path: Path, function: Function) -> ObservedCall:
    saved = read_mat(path, extra_nesting=1)
    arguments = list(saved["inputs"].flat)
    problem = saved["problem"] or _describe_unsupported_value(saved["inputs"])
    if function.has_options and not problem:
        options = arguments.pop()
        arguments += [item for pair in options.items() for item in pair]
    return ObservedCall(tuple(arguments), int(saved["output_count"].item()), problem)


def _describe_unsupported_value(value: Any) -> str:
    descriptions = []

    def inspect_item(item: Any, _: str = "") -> None:
        if isinstance(item, Opaque):
            descriptions.append(item.description)
        elif isinstance(item, Instance | Table):
            descriptions.append("an object")
        elif getattr(getattr(item, "dtype", None), "kind", "") == "U":
            descriptions.append("a char matrix")
        else:
            map_items(item, inspect_item)

    inspect_item(value)
    return f"it takes {descriptions[0]}" if descriptions else ""


@dataclass(frozen=True)
class CallRecorder:
    library: Library
    settings: CallSettings
    store: CaptureStore
    saved_paths: dict[str, list[Path]]
    demo_paths: list[Path]

    def record_function(self, name: str) -> str:
        """Update the goldens of `name` from its saved calls and earlier goldens. Returns why a call has none, or ''."""
        item = self.library[name]
        if item.function.script and item.function.script.path in self.demo_paths and not item.function.local_name:
            self.store.write_reason(name, "it is a demo")
            return "it is a demo"
        old_directories = self.store.list_goldens(name)
        snapshots = [snapshot for path in old_directories if (snapshot := read_previous_golden(path)) is not None]
        observed = [ObservedCall(snapshot.arguments, len(snapshot)) for snapshot in snapshots]
        observed += [_read_call(path, item.function) for path in self.saved_paths.get(item.site, ())]
        if not observed and old_directories:
            return "its goldens are damaged, and no demo calls it"
        if not observed:
            return self.store.read_reason(name) or ("no demo calls it" if item.site else "its file does not parse")
        reason = self._find_shared_state(name)
        if not reason:
            with closing(select_engine(self.settings).open_caller()) as caller:
                directories, reason = self._record_calls(name, observed, caller)
            # Without a replacement an old golden stays, and so a check reports it as stale.
            if directories:
                for directory in set(old_directories) - directories:
                    shutil.rmtree(directory)
            if directories and item.site not in self.saved_paths:
                reason = reason or self.store.read_reason(name)
        self.store.write_reason(name, reason)
        return reason

    def _find_shared_state(self, name: str) -> str:
        if self.library[name].function.local_name and self.library[name].function.class_name:
            return "it is private to a class"
        for callee in (name, *sorted(self.library.find_reachable(name))):
            state = self.library[callee].state
            if state and (callee == name or not self.library[callee].is_nested):
                return f"it depends on {state}" + ("" if callee == name else f" of {callee}")
        return ""

    def _record_calls(
        self, name: str, observed: Sequence[ObservedCall], caller: FunctionCaller
    ) -> tuple[set[Path], str]:
        """The directories of the selected calls, and the first reason that a call could not be recorded."""
        function, root = self.library[name].function, self.settings.project_directory
        assert root
        calls: dict[str, tuple[Call, int]] = {}
        for item in observed:
            if item.problem:
                continue
            # Every declared output is compared, even if the demo ignores some.
            call = Call(function, item.arguments, max(function.default_nargout, item.nargout), self.settings, root)
            calls.setdefault(make_call_key(call)[1], (call, item.nargout))
        keys, directories, errors = list(calls), set[Path](), []
        for index in order_by_variety([call.arguments for call, _ in calls.values()]):
            directory = self.store.get_directory(name) / keys[index]
            try:
                if not self._is_current(directory, function):
                    write_golden(directory, self._run_call(*calls[keys[index]], caller), self.settings)
                directories.add(directory)
            except PyportError as error:
                errors.append(f"it fails on its own: {str(error).splitlines()[0]}")
            if len(directories) == MAX_CALL_COUNT or len(errors) == _MAX_FAILURE_COUNT:
                break
        return directories, next(filter(None, [*errors, *(item.problem for item in observed)]), "")

    def _is_current(self, directory: Path, function: Function) -> bool:
        assert function.script
        try:
            golden = open_golden(directory, function.script.path, self.settings)
        except GoldenError:
            return False
        return golden.manifest.engine.lower().startswith(self.settings.engine)

    def _run_call(self, call: Call, observed_nargout: int, caller: FunctionCaller) -> Snapshot:
        snapshot = caller.run_call(call)
        if snapshot.error and observed_nargout < call.nargout:  # some outputs are not always assigned
            call = replace(call, nargout=observed_nargout)
            snapshot = caller.run_call(call)
        if snapshot.error:
            raise PyportError(snapshot.error)
        return replace(measure_sensitivity(snapshot, make_call_rerun(caller, call)), arguments=call.arguments)
