"""The loop w ← w − alpha·∇g(w), for one run or for many at once."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyport.descent.batch import build_batch_evaluator
from pyport.descent.gradients import Evaluator, Function, build_evaluator, convert_weights

LearningRate = ArrayLike | Callable[[int], ArrayLike]


class DivergenceWarning(RuntimeWarning):
    """A run reached Inf or NaN."""


class Descent(NamedTuple):
    """Both histories have `max_its` + 1 entries, the start first. A batch adds a leading batch axis."""

    weight_history: NDArray[np.float64]
    cost_history: NDArray[np.float64]

    @property
    def diverged_at(self) -> Any:
        """The first step with an Inf or a NaN, or None. For a batch, a list with one entry per run."""
        weights = self.weight_history.reshape(*self.cost_history.shape, -1)
        nonfinite_mask = ~(np.isfinite(self.cost_history) & np.isfinite(weights).all(axis=-1))
        return np.where(nonfinite_mask.any(axis=-1), nonfinite_mask.argmax(axis=-1), np.array(None)).tolist()


class BatchDescent(Descent):
    """The histories of a batch. It still unpacks into two arrays."""

    learning_rates: tuple[float, ...] = ()  # one for each run; empty if `alpha` is a function


def gradient_descent(
    g: Function,
    alpha: LearningRate,
    max_its: int,
    w: ArrayLike,
    *data: Any,
    diminishing: bool = False,
    normalized: bool = False,
    gradient: Function | None = None,
) -> Descent:
    """Return the weight and cost histories of `max_its` descent steps from `w` on the cost `g(w, *data)`.

    `alpha` is the learning rate, or a function that returns it for step k = 1, 2, …; `diminishing` divides it by k.
    `normalized` keeps only the gradient's direction. `gradient(w, *data)` replaces the automatic gradient.
    """
    if np.size(alpha(1) if callable(alpha) else alpha) != 1:
        raise ValueError("alpha must be one number. For several learning rates, use gradient_descent_batch.")
    start = convert_weights(w)
    evaluate = build_evaluator(g, gradient, data)
    result = _run_descent(evaluate, alpha, max_its, start, (), diminishing, normalized)
    if result.diverged_at is not None:
        warnings.warn(f"the run diverged at step {result.diverged_at}; try a smaller alpha", DivergenceWarning, 2)
    return result


def gradient_descent_batch(
    g: Function,
    alpha: LearningRate,
    max_its: int,
    starts: ArrayLike,
    *data: Any,
    diminishing: bool = False,
    normalized: bool = False,
    gradient: Function | None = None,
) -> Descent:
    """Return the histories of `gradient_descent` from each of `starts`, stacked. `g` is still written for one `w`.

    `alpha` is one learning rate, or one for each run. One start, as `[w]`, is shared by all learning rates.
    """
    weights, alpha_shape = convert_weights(starts), np.shape(alpha(1) if callable(alpha) else alpha)
    if not weights.ndim or len(alpha_shape) > 1 or len({len(weights), *alpha_shape} - {1}) > 1:
        raise ValueError(
            f"expected a list of starts and one alpha, or as many of each; got shapes {weights.shape} and {alpha_shape}"
        )
    run_count = max((len(weights), *alpha_shape))
    weights = np.broadcast_to(weights, (run_count, *weights.shape[1:]))
    evaluate = build_batch_evaluator(g, gradient, data, weights)
    result = BatchDescent(*_run_descent(evaluate, alpha, max_its, weights, (run_count,), diminishing, normalized))
    if not callable(alpha):
        result.learning_rates = tuple(np.broadcast_to(np.asarray(alpha, float), run_count).tolist())
    if steps := [step for step in result.diverged_at if step is not None]:
        warnings.warn(
            f"{len(steps)} of {run_count} runs diverged, the first at step {min(steps)}", DivergenceWarning, 2
        )
    return result


def _run_descent(
    evaluate: Evaluator,
    alpha: LearningRate,
    max_its: int,
    w: Any,
    batch_shape: tuple[int, ...],
    diminishing: bool,
    normalized: bool,
) -> Descent:
    if max_its < 0 or max_its != int(max_its):
        raise ValueError(f"max_its must be a non-negative integer, not {max_its!r}")
    weights, costs = np.empty((int(max_its) + 1, *w.shape)), np.empty((int(max_its) + 1, *batch_shape))
    weight_axes = tuple(range(len(batch_shape), w.ndim))

    def broadcast_rate(rate: Any) -> Any:
        return np.reshape(rate, (-1,) + (1,) * len(weight_axes)) if batch_shape else np.asarray(rate, float).item()

    constant_rate: Any = None if callable(alpha) else broadcast_rate(alpha)
    with np.errstate(all="ignore"):  # overflow is reported once, as divergence
        cost, gradient_value = evaluate(w)
        weights[0], costs[0] = w, cost
        for k in range(1, len(costs)):
            rate = broadcast_rate(alpha(k)) if callable(alpha) else constant_rate
            if diminishing:
                rate = rate / k
            if normalized:
                gradient_value = _normalize_gradient(gradient_value, weight_axes)
            w = w - rate * gradient_value
            cost, gradient_value = evaluate(w)
            weights[k], costs[k] = w, cost
    return Descent(weights.swapaxes(0, len(batch_shape)), costs.T)


def _normalize_gradient(gradient_value: Any, axes: tuple[int, ...]) -> Any:
    """Return `gradient_value` scaled to length 1 over `axes`, or zero if it is zero."""
    # Dividing by the largest magnitude first prevents underflow and overflow.
    max_magnitude = np.abs(gradient_value).max(axis=axes, keepdims=True)
    scaled = gradient_value / np.where(max_magnitude == 0, 1, max_magnitude)
    return scaled / np.maximum(np.sqrt((scaled**2).sum(axis=axes, keepdims=True)), 1)
