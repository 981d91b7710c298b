"""The narrowest options that accept a choice which MATLAB leaves open, or noise that has no measured σ."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pyport.comparison.layouts import align_signs
from pyport.comparison.tokens import list_numbers
from pyport.comparison.tolerance import round_up_tolerance
from pyport.diagnosis.sensitivity import compute_workspace_scale
from pyport.model.blocks import compute_magnitude, find_max_magnitude
from pyport.model.comparison import Comparison, Difference, DifferenceKind, Finding, Status, Verdict
from pyport.model.facts import Facts
from pyport.model.script import is_function_code
from pyport.model.settings import LIST_OPTION_KEYS, SIGN_GROUP_SEPARATOR, Option, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array, is_numeric
from pyport.source.matlab.syntax import get_root_name, parse_matlab

_DECOMPOSITIONS = ("eig", "eigs", "svd", "svds", "qr", "null", "orth", "schur", "pca")
_COUPLED_OUTPUTS = {"svd": (0, 2), "svds": (0, 2), "qr": (0, 1), "pca": (0, 1)}  # by index
# The largest relative difference that two implementations of a solver leave at their default tolerances.
_SOLVER_ACCURACY = {
    **dict.fromkeys(("ode45", "ode23", "ode113", "ode23s", "ode15s"), 5e-2),
    **dict.fromkeys(("fminsearch", "fminbnd", "fminunc", "fmincon", "lsqnonlin", "lsqcurvefit"), 5e-3),
    **dict.fromkeys(("fzero", "fsolve", "integral", "integral2", "integral3", "quad", "quadl", "quadgk"), 1e-4),
}
# As fractions of the workspace's largest magnitude.
_UNMEASURED_NOISE_LEVEL = 1e-10
_PORT_NOISE_LEVEL = 1e-13
_MAX_NOISE = 1e-3
_ROOT_NOISE = 1e-7
_AUDIO_STEP_COUNT = 2  # scaling by 32767 or 32768, and rounding or truncating
# A printed text shows one difference at a time.
_MAX_ROUND_COUNT = 8


def complete_review(comparison: Comparison, facts: Facts, compare_with: Callable[[Settings], Comparison]) -> Comparison:
    """`comparison` with every review item that a pass needs, or unchanged if a value differs under any option.

    `compare_with` repeats the comparison with other settings.
    """
    items: dict[tuple[str, str], Difference] = {}
    current = comparison
    for _ in range(_MAX_ROUND_COUNT):
        if current.status == Status.FAIL:
            new_items = _explain_differences(current, facts)
            if not new_items:
                break
        else:
            # These options change what is compared, and so which other items there are.
            new_items = [
                item for item in current.review_items if item.option and item.option.key not in LIST_OPTION_KEYS
            ]
            if not new_items:
                return _add_items(comparison, current, list(items.values())) if items else comparison
        for item in new_items:
            assert item.option
            known = items.get(item.option[:2])
            if not (known and known.option and known.option >= item.option):
                items[item.option[:2]] = item
        current = compare_with(comparison.settings.add_options(item.option for item in items.values() if item.option))
    return comparison


def _add_items(original: Comparison, relaxed: Comparison, items: list[Difference]) -> Comparison:
    """`relaxed`, which has the options of `items`, as a review under the settings of `original`."""

    def merge_findings(findings: dict[str, Finding], relaxed_findings: dict[str, Finding]) -> dict[str, Finding]:
        merged = dict(relaxed_findings)
        for name in findings.keys() & merged.keys():
            excused = [d for d in findings[name].differences if not d.option or d.option.key not in LIST_OPTION_KEYS]
            if excused:
                differences = (*(replace(item, option=None) for item in excused), *merged[name].differences)
                merged[name] = replace(merged[name], verdict=Verdict.REVIEW, reason="", differences=differences)
        return merged

    return replace(
        relaxed,
        variables=merge_findings(original.variables, relaxed.variables),
        outputs=merge_findings(original.outputs, relaxed.outputs),
        figures=merge_findings(original.figures, relaxed.figures),
        equivalences=original.equivalences,
        settings=original.settings,
        run_items=(*relaxed.run_items, *items),
    )


def list_open_functions(comparison: Comparison, facts: Facts) -> list[str]:
    """The solvers and decompositions that the reference uses."""
    used_names = facts.names | comparison.ref.dependencies.names
    return [name for name in (*_SOLVER_ACCURACY, *_DECOMPOSITIONS) if name in used_names]


def _explain_differences(comparison: Comparison, facts: Facts) -> list[Difference]:
    """A review item for each value that differs, or none if one of them has no explanation."""
    functions = list_open_functions(comparison, facts)
    # Variables first, since figures and printed numbers take their tolerances.
    variables = [finding for finding in comparison.variables.values() if finding.verdict == Verdict.DIFFERENT]
    items: list[Difference] = []
    for finding in variables or [finding for finding in comparison.findings if finding.verdict == Verdict.DIFFERENT]:
        sources = [name for name in functions if _may_flow(name, finding, comparison, facts)]
        explained = [_explain_difference(finding, d, sources, comparison) for d in finding.differences if not d.option]
        if not explained or None in explained:
            return []
        items += filter(None, explained)
    return items


def _may_flow(function: str, finding: Finding, comparison: Comparison, facts: Facts) -> bool:
    """Whether `finding` may depend on `function`. That is known only for a variable and a call in the script."""
    is_known = function in facts.flows and finding.name in comparison.variables
    return not is_known or finding.name in facts.find_reachable(function)


def _explain_difference(
    finding: Finding, difference: Difference, sources: list[str], comparison: Comparison
) -> Difference | None:
    expected, actual = _get_numbers(difference)
    name = difference.option_name or finding.name
    is_variable_array = bool(difference.option_name) and difference.expected is not None
    if is_variable_array and (item := _explain_by_sign(name, expected, actual, sources, comparison.ref)):
        return item
    if expected.shape != actual.shape or not expected.size:
        return None
    is_audio = name.lower().endswith(".wav.samples") and expected.dtype.kind in "iu"
    if not sources and not is_audio and _has_large_mismatch(expected, actual, difference.mismatch_mask):
        return None  # without a pass over a large array
    with np.errstate(invalid="ignore"):
        error = compute_magnitude(expected * 1.0 - actual)
    if (np.isfinite(expected) != np.isfinite(actual)).any() or not error.any():
        return None
    if is_audio and error.max() <= _AUDIO_STEP_COUNT:
        return _make_tolerance_item("atol", name, float(error.max()), "the samples are quantized differently")
    return _explain_by_solver(name, expected, error, sources) or _explain_by_noise(
        name, expected, error, difference.mismatch_mask, comparison
    )


def _has_large_mismatch(expected: Array, actual: Array, mask: Array | None) -> bool:
    """Whether one of the elements in `mask` differs by more than any noise."""
    if mask is None:
        return False
    index = np.unravel_index(np.argmax(mask), expected.shape)
    return bool(abs(expected[index].item() - actual[index].item()) > _MAX_NOISE)


def _explain_by_sign(
    name: str, expected: Array, actual: Array, sources: list[str], reference: Snapshot
) -> Difference | None:
    if not (source := next((source for source in sources if source in _DECOMPOSITIONS), None)):
        return None
    atol = 1e-9 * find_max_magnitude(expected)
    candidates = (item for layout in (actual, actual.T) for item in align_signs(expected, layout))
    if not any(np.allclose(item.reshape(expected.shape), expected, 1e-7, atol) for item in candidates):
        return None
    group = SIGN_GROUP_SEPARATOR.join(_list_sign_partners(name, reference))
    problem = f"the signs of the vectors from {source} are arbitrary"
    return Difference(name, problem, kind=DifferenceKind.LAYOUT, option=Option("up_to_sign", group))


def _list_sign_partners(name: str, reference: Snapshot) -> list[str]:
    """`name` with the variables that share its signs, since their product is fixed."""
    assignments = parse_matlab(reference.script.text).assignments if reference.script else []
    factors: dict[int, list[str]] = defaultdict(list)
    for item in assignments:
        if item.output_index in _COUPLED_OUTPUTS.get(get_root_name(item.value), ()):
            factors[item.node.id].append(item.name)
    for names in factors.values():
        if name in names and all(partner in reference for partner in names):
            return names
    is_function = reference.script is not None and is_function_code(reference.script.text)
    if is_function and not reference.dependencies.names.isdisjoint(_COUPLED_OUTPUTS):
        # The factors were renamed or come from a callee, so any output that can be one counts as one.
        names = [key for key, value in reference.variables.items() if key == name or _may_be_factor(value)]
        return names if name in names else [name]
    return [name]


def _may_be_factor(value: object) -> bool:
    if not is_numeric(value) or value.ndim != 2 or min(value.shape) < 2:
        return False
    return bool(np.count_nonzero(value) > np.count_nonzero(value.diagonal()))


def _explain_by_solver(name: str, expected: Array, error: Array, sources: list[str]) -> Difference | None:
    scale = find_max_magnitude(expected)
    for source in sources:
        if (accuracy := _SOLVER_ACCURACY.get(source)) and error.max() <= accuracy * max(scale, accuracy):
            with np.errstate(all="ignore"):
                relative_error = np.nanmax(error / np.abs(expected))
            is_relative = scale and relative_error * scale <= 3 * error.max() and relative_error <= accuracy
            key, size = ("rtol", relative_error) if is_relative else ("atol", error.max())
            problem = f"the solver {source} chooses its own steps, so results agree only to its accuracy"
            return _make_tolerance_item(key, name, round_up_tolerance(size), problem)
    return None


def _explain_by_noise(
    name: str, expected: Array, error: Array, mask: Array | None, comparison: Comparison
) -> Difference | None:
    selected = (...,) if mask is None else np.reshape(mask, expected.shape)
    reference, noise = comparison.ref, error[selected].max()
    if not reference.sensitivity or reference.sensitivity.failure_reason:
        level = _UNMEASURED_NOISE_LEVEL
    else:  # only the port rounds, where the reference has an exact zero
        level = 0.0 if expected[selected].any() else _PORT_NOISE_LEVEL
    scale = compute_workspace_scale(reference)
    # The root of a residue has half its digits, and the reference's exact zero has no σ.
    is_root = "sqrt" in reference.dependencies.names and not expected[selected].any() and noise <= _ROOT_NOISE
    if not 0 < noise <= _MAX_NOISE or (noise > level * max(scale, 1e-3) and not is_root):
        return None
    problem = "the difference is tiny beside the workspace, and may be rounding noise"
    if reference.engine and reference.transcript is None:
        problem += "; this golden has no measured rounding, which `pyport record` adds"
    return _make_tolerance_item("atol", name, round_up_tolerance(10 * noise), problem)


def _make_tolerance_item(key: str, name: str, size: float, problem: str) -> Difference:
    return Difference(name, problem, kind=DifferenceKind.ROUNDING, option=Option(key, name, size))


def _get_numbers(difference: Difference) -> tuple[Array, Array]:
    """The arrays of `difference`, or else the numbers in the two texts that it quotes."""
    if difference.expected is not None and difference.actual is not None:
        return np.atleast_1d(difference.expected), np.atleast_1d(difference.actual)
    texts = (difference.ref_value, difference.port_value)
    expected, actual = (np.array(list_numbers(text)) for text in texts)
    return expected, actual
