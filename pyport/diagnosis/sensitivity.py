"""Estimate σ, how far rounding moves each number of the reference, from runs with perturbed operands.

Each sample is a pair of runs that move the same operands in the same directions, by a small and a large amount.
A response counts only if it grows with the perturbation and is small, which a flipped branch and chaos are not.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from pyport.comparison.containers import convert_to_cell
from pyport.comparison.tokens import tokenize_text
from pyport.comparison.tolerance import DOUBLE_RTOL
from pyport.model.blocks import compute_magnitude, find_max_magnitude
from pyport.model.comparison import Comparison, Difference, DifferenceKind
from pyport.model.figure import Figure
from pyport.model.snapshot import SIGMA_FACTOR, Sensitivity, Snapshot
from pyport.model.transcript import Transcript
from pyport.model.values import Array, is_single, is_sparse, iterate_arrays, make_cell

SAMPLE_COUNT = 3
SMALL_ULP_COUNT = 64
LARGE_ULP_COUNT = 1024
_MIN_GROWTH = 3  # of the response from the small to the large perturbation; a linear one grows 16-fold
# The allowance K·σ is at most this fraction of the array's largest magnitude,
_MAX_RELATIVE_ALLOWANCE = 1e-4
# or, for a value that is all cancellation, this many units of rounding of the workspace's largest magnitude.
_MAX_CANCELLATION_ULPS = 1e6
_RESIDUE_LEVEL = 1e-8  # of the array's largest magnitude


def compute_max_allowance(values: Array, workspace_scale: float) -> float:
    epsilon = float(np.finfo(np.float32 if is_single(values) else float).eps)
    ulp_count = _MAX_CANCELLATION_ULPS / (1e3 if is_single(values) else 1)
    return max(_MAX_RELATIVE_ALLOWANCE * find_max_magnitude(values), ulp_count * epsilon * workspace_scale)


def compute_workspace_scale(reference: Snapshot) -> float:
    return max(map(find_max_magnitude, iterate_arrays(reference.variables)), default=0.0)


def has_sigma(reference: Snapshot) -> bool:
    """Whether any number of `reference` has a measured σ."""
    sigma = reference.sensitivity or Sensitivity()
    return bool(sigma.variables or sigma.figures or sigma.files) or sigma.output is not None


def may_be_noise(comparison: Comparison) -> bool:
    """Whether a measured σ could excuse any difference."""
    differences = [difference for finding in comparison.findings for difference in finding.differences]
    scale = max(1.0, compute_workspace_scale(comparison.ref)) if differences else 0.0
    return any(_is_within_reach(difference, scale) for difference in differences)


def _is_within_reach(difference: Difference, workspace_scale: float) -> bool:
    """Whether `difference` is no larger than the largest allowance that σ can give."""
    expected, actual, mask = difference.expected, difference.actual, difference.mismatch_mask
    if numbers := difference.printed_numbers:
        error = abs(numbers.expected - numbers.actual) - numbers.tolerance
        return error <= compute_max_allowance(np.array([numbers.expected]), workspace_scale)
    if expected is None or actual is None or mask is None:
        is_text = bool(difference.option_name) and expected is None
        return is_text and bool(difference.port_value) and difference.kind != DifferenceKind.EXTRA
    # The first mismatch may be small by chance, as where a wrong factor multiplies a value near zero.
    flat_indices = np.append(np.arange(0, mask.size, max(1, mask.size // 1000)), np.argmax(mask))
    indices = np.unravel_index(flat_indices, mask.shape)
    with np.errstate(all="ignore"):
        errors = np.abs(np.atleast_1d(expected)[indices] * 1.0 - np.atleast_1d(actual)[indices])
    error = float(errors[mask[indices]].max())
    return expected.dtype.kind in "fc" and error <= compute_max_allowance(expected, workspace_scale)


class SensitivityEstimator:
    def __init__(self, reference: Snapshot) -> None:
        self._reference = reference
        self._scale = max(1.0, compute_workspace_scale(reference))
        self._unstable_names: dict[str, None] = {}
        self._current_name = ""
        self._sigma: dict[str, Any] = {}

    def add_sample(self, small: Snapshot, large: Snapshot) -> None:
        observables = [_list_observables(snapshot) for snapshot in (self._reference, small, large)]
        for name, value in observables[0].items():
            self._current_name = name
            sigma = self._update_sigma(self._sigma.get(name), value, observables[1].get(name), observables[2].get(name))
            if sigma is not None:
                self._sigma[name] = sigma

    def get_sensitivity(self) -> Sensitivity:
        reference, sigma = self._reference, self._sigma
        figures = None
        if any(name.startswith("<figure") for name in sigma):
            figures = [
                _replace_figure_data(figure, sigma.get(f"<figure {index}>", {}))
                for index, figure in enumerate(reference.figures)
            ]
        return Sensitivity(
            {name: sigma[name] for name in reference.variables if name in sigma},
            figures,
            sigma.get("<output>"),
            {name: sigma[f"<file {name}>"] for name in reference.files if f"<file {name}>" in sigma},
            tuple(name for name in self._unstable_names if name in reference.variables),
        )

    def _update_sigma(self, sigma: Any, value: Any, small: Any, large: Any) -> Any:
        """The larger of `sigma` and this sample's σ, in the structure of `value`. None stands for zeros."""
        if type(small) is not type(value) or type(large) is not type(value):
            return sigma
        if isinstance(value, dict):
            items = {
                key: self._update_sigma((sigma or {}).get(key), item, small.get(key), large.get(key))
                for key, item in value.items()
            }
            return {key: item for key, item in items.items() if item is not None} or None
        if isinstance(value, Transcript):
            return self._update_text(sigma, value, small, large)
        if not hasattr(value, "shape"):
            return sigma
        if not value.shape == small.shape == large.shape:
            self._unstable_names[self._current_name] = None
            return sigma
        if is_sparse(value):
            return self._update_sparse(sigma, value, small, large)
        if value.dtype.kind in "fc":
            return _take_maximum(sigma, self._estimate_sigma(value, small, large))
        return self._update_cell(sigma, value, small, large) if value.dtype.kind in "OV" else sigma

    def _update_sparse(self, sigma: Any, value: Any, small: Any, large: Any) -> Any:
        response = abs(small - value).astype(float)
        response = response.multiply(abs(large - value) > _MIN_GROWTH * response).tocsc() / SMALL_ULP_COUNT
        response = response.minimum(compute_max_allowance(value.data, self._scale) / SIGMA_FACTOR or 1e-300)
        return response if sigma is None else sigma.maximum(response)

    def _update_cell(self, sigma: Any, value: Array, small: Array, large: Array) -> Array | None:
        cells = [convert_to_cell(item, (1,)) for item in (value, small, large)]
        previous = [None] * value.size if sigma is None else sigma.flat
        updated = [self._update_sigma(*items) for items in zip(previous, *(cell.flat for cell in cells), strict=True)]  # type: ignore[union-attr]
        return make_cell(updated, value.shape) if any(item is not None for item in updated) else None

    def _estimate_sigma(self, value: Array, small: Array, large: Array) -> Array | None:
        with np.errstate(all="ignore"):
            response = compute_magnitude(small - value)
            # A response far below the default tolerance can never matter, and storing it would double a golden.
            is_relevant = response * SIGMA_FACTOR / SMALL_ULP_COUNT > 0.1 * DOUBLE_RTOL * np.abs(value)
            if not is_relevant.any():
                return None
            max_sigma = compute_max_allowance(value, self._scale) / SIGMA_FACTOR
            sigma = response / SMALL_ULP_COUNT
            large_response = compute_magnitude(large - value)
            is_linear = (large_response >= _MIN_GROWTH * response) & (sigma <= 64 * max_sigma)
            # A solver's residue in place of a zero changes its leading digits with any perturbation, but stays tiny.
            extent = np.maximum(compute_magnitude(value), np.maximum(response, large_response))
            is_residue = ~is_linear & (response > 0.01 * extent) & (extent < _RESIDUE_LEVEL * find_max_magnitude(value))
            sigma = np.where(is_residue, extent / SMALL_ULP_COUNT, sigma)
            if (sigma > max_sigma).any():
                self._unstable_names[self._current_name] = None
            return np.where(is_relevant & (is_linear | is_residue), np.minimum(sigma, max_sigma), 0.0)

    def _update_text(self, sigma: Any, *transcripts: Transcript) -> Any:
        if transcripts[0].text == transcripts[1].text:
            return sigma
        tokens_by_text = {text: tokenize_text(text) for text in {transcript.text for transcript in transcripts}}
        all_tokens = [tokens_by_text[transcript.text] for transcript in transcripts]
        if len({len(tokens) for tokens in all_tokens}) > 1:
            return sigma
        value, small, large = (np.array([token.value or 0.0 for token in tokens]) for tokens in all_tokens)
        # Each number is its own quantity, so none lends its magnitude to the others.
        min_allowance = compute_max_allowance(np.zeros(1), self._scale)
        max_sigma = np.maximum(_MAX_RELATIVE_ALLOWANCE * compute_magnitude(value), min_allowance) / SIGMA_FACTOR
        response = compute_magnitude(small - value)
        is_linear = compute_magnitude(large - value) >= _MIN_GROWTH * response
        estimate = np.where(is_linear, np.minimum(response / SMALL_ULP_COUNT, max_sigma), 0.0)
        # A number on the boundary between two printed values may round to either.
        units = np.array([0.0 if token.is_integer_literal else token.get_unit() for token in all_tokens[0]])
        is_on_boundary = np.isclose(response, units, atol=0)
        return _take_maximum(sigma, np.where(is_on_boundary, np.maximum(estimate, units / SIGMA_FACTOR), estimate))


