"""Evaluate a cost that is written for one `w` on many at once.

Passing a stacked array would be silently wrong: `np.sum(w**2)` would sum over all runs. So the cost receives a
`BatchedArray`, which has the shape of one `w` and supports only operations that keep runs independent. A cost that
uses any other operation is evaluated sequentially, with the same result.
"""

from typing import Any

import autograd.numpy as anp
import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from pyport.descent.gradients import Evaluator, Function, build_evaluator, compute_value_and_gradient


class BatchedArray(NDArrayOperatorsMixin):
    """One array for each run. Axis 0 of `stack` is the batch axis, which is hidden from the cost."""

    def __init__(self, stack: Any) -> None:
        self.stack = stack
        self.shape: tuple[int, ...] = stack.shape[1:]
        self.ndim = len(self.shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Any:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: Any) -> BatchedArray:
        parts = index if isinstance(index, tuple) else (index,)
        if not all(part is None or type(part) in (int, slice) for part in parts):
            raise TypeError("a batched array supports only int, slice and None indices")
        return BatchedArray(self.stack[(slice(None), *parts)])

    def __array__(self, *_: Any, **__: Any) -> Any:
        raise TypeError("a batched array cannot be converted to an ndarray")

    def __bool__(self) -> bool:
        raise TypeError("a batched array has no truth value")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if method != "__call__" or options:
            return NotImplemented
        if ufunc is np.matmul:
            return _compute_dot(*inputs)
        return NotImplemented if ufunc.signature else _apply_elementwise(getattr(anp, ufunc.__name__), *inputs)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        if function in (np.sum, np.mean) and len(args) == 1 and not options:
            return BatchedArray(getattr(anp, function.__name__)(self.stack, axis=tuple(range(1, self.ndim + 1))))
        if function is np.dot and not options:
            return _compute_dot(*args)
        if function is np.where and len(args) == 3:
            return _apply_elementwise(anp.where, *args)
        return NotImplemented


def _get_ndim(item: Any) -> int:
    return item.ndim if isinstance(item, BatchedArray) else np.ndim(item)


def _get_array(item: Any) -> Any:
    return item.stack if isinstance(item, BatchedArray) else item


def _apply_elementwise(function: Function, *inputs: Any) -> BatchedArray:
    result_ndim = max(map(_get_ndim, inputs))
    operands = []
    for item in inputs:
        if isinstance(item, BatchedArray) and item.ndim < result_ndim:
            # Each run must broadcast as it would alone, so missing axes are inserted after the batch axis.
            item = item[(None,) * (result_ndim - item.ndim)]
        operands.append(_get_array(item))
    return BatchedArray(function(*operands))


def _compute_dot(left: Any, right: Any) -> BatchedArray:
    """Return the product of the vectors or matrices `left` and `right` in each run. At least one is batched."""
    if not {_get_ndim(left), _get_ndim(right)} <= {1, 2}:
        raise TypeError("a batched product needs operands with ndim 1 or 2")
    rows = "i" if _get_ndim(left) == 2 else ""
    columns = "k" if _get_ndim(right) == 2 else ""
    left_batch, right_batch = ("r" if isinstance(item, BatchedArray) else "" for item in (left, right))
    subscripts = f"{left_batch}{rows}j,{right_batch}j{columns}->r{rows}{columns}"
    return BatchedArray(anp.einsum(subscripts, _get_array(left), _get_array(right)))


def build_batch_evaluator(g: Function, gradient: Function | None, data: tuple[Any, ...], starts: Any) -> Evaluator:
    """Return a function that gives the costs and gradients of `g` for a stack of weights shaped like `starts`."""
    evaluate_single = build_evaluator(g, gradient, data)

    def compute_costs(stack: Any) -> Any:
        return anp.reshape(g(BatchedArray(stack), *data).stack, len(starts))

    def evaluate_vectorized(stack: Any) -> tuple[Any, Any]:
        if gradient is None:
            return compute_value_and_gradient(compute_costs, stack)
        return compute_costs(stack), gradient(BatchedArray(stack), *data).stack.reshape(stack.shape)

    def evaluate_sequentially(stack: Any) -> tuple[Any, Any]:
        costs, gradients = zip(*map(evaluate_single, stack), strict=True)
        return np.array(costs), np.array(gradients)

    with np.errstate(all="ignore"):
        evaluate_single(starts[0])  # an error in the cost itself is raised here, with its own message
        try:
            evaluate_vectorized(starts)
        except Exception:
            return evaluate_sequentially
    return evaluate_vectorized
