"""Search for the smallest arguments on which a MATLAB function and its port differ."""

import contextlib
import random
import re
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import hypothesis
import numpy as np
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from pyport.config.call_options import SEARCH_KEYS
from pyport.conversion.argument_numbers import list_numbers, replace_numbers
from pyport.diagnosis.sensitivity import compute_workspace_scale, may_be_noise
from pyport.diagnosis.variations import VARIATIONS, list_reductions, list_stages, vary_numbers
from pyport.engines.reference import FunctionCaller
from pyport.model.call import Call, Port
from pyport.model.comparison import Comparison, Difference
from pyport.model.errors import PyportError, RunTimeoutError, format_count, suggest_name
from pyport.model.snapshot import Sensitivity
from pyport.model.values import Array
from pyport.reporting.counterexample import Counterexample, format_python, format_test
from pyport.workflows.calls import ReferenceSource, build_call_report, compare_port, make_call_rerun, run_port
from pyport.workflows.comparing import compare_once, decide_status

_DEFAULT_TIME_BUDGET = 20.0
_EXAMPLES_PER_STAGE = 50
_STORED_PER_STAGE = 2
_MIN_CALL_TIMEOUT = 2.0
_MAX_GROWTH = 1e100  # of the outputs; beyond it the run has diverged, and where it overflows is arbitrary
_RESIDUE_LEVEL = 1e-13  # of the largest output, in this call or the example's
_ROOT_RESIDUE_LEVEL = 1e-7  # the square root of a rounding residue, in place of a zero
_SETTINGS = hypothesis.settings(
    max_examples=_EXAMPLES_PER_STAGE,
    database=None,
    deadline=None,
    derandomize=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    phases=(hypothesis.Phase.generate, hypothesis.Phase.shrink),
    verbosity=hypothesis.Verbosity.quiet,
)
# After this warning the result is arbitrary, and Octave's is not MATLAB's.
_SINGULAR_WARNING = re.compile(r"^warning: .*(singular to (machine|working) precision|close to singular)", re.MULTILINE)

type Numbers = Sequence[Array]
type Domains = dict[int, st.SearchStrategy[Any]]  # by the index of the argument


def find_counterexample(
    port: Port, call: Call, references: ReferenceSource, options: Mapping[str, Any]
) -> Counterexample | str:
    """The smallest counterexample, or else a sentence on how many inputs were compared."""
    if port.arguments is not None and not callable(port.arguments):
        raise PyportError("port_arguments: a search varies the arguments, so give a function that derives the port's.")
    if not list_numbers(call.arguments):
        raise PyportError("the example has no numeric argument, so there is nothing to vary.")
    time_budget, excluded = _parse_search_options(options)
    domains = _parse_domains(options.get("domains") or {}, call)
    caller = references.search_caller
    search = _Search(port, call, caller, time_budget, domains) if caller else None
    with warnings.catch_warnings(action="ignore"):
        examples = references.store_search(call, search.run_stages(list_stages(excluded)) if search else [])
        example_scale = compute_workspace_scale(references.load_reference(call)[0])
        for numbers in examples:
            arguments = replace_numbers(call.arguments, numbers)
            reference, varied_call = references.load_reference(replace(call, arguments=arguments))
            comparison = compare_port(port, varied_call, reference, references.caller)
            if _shows_mistake(comparison, example_scale):
                report = build_call_report(comparison, port, varied_call, references.caller)
                test_options = {key: value for key, value in options.items() if key not in SEARCH_KEYS}
                test_code = format_test(call.function.name, port.name, arguments, test_options)
                return Counterexample(report.comparison, report.diagnosis, arguments, test_code)
    if not search:
        return f"no counterexample among {format_count(len(examples), 'recorded input')}."
    counts = f"compared {format_count(search.compared_count, 'input')} and discarded {search.discarded_count:,}"
    return f"no counterexample; the search {counts}."


def _shows_mistake(comparison: Comparison, example_scale: float) -> bool:
    """Whether `comparison` shows more than rounding, a solver's accuracy or a choice of signs."""
    if comparison.passed or comparison.is_excused:
        return False
    unstable_names = comparison.ref.sensitivity.unstable_names if comparison.ref.sensitivity else ()
    scale = max(compute_workspace_scale(comparison.ref), example_scale)
    return any(
        not finding.differences or not all(_is_residue(difference, scale) for difference in finding.differences)
        for finding in comparison.findings
        if finding.failed and finding.name not in unstable_names
    )


def _is_residue(difference: Difference, scale: float) -> bool:
    expected, actual, mask = difference.expected, difference.actual, difference.mismatch_mask
    if expected is None or actual is None or mask is None or expected.dtype.kind not in "fc":
        return False
    expected, actual = np.reshape(expected, mask.shape)[mask], np.reshape(actual, mask.shape)[mask]
    has_zero = (expected == 0) | (actual == 0)
    limit = np.where(has_zero, _ROOT_RESIDUE_LEVEL * min(scale, 1), 0) + _RESIDUE_LEVEL * scale
    return bool((np.abs(expected - actual) <= limit).all())


def _parse_domains(domains: Any, call: Call) -> Domains:
    if not isinstance(domains, Mapping) or not all(isinstance(item, st.SearchStrategy) for item in domains.values()):
        raise PyportError(f"domains: expected a dict of Hypothesis strategies by argument name, not {domains!r}")
    names = call.function.input_names[: len(call.arguments)]
    for name in domains:
        if name not in names:
            raise PyportError(f"domains: the example has no argument {name}. {suggest_name(str(name), names)}")
    return {names.index(name): strategy for name, strategy in domains.items()}


