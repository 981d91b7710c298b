"""Replay the captured calls of a library against its ports."""

import operator
import warnings
from dataclasses import replace
from pathlib import Path

from pyport.config.project import Project
from pyport.model.call import Call, CallSettings, Port
from pyport.model.comparison import Comparison, Status
from pyport.model.errors import PyportError, RunTimeoutError, suggest_name
from pyport.model.library import FunctionResult, FunctionStatus
from pyport.model.report import ReportData
from pyport.model.script import format_path
from pyport.model.snapshot import Snapshot
from pyport.model.values import is_numeric
from pyport.storage.captured import CaptureStore
from pyport.storage.golden import read_golden
from pyport.storage.manifest import GoldenError
from pyport.storage.staleness import open_golden
from pyport.workflows.call_inputs import separate_input_conventions
from pyport.workflows.calls import build_call_report, compare_port, run_port
from pyport.workflows.capturing import read_project_library
from pyport.workflows.comparing import build_report
from pyport.workflows.finding_ports import PortFinder
from pyport.workflows.port_arguments import convert_captured_value, convert_whole_numbers


class LibraryChecker:
    def __init__(self, project: Project, settings: CallSettings) -> None:
        self.library, self._config, self._settings = read_project_library(project), project.library, settings
        self.store = CaptureStore(project.fixtures_directory)
        assert settings.project_directory
        self._directory = settings.project_directory
        if not self._config.python_modules:
            raise PyportError('name the modules that hold the ports in [tool.pyport], as python_modules = ["NAME"].')
        self.require_names(list(self._config.function_tables))
        self._finder = PortFinder(self._config, self._directory)

    def require_names(self, names: list[str]) -> None:
        for name in names:
            if name not in self.library:
                raise PyportError(f"there is no function {name} on matlab_path. {suggest_name(name, self.library)}")

    def check_function(self, name: str, is_named: bool = False) -> FunctionResult:
        """The result of all captured calls of `name`. With `is_named` it is required, whatever the settings."""
        is_required = is_named or self._config.get_table(name).get("required", self._config.is_required)
        if not (directories := self.store.list_goldens(name)):
            reason = self.store.read_reason(name) or "no demo calls it"
            return FunctionResult(FunctionStatus.NOT_CAPTURED, reason, is_required=is_required)
        try:
            references = [self._read_reference(name, directory) for directory in directories]
        except PyportError as error:
            return FunctionResult(FunctionStatus.NOT_CAPTURED, str(error), has_error=True)
        try:
            if not (function := self._finder.find_port(name)):
                return FunctionResult(FunctionStatus.NOT_PORTED, call_count=len(references), is_required=is_required)
            port = Port(function, keywords=self._config.get_table(name).get("port_keywords", {}))
            with warnings.catch_warnings(action="ignore"):
                return replace(self._replay_calls(name, port, references), call_count=len(references))
        except PyportError as error:
            has_error = not isinstance(error, RunTimeoutError)
            return FunctionResult(FunctionStatus.FAIL, str(error), len(references), has_error=has_error)

    def _read_reference(self, name: str, directory: Path) -> Snapshot:
        script = self.library[name].function.script
        assert script
        try:
            return replace(read_golden(open_golden(directory, script.path, self._settings)), label=name, script=script)
        except GoldenError as error:
            command = "pyport capture" if error.state == "stale" else "pyport capture DEMO.m"
            raise GoldenError(directory, error.state, error.cause, command) from None

    def _replay_calls(self, name: str, port: Port, references: list[Snapshot]) -> FunctionResult:
        reviews: list[ReportData] = []
        not_compared: dict[str, None] = {}
        if reason := self.store.read_reason(name):
            not_compared[f"other calls ({reason})"] = None
        matrix_indices = {
            index for item in references for index, value in enumerate(item.arguments) if _is_matrix(value)
        }
        for golden in references:
            call, reference = self._make_call(name, golden)
            # An argument that is a matrix in one call may have a single row or column in another.
            matrices = {index: value for index, value in enumerate(golden.arguments) if index in matrix_indices}
            call, comparison = _compare_in_accepted_form(port, call, reference, matrices)
            if comparison.status == Status.FAIL:
                report = build_call_report(comparison, port, call, None)
                return FunctionResult(FunctionStatus.FAIL, reports=[report], arguments=call.arguments)
            if comparison.status == Status.REVIEW:
                reviews.append(build_report(comparison))
            not_compared |= dict.fromkeys(comparison.not_compared)
        status = FunctionStatus.REVIEW if reviews else FunctionStatus.PASS
        return FunctionResult(status, reports=reviews, not_compared=tuple(not_compared))

    def _make_call(self, name: str, reference: Snapshot) -> tuple[Call, Snapshot]:
        """The call as the port gets it, and `reference` with no more outputs than the function's `nargout`."""
        function = self.library[name].function
        settings = separate_input_conventions(self._config.apply_conventions(self._settings, name, function), function)
        nargout = min(len(reference), self._config.get_table(name).get("nargout", len(reference)))
        arguments = tuple(convert_captured_value(item, settings.vectors == "matrix") for item in reference.arguments)
        call = Call(function, arguments, nargout, settings, self._directory)
        return call, replace(reference, variables={key: reference.variables[key] for key in call.output_names})

    def describe_unknown_goldens(self) -> list[str]:
        directories = self.store.list_unknown_directories(list(self.library))
        return [
            f"{format_path(path)} belongs to no function on matlab_path, and was not checked." for path in directories
        ]

    def mark_next_steps(self, results: dict[str, FunctionResult]) -> dict[str, FunctionResult]:
        """`results` with the failures to look at first, and the functions to port next."""
        reachable = {name: self.library.find_reachable(name) for name in self.library}

        def is_deepest(name: str, status: FunctionStatus) -> bool:
            callees = (callee for callee in reachable[name] if name not in reachable[callee] and callee in results)
            return results[name].status == status and all(results[callee].status != status for callee in callees)

        return {
            name: replace(
                result,
                is_origin=is_deepest(name, FunctionStatus.FAIL),
                is_next=is_deepest(name, FunctionStatus.NOT_PORTED),
            )
            for name, result in results.items()
        }


