"""`run`, `compare` and `assert_parity` for scripts, and `start_engine` for functions."""

import importlib
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, Unpack

from pyport.config.call_options import CallOptions, CompareOptions, SearchOptions, apply_call_options, make_port
from pyport.config.library import LibraryConfig
from pyport.config.options import Options, PathLike, RunOptions
from pyport.config.project import find_project
from pyport.conversion.arguments import convert_output
from pyport.conversion.object_arguments import attach_history
from pyport.model.call import Call, CallSettings
from pyport.model.errors import MatlabError, PyportError
from pyport.model.snapshot import Snapshot
from pyport.reporting.counterexample import Counterexample
from pyport.reporting.report import Report
from pyport.reporting.text import format_keywords
from pyport.workflows.call_inputs import CallResolver
from pyport.workflows.calls import LiveReferences, ReferenceSource, compare_call
from pyport.workflows.comparing import build_report, compare_sources, run_source
from pyport.workflows.inputs import Source


def run(source: Source, **options: Unpack[RunOptions]) -> Snapshot:
    """Run a .m file, a .py file or the port of a named pair, in a child process. Its files are really written.

    `params` replaces the first top-level assignment of each name; `seed` seeds MATLAB's random stream.
    """
    return run_source(source, options)


def compare(ref: Source, port: Source | None = None, **options: Unpack[Options]) -> Report:
    """Compare a port with its reference. Each is a path, a Snapshot or a dict of values.

    A pair's name alone compares its port with its golden.
    """
    return build_report(compare_sources(ref, port, options))


def assert_parity(ref: Source, port: Source | None = None, **options: Unpack[Options]) -> Report:
    """As `compare`, but raise AssertionError with the report unless it passes."""
    __tracebackhide__ = True  # pytest shows the caller's line, not this one
    report = compare(ref, port, **options)
    if report.needed_options:
        raise AssertionError(f"{report}\n  As keywords: {format_keywords(report.needed_options)}")
    return _require_pass(report)


def _require_pass(report: Report) -> Report:
    __tracebackhide__ = True
    if not report.passed:
        raise AssertionError(str(report))
    return report


class Engine:
    """Calls MATLAB functions, and compares them with their ports. docs/functions.md describes the options."""

    def __init__(self, settings: CallSettings, references: ReferenceSource, config: LibraryConfig) -> None:
        self._resolver, self._references = CallResolver(settings, config), references
        self._is_closed = False

    def call(self, name: str, /, *arguments: Any, **options: Unpack[CallOptions]) -> Any:
        """The function's output, a tuple of several, or None. Its files are really written."""
        call = self._resolve_call(name, arguments, options, CallOptions.__optional_keys__)
        snapshot, _ = self._references.load_reference(call, keeps_files=True)
        if snapshot.output:
            sys.stdout.write(snapshot.output)
        if snapshot.error:
            raise MatlabError(f"{name} raised an error: {snapshot.error}")
        outputs = attach_history(call, [convert_output(snapshot.variables[key]) for key in call.output_names])
        if len(outputs) > 1:
            return outputs
        return outputs[0] if outputs else None

    def compare(
        self, name: str, port: Callable[..., Any], /, *arguments: Any, **options: Unpack[CompareOptions]
    ) -> Report:
        """Call the MATLAB function `name` and the Python function `port` with the same arguments."""
        call = self._resolve_call(name, arguments, options, CompareOptions.__optional_keys__)
        report = compare_call(make_port(port, options), call, self._references)
        self._note_verdict(name, report)
        return report

    def assert_parity(
        self, name: str, port: Callable[..., Any], /, *arguments: Any, **options: Unpack[CompareOptions]
    ) -> Report:
        """As `compare`, but raise AssertionError with the report unless it passes."""
        __tracebackhide__ = True
        return _require_pass(self.compare(name, port, *arguments, **options))

    def find_counterexample(
        self, name: str, port: Callable[..., Any], /, *arguments: Any, **options: Unpack[SearchOptions]
    ) -> Counterexample | None:
        """Vary the example's arguments, and report the smallest on which the two functions differ."""
        call = self._resolve_call(name, arguments, options, SearchOptions.__optional_keys__)
        # Dispatched like a command, since it loads Hypothesis.
        search = importlib.import_module("pyport.workflows.counterexamples").find_counterexample
        outcome: Counterexample | str = search(make_port(port, options), call, self._references, options)
        if isinstance(outcome, str):
            self._note_empty_search(name, outcome)
            return None
        self._note_verdict(name, outcome)
        return outcome

    def _note_empty_search(self, name: str, summary: str) -> None:
        sys.stdout.write(f"{name}: {summary}\n")

    def _note_verdict(self, name: str, report: Report) -> None:
        """For a subclass that counts the functions that were compared."""

    def _resolve_call(
        self, name: str, arguments: tuple[Any, ...], options: Mapping[str, Any], keys: Iterable[str]
    ) -> Call:
        if self._is_closed:
            raise PyportError("the engine is closed. Start another with pyport.start_engine().")
        return self._resolver.resolve_call(name, arguments, options, keys)

    def close(self) -> None:
        self._is_closed = True
        self._references.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def start_engine(
    matlab_path: PathLike | Iterable[PathLike] | None = None,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    encoding: str | None = None,
    engine: str | None = None,
) -> Engine:
    """An Engine that calls Octave, or with `engine` MATLAB. `matlab_path` is added to that of [tool.pyport]."""
    options = {"matlab_path": matlab_path, "seed": seed, "timeout": timeout, "encoding": encoding, "engine": engine}
    project = find_project()
    settings = apply_call_options(CallSettings(**vars(project.settings)), options, options)
    return Engine(settings, LiveReferences(settings), project.library)