def _take_maximum(first: Array | None, second: Array | None) -> Array | None:
    """The elementwise maximum of `first` and `second`, where None stands for zeros."""
    if first is None or second is None:
        return second if first is None else first
    return np.asarray(np.maximum(first, second))


def _list_observables(snapshot: Snapshot) -> dict[str, Any]:
    series = {f"<figure {index}>": _index_series_data(figure) for index, figure in enumerate(snapshot.figures)}
    files = {f"<file {name}>": content for name, content in snapshot.files.items()}
    return snapshot.variables | series | files | {"<output>": snapshot.transcript}


def _index_series_data(figure: Figure) -> dict[tuple[int, int], Any]:
    """The data of each series of `figure`, by the indices of its panel and itself."""
    return {(i, j): series.data for i, panel in enumerate(figure.panels) for j, series in enumerate(panel.series)}


def _replace_figure_data(figure: Figure, data: dict[tuple[int, int], Any]) -> Figure:
    """`figure` with `data`, which has the form that `_index_series_data` gives."""
    panels = []
    for i, panel in enumerate(figure.panels):
        all_series = (replace(series, data=data.get((i, j), {})) for j, series in enumerate(panel.series))
        panels.append(replace(panel, series=tuple(all_series)))
    return replace(figure, panels=tuple(panels))