def _parse_search_options(options: Mapping[str, Any]) -> tuple[float, list[str]]:
    time_budget, excluded = options.get("time_budget"), options.get("exclude") or []
    if time_budget is not None and (type(time_budget) not in (int, float) or not time_budget > 0):
        raise PyportError(f"time_budget: expected a positive number of seconds, not {time_budget!r}")
    excluded = list(excluded) if isinstance(excluded, Iterable) and not isinstance(excluded, str) else [excluded]
    for name in excluded:
        if name not in VARIATIONS:
            raise PyportError(f"exclude: there is no variation {name!r}. {suggest_name(str(name), VARIATIONS)}")
    return time_budget or _DEFAULT_TIME_BUDGET, excluded


class _Search:
    def __init__(self, port: Port, call: Call, caller: FunctionCaller, time_budget: float, domains: Domains) -> None:
        self._port, self._call, self._caller = port, call, caller
        self._parts = list_numbers(call.arguments)
        self._deadline = self._stage_deadline = time.monotonic() + time_budget
        self._verdicts: dict[str, bool] = {}
        self._passed: list[Numbers] = []
        self._domains = domains
        self.compared_count = self.discarded_count = 0
        self._has_failure = False
        self._example_scale = 1.0

    def run_stages(self, stages: list[frozenset[str]]) -> list[Numbers]:
        """A counterexample if there is one, the example, and a sample of the inputs that passed."""
        start = time.monotonic()
        reference = self._caller.run_call(self._call)
        if reference.error:
            raise PyportError(f"{reference.label} rejects the example, so there is nothing to vary: {reference.error}")
        self._example_scale = compute_workspace_scale(reference)
        example_passes = compare_once(
            reference, run_port(self._port, self._call, reference), self._call.settings
        ).passed
        self.compared_count += 1
        timeout = min(self._call.settings.timeout, max(_MIN_CALL_TIMEOUT, 10 * (time.monotonic() - start)))
        self._call = self._call.replace_timeout(timeout)
        sample: list[Numbers] = [[array for _, array in self._parts]]
        for index, stage in enumerate(stages):
            # Each stage gets its share of the time, and leaves some for shrinking.
            self._stage_deadline = (now := time.monotonic()) + (self._deadline - now) / (len(stages) - index + 1)
            self._passed = []
            with contextlib.suppress(NoSuchExample):
                generator = random.Random(f"{self._call.settings.seed or 0} {index}")
                strategy = st.builds(
                    self._substitute_domains, vary_numbers(self._parts, stage), st.fixed_dictionaries(self._domains)
                )
                numbers = hypothesis.find(strategy, self._is_counterexample, settings=_SETTINGS, random=generator)
                return [self._reduce_lengths(numbers, 1 if "shapes" in stage else 2), *sample]
            sample += self._passed[-_STORED_PER_STAGE:]
            if time.monotonic() > self._deadline:
                break
        if len(sample) == 1 and example_passes:
            raise PyportError(
                f"{reference.label} accepted no variation of the example within time_budget, so nothing was searched."
            )
        return sample

    def _substitute_domains(self, numbers: Numbers, drawn_arguments: dict[int, Any]) -> Numbers:
        if not drawn_arguments:
            return numbers
        arguments = dict(enumerate(replace_numbers(self._call.arguments, numbers))) | drawn_arguments
        arrays = [array for _, array in list_numbers(list(arguments.values()))]
        has_other_parts = len(arrays) != len(numbers) or not all(
            list_numbers([item]) for item in drawn_arguments.values()
        )
        if has_other_parts:
            raise PyportError("domains: a strategy must give numbers, in the same structure as the example's.")
        return arrays

    def _reduce_lengths(self, numbers: Numbers, min_length: int) -> Numbers:
        if self._domains:  # a shorter array may be outside its domain
            return numbers
        while smaller := next(filter(self._is_counterexample, list_reductions(self._parts, numbers, min_length)), None):
            numbers = smaller
        return numbers

    def _is_counterexample(self, numbers: Numbers) -> bool:
        key = repr([(array.shape, array.dtype, hash(array.tobytes())) for array in numbers])
        if key not in self._verdicts:
            has_time = time.monotonic() < (self._deadline if self._has_failure else self._stage_deadline)
            outcome = self._find_difference(numbers) if has_time else None
            if has_time and outcome is None:
                self.discarded_count += 1
            self.compared_count += outcome is not None
            self._verdicts[key] = bool(outcome)
            self._has_failure |= self._verdicts[key]
        return self._verdicts[key]

    def _find_difference(self, numbers: Numbers) -> bool | None:
        """Whether the port is wrong on `numbers`, or None if that input is discarded."""
        call = replace(self._call, arguments=replace_numbers(self._call.arguments, numbers))
        try:
            reference = self._caller.run_call(call)
        except PyportError:  # it does not end, or Octave cannot say what MATLAB would do
            return None
        has_diverged = compute_workspace_scale(reference) > max(1.0, self._example_scale) * _MAX_GROWTH
        if reference.error or has_diverged or _SINGULAR_WARNING.search(reference.output):
            return None
        try:
            port = run_port(self._port, call, reference)
        except RunTimeoutError as error:
            raise RunTimeoutError(f"{error} Its arguments were {format_python(call.arguments)}.") from None
        comparison = compare_once(reference, port, call.settings)
        if not comparison.passed:
            if self._has_failure and not may_be_noise(comparison):
                # Measuring σ takes as long as 50 calls, so shrinking does it only where it can change the verdict.
                reference = replace(reference, sensitivity=Sensitivity())
            comparison = decide_status(reference, port, call.settings, make_call_rerun(self._caller, call))
        if comparison.passed:
            self._passed.append(numbers)
            return False
        return True if _shows_mistake(comparison, self._example_scale) else None
