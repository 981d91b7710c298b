"""Evaluate a cost with its automatic or hand-written gradient, and compare the two gradients."""

from collections.abc import Callable
from typing import Any

import numpy as np
from autograd.core import make_vjp
from numpy.typing import ArrayLike, NDArray

Function = Callable[..., Any]
Evaluator = Callable[[Any], tuple[Any, Any]]

_UNTRACEABLE_MESSAGE = (
    "autograd cannot differentiate this cost. Write it with `import autograd.numpy as np` in place of numpy "
    "or math, and without float() or assignment into arrays; or pass `gradient=`."
)


def convert_weights(w: ArrayLike) -> NDArray[np.float64]:
    """Return a float64 copy of `w`, since autograd cannot differentiate with respect to integers."""
    if np.iscomplexobj(w) or not np.size(w):
        raise ValueError(f"the weights must be one or more real numbers, not {w!r}")
    return np.array(w, dtype=float)


def compute_value_and_gradient(cost_function: Function, w: Any) -> tuple[Any, Any]:
    """Return the cost and its gradient at `w`, from one evaluation."""
    vector_jacobian_product, cost = make_vjp(cost_function, w)
    if np.asarray(cost).dtype.kind not in "fiu":
        raise TypeError(f"the cost is {cost!r}")
    return cost, vector_jacobian_product(np.ones(np.shape(cost)))


def build_evaluator(g: Function, gradient: Function | None, data: tuple[Any, ...]) -> Evaluator:
    """Return a function of `w` that gives `g(w, *data)` and its gradient, from autograd if `gradient` is None."""

    def evaluate_with_autograd(w: Any) -> tuple[Any, Any]:
        try:
            cost, gradient_value = compute_value_and_gradient(lambda traced: g(traced, *data), w)
        except Exception as error:
            _convert_cost(g(w, *data))  # an error that is unrelated to autograd is raised here
            raise TypeError(_UNTRACEABLE_MESSAGE) from error
        return _convert_cost(cost), gradient_value

    def evaluate_with_gradient(w: Any) -> tuple[Any, Any]:
        assert gradient is not None
        gradient_value = np.asarray(gradient(w.copy(), *data))  # `gradient` may mutate its argument
        if gradient_value.shape != w.shape:
            # A row gradient and column weights would otherwise broadcast to a matrix.
            if gradient_value.squeeze().shape != w.squeeze().shape:
                raise ValueError(f"gradient returned shape {gradient_value.shape}, but w has shape {w.shape}")
            gradient_value = gradient_value.reshape(w.shape)
        return _convert_cost(g(w, *data)), gradient_value

    return evaluate_with_gradient if gradient else evaluate_with_autograd


def _convert_cost(cost: Any) -> float:
    if isinstance(cost, float):
        return cost
    array = np.asarray(cost)
    if array.size != 1 or array.dtype.kind not in "fiu":
        raise ValueError(f"the cost must be one real number, and g returned {cost!r}")
    return float(array.item())


def check_gradient(g: Function, gradient: Function, w: ArrayLike, *data: Any, rtol: float = 1e-7) -> None:
    """Raise AssertionError, naming each wrong component, unless `gradient` is the gradient of `g` at `w`."""
    weights = convert_weights(w)
    expected = np.asarray(build_evaluator(g, None, data)(weights)[1])
    actual = build_evaluator(g, gradient, data)(weights)[1]
    # A component that is mathematically zero still contains the rounding error of the others.
    mismatch_mask = ~np.isclose(actual, expected, rtol=rtol, atol=1e-13 * np.abs(expected).max())
    if mismatch_mask.any():
        lines = [
            f"  w{list(index) or ''}: hand-written {actual[index]:.10g}, automatic {expected[index]:.10g}"
            for index in np.ndindex(weights.shape)
            if mismatch_mask[index]
        ]
        raise AssertionError(
            "\n".join([f"the gradient is wrong in {len(lines)} of {weights.size} components:", *lines[:10]])
        )
