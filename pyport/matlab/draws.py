"""`rand`, `randn`, `randi` and `randperm`, with MATLAB's arguments and column-major fill."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyport.matlab.stream import STREAM
from pyport.matlab.ziggurat import draw_normal, draw_normals

_FLOAT_CLASSES = {"double": np.float64, "single": np.float32}
_INTEGER_CLASSES = {name: np.dtype(name).type for name in ("int8", "uint8", "int16", "uint16", "int32", "uint32")}
_RANDI_CLASSES = _FLOAT_CLASSES | _INTEGER_CLASSES | {"logical": np.bool_}


def _parse_integers(function_name: str, values: Any) -> list[int]:
    array = np.ravel(values)
    if array.dtype.kind not in "iuf" or not all(float(value).is_integer() for value in array):
        raise ValueError(f"{function_name}: expected integers, not {values!r}")
    return [int(value) for value in array]


def _parse_size(function_name: str, arguments: tuple[Any, ...], classes: dict[str, Any]) -> tuple[list[int], Any]:
    """Return the shape that `arguments` request, and the scalar type, or None if they name no class."""
    keywords = [argument if isinstance(argument, str) else None for argument in arguments]
    if keywords and keywords[0] in ("seed", "state", "twister"):
        raise ValueError(
            f"{function_name}({arguments[0]!r}, ...) selects a legacy MATLAB generator that pyport does not have. "
            "Use rng(n) here and in the .m file."
        )
    class_name = None
    if keywords[-2:-1] == ["like"]:
        prototype = np.asarray(arguments[-1]).dtype.name
        # A Python int stands for a MATLAB literal, which is a double.
        aliases = {"float64": "double", "int64": "double", "float32": "single", "bool": "logical"}
        arguments, class_name = arguments[:-2], aliases.get(prototype, prototype)
    elif keywords and keywords[-1]:
        arguments, class_name = arguments[:-1], keywords[-1]
    if class_name and class_name not in classes:
        raise ValueError(f"{function_name}: the class must be one of {', '.join(classes)}, not {class_name!r}")
    shape = [max(size, 0) for argument in arguments for size in _parse_integers(function_name, argument)]
    if len(shape) == 1:
        shape *= 2
    while len(shape) > 2 and shape[-1] == 1:
        shape.pop()
    return shape, classes[class_name] if class_name else None


def _fill_array(draw: Callable[[int], NDArray[Any]], shape: list[int], scalar_type: Any) -> Any:
    values = draw(math.prod(shape)).reshape(shape, order="F")
    if scalar_type:
        return values.astype(scalar_type)[()]
    return values if shape else values.item()


def rand(*size: ArrayLike) -> Any:
    """Return uniform draws of `size`: `rand()` is a float, `rand(3)` is 3×3, `rand(2, 5)` and `rand([2, 5])` are 2×5.

    `rand("twister", n)` seeds the stream.
    """
    if not size:
        return STREAM.draw_uniform()
    if len(size) == 2 and isinstance(size[0], str) and size[0] == "twister" and np.isscalar(size[1]):
        STREAM.set_seed(_parse_integers("rand", size[1])[0], is_legacy=True)
        return None
    return _fill_array(STREAM.draw_uniform, *_parse_size("rand", size, _FLOAT_CLASSES))


def randn(*size: ArrayLike) -> Any:
    """Return standard normal draws of `size`, which is as for `rand`."""
    if STREAM.is_legacy:
        raise ValueError(
            "randn: after rand('twister', n), MATLAB's randn uses a legacy generator that pyport does not have. "
            "Use rng(n) here and in the .m file."
        )
    if not size:
        return draw_normal(STREAM.bits)
    return _fill_array(partial(draw_normals, STREAM.bits), *_parse_size("randn", size, _FLOAT_CLASSES))


def randi(limits: ArrayLike, *size: ArrayLike) -> Any:
    """Return an array of `size` with integers from 1 to `limits`, or from `limits[0]` to `limits[1]`, inclusive."""
    bounds = _parse_integers("randi", limits)
    if len(bounds) == 1:
        bounds.insert(0, 1)
    if len(bounds) != 2 or not 0 <= bounds[1] - bounds[0] < 2**53:
        raise ValueError(f"randi: expected a positive maximum or [low, high], not {limits!r}")
    low, high = bounds
    shape, scalar_type = _parse_size("randi", size, _RANDI_CLASSES)
    if scalar_type and np.array(bounds).astype(scalar_type).tolist() != bounds:
        raise ValueError(f"randi: {low} to {high} does not fit {scalar_type.__name__}")

    def draw_integers(count: int) -> NDArray[np.int64]:
        return low + ((high - low + 1) * STREAM.draw_uniform(count)).astype(np.int64)

    return _fill_array(draw_integers, shape, scalar_type)


def randperm(n: float, k: float | None = None) -> NDArray[np.int64]:
    """Return 1 to `n` in random order, or `k` of them, as a 1-D array. Subtract 1 to index with it."""
    population_size, sample_size = _parse_integers("randperm", [n, n if k is None else k])
    if not 0 <= sample_size <= population_size:
        raise ValueError(f"randperm: expected 0 <= k <= n, not n = {population_size} and k = {sample_size}")
    if k is None:
        return np.argsort(STREAM.draw_uniform(population_size), kind="stable").astype(np.int64) + 1
    if sample_size == population_size:
        sample = _shuffle_range(population_size)
    elif sample_size < population_size / 4:
        sample = _sample_from_pool(population_size, sample_size)
    else:
        sample = _sample_in_order(population_size, sample_size)
    return np.array(sample, dtype=np.int64)


def _insert_at_random(sample: list[int], value: int, uniform: float) -> None:
    """Add `value` to `sample` at the index that `uniform` selects: one step of the inside-out Fisher-Yates shuffle."""
    sample.append(value)
    index = int(uniform * len(sample))
    sample[index], sample[-1] = value, sample[index]


def _shuffle_range(size: int) -> list[int]:
    """Return 1 to `size` in random order, from `size` - 1 draws."""
    if size == 0:
        return []
    sample = [1]
    for value, uniform in enumerate(STREAM.draw_uniform(size - 1).tolist(), start=2):
        _insert_at_random(sample, value, uniform)
    return sample


def _sample_from_pool(population_size: int, sample_size: int) -> list[int]:
    """Return `sample_size` values of 1 to `population_size`, each drawn from those that remain."""
    sample: list[int] = []
    moved_values: dict[int, int] = {}
    for uniform in STREAM.draw_uniform(sample_size).tolist():
        pool_size = population_size - len(sample)
        index = int(uniform * pool_size) + 1
        sample.append(moved_values.get(index, index))
        moved_values[index] = moved_values.get(pool_size, pool_size)
    return sample


def _sample_in_order(population_size: int, sample_size: int) -> list[int]:
    """Return `sample_size` values of 1 to `population_size`, selected in ascending order and shuffled on the way."""
    sample: list[int] = []
    candidate = 0
    for selection_uniform, index_uniform in STREAM.draw_uniform((sample_size, 2)).tolist():
        remaining_count, probability = sample_size - len(sample), 0.0
        while True:
            probability += (1 - probability) * remaining_count / (population_size - candidate)
            candidate += 1
            if selection_uniform <= probability or population_size - candidate < remaining_count:
                break
        _insert_at_random(sample, candidate, index_uniform)
    return sample
