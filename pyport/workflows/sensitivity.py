"""Measure the rounding sensitivity of a reference, by rerunning it with perturbed operands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event

from pyport.diagnosis.sensitivity import LARGE_ULP_COUNT, SAMPLE_COUNT, SMALL_ULP_COUNT, SensitivityEstimator, has_sigma
from pyport.model import limits
from pyport.model.errors import PyportError, RunTimeoutError
from pyport.model.settings import Perturbation, RunRequest, Settings
from pyport.model.snapshot import Sensitivity, Snapshot
from pyport.workflows.running import make_rerun_settings, run_concurrently, run_script

type PerturbedRun = Callable[[Perturbation, float, Event], Snapshot]  # with a timeout and a cancellation


def make_script_rerun(reference: Snapshot, settings: Settings) -> PerturbedRun:
    def run_perturbed(perturbation: Perturbation, timeout: float, cancellation: Event) -> Snapshot:
        assert reference.script
        run_settings = make_rerun_settings(settings, reference, timeout)
        return run_script(RunRequest(reference.script, run_settings, perturbation=perturbation), cancellation)

    return run_perturbed


def measure_sensitivity(
    reference: Snapshot, run_perturbed: PerturbedRun, timeout: float = limits.PERTURBED_RUN_SECONDS
) -> Snapshot:
    """The reference with its σ, or with the reason that it has none."""
    if not reference.is_repeatable:
        return _mark_unmeasured(
            reference, "the run started a process or wrote outside its directory, so it is not repeated"
        )
    try:
        small_runs = _run_samples(run_perturbed, range(1, SAMPLE_COUNT + 1), SMALL_ULP_COUNT, timeout)
        # The large perturbation only tests whether a response grows, so a sample without one does not need it.
        responding = [sample for sample, small in small_runs.items() if _has_response(reference, small)]
        large_runs = _run_samples(run_perturbed, responding, LARGE_ULP_COUNT, timeout)
    except RunTimeoutError:
        return _mark_unmeasured(reference, f"a perturbed run takes more than {timeout:g} s")
    if not large_runs and len(responding) == len(small_runs):
        return _mark_unmeasured(reference, "the code raises an error when its rounding changes")
    estimator = SensitivityEstimator(reference)
    for sample, large in large_runs.items():
        estimator.add_sample(small_runs[sample], large)
    return replace(reference, sensitivity=estimator.get_sensitivity())


def _run_samples(
    run_perturbed: PerturbedRun, samples: Sequence[int], ulp_count: int, timeout: float
) -> dict[int, Snapshot]:
    """The Snapshot for each of `samples` whose run raises no error, as an assertion of exact equality would."""

    def run_sample(sample: int, cancellation: Event) -> Snapshot | None:
        try:
            return run_perturbed(Perturbation(sample, ulp_count), timeout, cancellation)
        except RunTimeoutError:
            raise
        except PyportError:
            return None

    snapshots = run_concurrently([partial(run_sample, sample) for sample in samples]) if samples else []
    return {sample: snapshot for sample, snapshot in zip(samples, snapshots, strict=True) if snapshot is not None}


def _has_response(reference: Snapshot, perturbed: Snapshot) -> bool:
    """Whether `perturbed` differs from `reference` by enough to matter for any σ."""
    estimator = SensitivityEstimator(reference)
    estimator.add_sample(perturbed, perturbed)
    sigma = estimator.get_sensitivity()
    return bool(sigma.unstable_names) or has_sigma(replace(reference, sensitivity=sigma))


def _mark_unmeasured(reference: Snapshot, reason: str) -> Snapshot:
    return replace(reference, sensitivity=Sensitivity(failure_reason=reason))