def _is_matrix(value: object) -> bool:
    return is_numeric(value) and min(value.shape) > 1


def _compare_in_accepted_form(
    port: Port, call: Call, reference: Snapshot, matrices: dict[int, object]
) -> tuple[Call, Comparison]:
    """The comparison for `call`, unless it fails and the same values pass as ints, or with `matrices` left 2-D."""
    call, comparison = _compare_with_needed_ints(port, call, reference)
    forms = (
        [convert_whole_numbers(value) if isinstance(value, float) else value for value in call.arguments],
        [matrices.get(index, value) if not _is_matrix(value) else value for index, value in enumerate(call.arguments)],
    )
    for arguments in forms:
        if comparison.status == Status.FAIL and not all(map(operator.is_, arguments, call.arguments, strict=True)):
            outcome = _compare_with_needed_ints(port, replace(call, arguments=tuple(arguments)), reference)
            if outcome[1].status != Status.FAIL:
                return outcome
    return call, comparison


def _compare_with_needed_ints(port: Port, call: Call, reference: Snapshot) -> tuple[Call, Comparison]:
    """Whole numbers stay floats, as in MATLAB, except in the arguments where the port raises an error without ints."""
    comparison = compare_port(port, call, reference, None)
    if not comparison.port.error:
        return call, comparison
    arguments = [convert_whole_numbers(argument) for argument in call.arguments]

    def run_with(values: list[object]) -> str:
        return run_port(port, replace(call, arguments=tuple(values)), reference).error

    remaining_error = run_with(arguments)  # a fault of the port's own, which a TypeError must not hide
    for index, original in enumerate(call.arguments):
        candidate = [*arguments[:index], original, *arguments[index + 1 :]]
        if arguments[index] is not original and run_with(candidate) in ("", remaining_error):
            arguments = candidate
    call = replace(call, arguments=tuple(arguments))
    return call, compare_port(port, call, reference, None)
