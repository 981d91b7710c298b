"""Compare a port with its reference, and diagnose a failure."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pyport.comparison.acceptance import apply_accepted_items
from pyport.comparison.calls import compare_calls
from pyport.comparison.snapshots import compare_snapshots
from pyport.config.options import apply_options
from pyport.config.project import Project, find_project
from pyport.diagnosis.failures import add_origin, diagnose_comparison
from pyport.diagnosis.sensitivity import has_sigma, may_be_noise
from pyport.diagnosis.suggestions import complete_review
from pyport.model import limits
from pyport.model.call import CallSettings
from pyport.model.comparison import Comparison, Difference, DifferenceKind, Status
from pyport.model.errors import PyportError
from pyport.model.facts import Facts
from pyport.model.golden import Golden
from pyport.model.script import MATLAB_SUFFIXES, PYTHON_SUFFIXES
from pyport.model.settings import RunRequest, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import iterate_arrays
from pyport.reporting.report import Report
from pyport.source.matlab.facts import analyze_matlab
from pyport.source.python.facts import analyze_python
from pyport.workflows.diagnosing import Budget, DiagnosisRunner, has_large_results
from pyport.workflows.inputs import (
    RunInput,
    Source,
    adopt_golden_settings,
    resolve_source,
)
from pyport.workflows.reruns import Reruns, ScriptReruns
from pyport.workflows.running import load_snapshot, load_snapshots, make_rerun_settings, run_script
from pyport.workflows.sensitivity import PerturbedRun, make_script_rerun, measure_sensitivity
from pyport.workflows.shared_draws import retry_with_shared_draws

# When σ cannot change the verdict, it is measured only if that is cheap: it shows a result that is unstable.
_OPTIONAL_RUN_SECONDS = 0.5
_OPTIONAL_WORKSPACE_BYTES = 10**6


def run_source(source: Source, options: Mapping[str, Any]) -> Snapshot:
    project = find_project()
    run_input, pair = resolve_source(source, project, is_reference=False)
    settings = apply_options(pair.settings if pair else project.settings, options)
    _require_script([run_input], options)
    return load_snapshot(run_input, settings, keeps_files=True)


def compare_sources(reference: Source, port: Source | None, options: Mapping[str, Any]) -> Comparison:
    reference_input, port_input, settings = resolve_comparison(reference, port, options, find_project())
    snapshots = load_snapshots([reference_input, port_input], settings)
    return decide_status(snapshots[0], snapshots[1], settings)


def resolve_comparison(
    reference: Source, port: Source | None, options: Mapping[str, Any], project: Project
) -> tuple[RunInput, RunInput, Settings]:
    reference_input, pair = resolve_source(reference, project, is_reference=True)
    if port is None:
        if pair is None or reference_input == pair.port:
            raise PyportError("give the port too, or the name of a pair.")
        port = pair.require_file(pair.port)
    port_input, _ = resolve_source(port, project, is_reference=False)
    suffixes = [item.suffix.lower() if isinstance(item, Path) else "" for item in (reference_input, port_input)]
    if suffixes[0] in PYTHON_SUFFIXES and suffixes[1] in (*MATLAB_SUFFIXES, ".mat"):
        raise PyportError("the reference comes first and the port second. Swap the two files.")
    settings = apply_options(pair.settings if pair else project.settings, options)
    if isinstance(reference_input, Golden):
        settings = adopt_golden_settings(reference_input, settings)
    _require_script([reference_input, port_input], options)
    return reference_input, port_input, settings


def _require_script(run_inputs: list[RunInput], options: Mapping[str, Any]) -> None:
    has_script = any(isinstance(item, Path) and item.suffix.lower() != ".mat" for item in run_inputs)
    if not has_script and (options.get("params") or options.get("seed")):
        raise PyportError("--set and --seed apply to scripts, and here there are only saved values.")


def analyze_script(snapshot: Snapshot) -> Facts:
    """The facts of the script of `snapshot`, which are empty for saved values."""
    if not (script := snapshot.script):
        return Facts()
    return analyze_matlab(script.text) if script.is_matlab else analyze_python(script)


def compare_once(reference: Snapshot, port: Snapshot, settings: Settings) -> Comparison:
    if isinstance(settings, CallSettings):
        comparison = compare_calls(reference, port, settings, analyze_script(reference))
    else:
        comparison = compare_snapshots(reference, port, settings, analyze_script(reference), analyze_script(port))
    return apply_accepted_items(comparison)


def decide_status(
    reference: Snapshot,
    port: Snapshot,
    settings: Settings,
    run_perturbed: PerturbedRun | None = None,
    rerun_port: Callable[[Settings], Snapshot] | None = None,
) -> Comparison:
    """The final comparison, after whichever of σ, shared draws and suggested options the port needs."""

    def compare_with_review(port: Snapshot, settings: Settings) -> Comparison:
        nonlocal reference
        comparison = compare_measuring_noise(reference, port, settings, run_perturbed)
        reference = comparison.ref  # with its σ, once that is measured
        return complete_review(comparison, analyze_script(reference), partial(compare_once, reference, port))

    def compare_rerun(settings: Settings) -> Comparison:
        if rerun_port:
            return compare_with_review(rerun_port(settings), settings)
        if not port.script:
            raise PyportError("saved values cannot be run again.")
        request = RunRequest(port.script, make_rerun_settings(settings, port, settings.timeout))
        return compare_with_review(run_script(request), settings)

    return retry_with_shared_draws(compare_with_review(port, settings), compare_rerun)


def compare_measuring_noise(
    reference: Snapshot, port: Snapshot, settings: Settings, run_perturbed: PerturbedRun | None = None
) -> Comparison:
    """A live reference is rerun for its σ only if the port does not pass without it."""
    comparison = compare_once(reference, port, settings)
    if run_perturbed is None and reference.is_live:
        run_perturbed = make_script_rerun(reference, settings)
    if (
        run_perturbed is None
        or reference.sensitivity
        or not any(finding.differences for finding in comparison.findings)
    ):
        return comparison
    if may_be_noise(comparison):
        measured = measure_sensitivity(reference, run_perturbed, limits.PERTURBED_RUN_SECONDS)
        return compare_once(measured, port, settings) if has_sigma(measured) else replace(comparison, ref=measured)
    if comparison.status != Status.FAIL or has_large_results(reference):
        return comparison
    if sum(array.nbytes for array in iterate_arrays(reference.variables)) > _OPTIONAL_WORKSPACE_BYTES:
        return comparison
    measured = measure_sensitivity(reference, run_perturbed, _OPTIONAL_RUN_SECONDS)
    assert measured.sensitivity
    return comparison if measured.sensitivity.failure_reason else replace(comparison, ref=measured)


def _may_have_fix(item: Difference) -> bool:
    """False for a label or an omission, where a search for a correction would only cost time."""
    return item.expected is not None or item.kind in (DifferenceKind.ROUNDING, DifferenceKind.SCALE)


def build_report(
    comparison: Comparison,
    budget: Budget | None = None,
    reruns: Reruns | None = None,
    run_perturbed: PerturbedRun | None = None,
) -> Report:
    """Only a failure costs reruns. A function check gives its own `reruns` and `run_perturbed`."""
    reference, port, settings = comparison.ref, comparison.port, comparison.settings
    diagnosis = diagnose_comparison(comparison, analyze_script(reference))
    if not diagnosis.failures:
        return Report(comparison, diagnosis)
    budget = budget or Budget()
    if comparison.status == Status.REVIEW and not any(map(_may_have_fix, comparison.review_items)):
        budget = replace(budget, searches_fix=False)
    if reruns is None and port.script and not port.script.is_matlab:
        reruns = ScriptReruns(comparison)
    if reruns is None:
        return Report(comparison, add_origin(diagnosis, comparison))

    def compare_port(edited_port: Snapshot, names: tuple[str, ...]) -> Comparison:
        nonlocal reference
        selection = replace(settings, only=names or settings.only)
        result = compare_once(reference, edited_port, selection)
        if not result.passed and not reference.sensitivity and may_be_noise(result):
            result = compare_measuring_noise(reference, edited_port, selection, run_perturbed)
            reference = result.ref
        return result

    return Report(comparison, DiagnosisRunner(comparison, reruns, compare_port, budget).extend_diagnosis(diagnosis))
