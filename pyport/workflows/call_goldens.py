"""Record the results of function calls as goldens, and replay them without Octave."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pyport.conversion.argument_numbers import list_numbers, replace_numbers
from pyport.engines.reference import FunctionCaller
from pyport.model.call import Call
from pyport.model.errors import PyportError, suggest_name
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array
from pyport.source.matlab.functions import list_function_names
from pyport.storage.call_keys import differ_by_rounding, make_call_key
from pyport.storage.golden import read_golden, write_golden
from pyport.storage.manifest import MANIFEST_NAME, GoldenError
from pyport.storage.staleness import open_golden
from pyport.workflows.calls import LiveReferences, make_call_rerun
from pyport.workflows.recording import read_previous_golden
from pyport.workflows.sensitivity import measure_sensitivity

_SEARCH_KIND = "search-"
_ROUNDING_NOTE = "The arguments differ from the golden's in their last bits, so the port got the golden's."


@dataclass(frozen=True)
class GoldenScope:
    """Where the goldens of one test are. The fixture reads what happened to them."""

    directory: Path
    record_command: str
    used_directories: set[Path] = field(default_factory=set)
    errors: list[PyportError] = field(default_factory=list)


class GoldenReferences:
    """Replays goldens, after recording them from `live` if that is given."""

    caller = None  # a golden holds its σ

    def __init__(self, scope: GoldenScope, live: LiveReferences | None) -> None:
        self.scope = scope
        self._live = live
        self._recorded_numbers: dict[Path, tuple[Array, ...]] = {}

    @property
    def search_caller(self) -> FunctionCaller | None:
        return self._live.caller if self._live else None

    def load_reference(self, call: Call, keeps_files: bool = False) -> tuple[Snapshot, Call]:
        if self._live:
            self._write_golden(call, self._run_reference(self._live.caller, call))
        snapshot, is_exact = self._read_golden(call)
        if keeps_files and snapshot.files:
            raise PyportError(
                f"{call.function.name} writes {', '.join(snapshot.files)}, and `call` cannot replay that from a "
                "golden. Compare the files with `assert_parity`, or run with --pyport-live."
            )
        if is_exact:
            return snapshot, call
        recorded_call = replace(call, arguments=replace_numbers(call.arguments, snapshot.argument_numbers))
        return replace(snapshot, notes=(*snapshot.notes, _ROUNDING_NOTE)), recorded_call

    def store_search(self, call: Call, examples: Sequence[Sequence[Array]]) -> list[Sequence[Array]]:
        if self._live:
            snapshot = self._run_reference(self._live.caller, call)
            self._write_golden(call, snapshot, _SEARCH_KIND, [array for example in examples for array in example])
        numbers, count = self._read_golden(call, _SEARCH_KIND)[0].argument_numbers, len(list_numbers(call.arguments))
        return [numbers[start : start + count] for start in range(count, len(numbers), count)]

    def _run_reference(self, caller: FunctionCaller, call: Call) -> Snapshot:
        _require_function_file(call)
        _refuse_temporary_path(call)
        snapshot = caller.run_call(call, is_first=True)
        return snapshot if snapshot.error else measure_sensitivity(snapshot, make_call_rerun(caller, call))

    def _write_golden(self, call: Call, snapshot: Snapshot, kind: str = "", examples: Sequence[Array] = ()) -> None:
        directory = self.scope.directory / make_call_key(call, kind)[1]
        read_previous_golden(directory)
        numbers = (*(array for _, array in list_numbers(call.arguments)), *examples)
        # A test's temporary working directory is no part of the project.
        project_directory = call.settings.project_directory or call.working_directory
        search_directories = tuple(
            path
            for path in snapshot.dependencies.search_directories
            if path != call.working_directory or path.is_relative_to(project_directory) or any(path.glob("*.m"))
        )
        dependencies = replace(snapshot.dependencies, search_directories=search_directories)
        write_golden(directory, replace(snapshot, argument_numbers=numbers, dependencies=dependencies), call.settings)

    def _read_golden(self, call: Call, kind: str = "") -> tuple[Snapshot, bool]:
        """The call's golden, and whether its arguments have exactly the same bits."""
        try:
            script_path = _require_function_file(call)
            prefix, name = make_call_key(call, kind)
            directory = self._find_golden(call, prefix, name)
            self.scope.used_directories.add(directory)
            snapshot = read_golden(open_golden(directory, script_path, call.settings))
        except GoldenError as error:
            self.scope.errors.append(GoldenError(error.directory, error.state, error.cause, self.scope.record_command))
            raise self.scope.errors[-1] from None
        except PyportError as error:
            self.scope.errors.append(error)
            raise
        return replace(snapshot, label=call.function.name, script=call.function.script), directory.name == name

    def _find_golden(self, call: Call, prefix: str, name: str) -> Path:
        if (directory := self.scope.directory / name).is_dir():
            return directory
        numbers = [array for _, array in list_numbers(call.arguments)]
        for candidate in sorted(path.parent for path in self.scope.directory.glob(f"{prefix}*/{MANIFEST_NAME}")):
            if candidate not in self._recorded_numbers:
                self._recorded_numbers[candidate] = read_golden(open_golden(candidate)).argument_numbers
            if differ_by_rounding(self._recorded_numbers[candidate][: len(numbers)], numbers):
                return candidate
        raise GoldenError(
            directory, "not recorded", f"this test has no call of {call.function.name} with these arguments"
        )

    def close(self) -> None:
        if self._live:
            self._live.close()


def _refuse_temporary_path(call: Call) -> None:
    for argument in call.arguments:
        path = Path(argument if isinstance(argument, str | os.PathLike) else "")
        if path.is_absolute() and any(part.startswith("pytest-of-") for part in path.parts):
            raise PyportError(
                f"{path} changes with each test run, so no golden could match it. Pass a relative path: each function "
                "reads the project's file, and writes to a private copy. Or run the test with --pyport-live."
            )


def _require_function_file(call: Call) -> Path:
    if call.function.script:
        return call.function.script.path
    names = [name for directory in call.settings.matlab_path for name in list_function_names(directory)]
    advice = suggest_name(call.function.name, names) if names else "Set matlab_path in [tool.pyport] of pyproject.toml."
    raise PyportError(f"there is no function {call.function.name} on matlab_path. {advice}")
