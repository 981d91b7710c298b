"""Hypothesis strategies that vary the numeric parts of one example call."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st

from pyport.conversion.argument_numbers import has_only_integers
from pyport.model.values import Array, is_sparse

# A search adds these one at a time, so it reports the most ordinary input that shows a difference.
_ORDINARY_VARIATIONS = ("fractions", "negatives", "ties", "zeros", "structure", "shapes", "magnitudes")
# Each of these is tried with the ordinary ones, and without the others.
_EXOTIC_VARIATIONS = ("nonpositive_integers", "nan", "empty", "complex")
VARIATIONS = (*_ORDINARY_VARIATIONS, *_EXOTIC_VARIATIONS)

_LENGTHS = (2, 3, 4, 5)
_MAX_DRAWN_SIZE = 30  # a larger array comes from a drawn seed
# The simplest first, since Hypothesis shrinks towards the start.
_WHOLE_NUMBERS = (*range(1, 27), 50, 100, 150, 250)
_FRACTIONS = (0.5, 1.5, 2.5, 0.25, 0.75, 0.1, 0.2, 0.3, 0.7, 0.9, 1.2, 3.7, 4.5, 6.3)
_UNIT_FRACTIONS = (0.5, 0.25, 0.75, *(k / 10 for k in (1, 2, 3, 4, 6, 7, 8, 9)), *(k / 50 for k in range(1, 50, 2)))

type Shape = tuple[int, ...]
type Part = tuple[Any, Array]  # as list_numbers gives it


def list_stages(excluded: Iterable[str]) -> list[frozenset[str]]:
    ordinary = [frozenset(_ORDINARY_VARIATIONS[:count]) for count in range(len(_ORDINARY_VARIATIONS) + 1)]
    exotic = [ordinary[-1] | {name} for name in _EXOTIC_VARIATIONS]
    return list(dict.fromkeys(stage.difference(excluded) for stage in (*ordinary, *exotic)))


@st.composite
def vary_numbers(draw: st.DrawFn, parts: Sequence[Part], stage: frozenset[str]) -> list[Array]:
    """New values for each of `parts`, with the variations of `stage`."""
    lengths, shapes = _draw_shapes(draw, parts, stage)
    arrays = []
    for part, example in parts:
        if type(part) is int and part in lengths and not draw(st.booleans()):
            arrays.append(np.array(float(lengths[part])))  # it may state that length
        elif is_sparse(part):
            factors = st.sampled_from([1, 2, -1] if "negatives" in stage else [1, 2])
            arrays.append(example * draw(factors) if example.dtype.kind in "fc" else example)
        else:
            values = _draw_values(draw, part, example, shapes.get(example.shape, ()), stage)
            arrays.append(_impose_structure(draw, values, example, stage))
    return arrays


def _draw_shapes(
    draw: st.DrawFn, parts: Sequence[Part], stage: frozenset[str]
) -> tuple[dict[int, int], dict[Shape, Shape]]:
    """The new length for each free length of `parts`, and the new shape for each shape. Equal ones stay equal."""
    dense_shapes = dict.fromkeys(array.shape for part, array in parts if array.ndim and not is_sparse(part))
    fixed_lengths = {0, 1, *(length for part, _ in parts if is_sparse(part) for length in part.shape)}
    lengths = {length: length for length in fixed_lengths}
    for length in dict.fromkeys(length for shape in dense_shapes for length in shape if length not in fixed_lengths):
        choices = [1, *_LENGTHS, length] if "shapes" in stage else [*_LENGTHS, length]
        if "empty" in stage and list(lengths.values()).count(0) == 1:
            choices.insert(0, 0)
        lengths[length] = draw(st.sampled_from(choices))
    shapes = {shape: tuple(lengths[length] for length in shape) for shape in dense_shapes}
    if "shapes" in stage:
        shapes = _draw_layouts(draw, parts, shapes)
    return {old: new for old, new in lengths.items() if old not in fixed_lengths}, shapes


def _draw_layouts(draw: st.DrawFn, parts: Sequence[Part], shapes: dict[Shape, Shape]) -> dict[Shape, Shape]:
    """`shapes` with each new shape as a row, a column or a matrix, where the example allows that."""
    square_shapes = {array.shape for _, array in parts if _must_be_square(array, shapes)}
    layouts = {}
    for old, new in shapes.items():
        choices = [new] if old in square_shapes else list(_list_layouts(new, _is_related(old, shapes)))
        layouts[old] = draw(st.sampled_from(choices))
    return layouts


def _is_related(shape: tuple[int, ...], shapes: Iterable[tuple[int, ...]]) -> bool:
    return any(length > 1 and length in other for length in shape for other in shapes if other != shape)


def _must_be_square(array: Array, shapes: Iterable[tuple[int, ...]]) -> bool:
    """Whether the example shows that the two lengths are one: by its structure, or by another argument."""
    if array.ndim != 2 or array.shape[0] != array.shape[1]:
        return False
    return _is_related(array.shape, shapes) or np.array_equal(array, array.T) or len(np.unique(array.diagonal())) == 1


def list_reductions(parts: Sequence[Part], arrays: Sequence[Array], min_length: int) -> Iterator[list[Array]]:
    """The arrays without some indices of one length, which Hypothesis cannot remove from several arrays at once."""
    dense_indices = [index for index, (part, _) in enumerate(parts) if not is_sparse(part) and arrays[index].ndim]
    for length in sorted({length for index in dense_indices for length in arrays[index].shape}, reverse=True):
        halves = [np.arange(length // 2), np.arange(length // 2, length)]
        for kept in (*halves, *(np.delete(np.arange(length), index) for index in range(length))):
            if min_length <= kept.size < length:
                reduced = list(arrays)
                for index in dense_indices:
                    axes = (kept if size == length else np.arange(size) for size in arrays[index].shape)
                    reduced[index] = arrays[index][np.ix_(*axes)]
                yield reduced


def _list_layouts(shape: tuple[int, ...], is_related: bool) -> Iterator[tuple[int, ...]]:
    yield shape
    if is_related:  # another layout would break the relation, unless it is a 1-D array's
        if len(shape) == 1:
            yield from ((1, *shape), (*shape, 1))
    elif len(shape) == 1 or (len(shape) == 2 and 1 in shape):
        length = int(np.prod(shape))
        yield from ((1, length), (length, 1), (length, 2), (2, length))
    elif len(shape) == 2 and shape[0] == shape[1]:
        yield from ((shape[0], shape[1] + 1), (1, shape[1]), (shape[0], 1))


def _draw_values(draw: st.DrawFn, part: Any, example: Array, shape: tuple[int, ...], stage: frozenset[str]) -> Array:
    size, pool = int(np.prod(shape)), _make_pool(part, example, stage)
    if "ties" in stage and size > 1 and draw(st.booleans()):
        pool = draw(st.lists(st.sampled_from(pool), min_size=2, max_size=3))
    is_unique = "ties" not in stage and size <= len(pool)
    if size <= _MAX_DRAWN_SIZE:
        items = draw(st.lists(st.sampled_from(pool), min_size=size, max_size=size, unique=is_unique))
    else:
        pool = [*pool, *example.real[np.isfinite(example)][:size].tolist()]
        items = np.random.default_rng(draw(st.integers(0, 999))).choice(pool, size).tolist()
    values = np.array(items).astype(example.dtype).reshape(shape)
    is_float = example.dtype.kind in "fc" and not has_only_integers(part)
    for special, is_allowed in ((0, "zeros" in stage and bool(shape)), (np.nan, "nan" in stage and is_float)):
        if is_allowed and size:
            values.flat[draw(st.lists(st.integers(0, size - 1), max_size=3))] = special
    if size and (example.dtype.kind == "c" or ("complex" in stage and is_float and draw(st.booleans()))):
        imaginary = draw(st.lists(st.sampled_from([1, 2, -1, 0.5]), min_size=1, max_size=4))
        values = (values + 1j * np.resize(imaginary, shape)).astype(np.result_type(example.dtype, np.complex64))
    return np.asarray(values)


def _make_pool(part: Any, example: Array, stage: frozenset[str]) -> list[Any]:
    """Values of the kind of `example` (whole, positive, binary, fractions) unless `stage` varies it."""
    if example.dtype == bool:
        return [True, False]
    known = example.real[np.isfinite(example)].astype(float)
    if type(part) is int:  # often a count or a mode, for which a large value is slow
        pool = [part, *(n for n in _WHOLE_NUMBERS if n <= max(5, 2 * abs(part)))]
        return [*pool, 0, -1, -2, -3, -7] if "nonpositive_integers" in stage or part <= 0 else pool
    if known.size > 2 and np.isin(known, (0, 1)).all() and "fractions" not in stage:
        return [1, 0]
    numbers = _list_magnitudes(known, example.dtype.kind in "iu" or has_only_integers(part), stage)
    if not example.ndim:
        numbers = [*known.tolist(), *numbers]
        if "zeros" in stage:
            numbers.append(0)
    signs = (1, -1) if "negatives" in stage or (known < 0).any() else (1,)
    pool = [sign * number for number in numbers for sign in signs]
    return list(dict.fromkeys(_fit_integer_class(pool, example, stage) if example.dtype.kind in "iu" else pool))


def _fit_integer_class(pool: list[float], example: Array, stage: frozenset[str]) -> list[int]:
    limits = np.iinfo(example.dtype)
    integers = [int(number) for number in pool if limits.min <= number <= limits.max]
    return [*integers, limits.max, limits.min] if "zeros" in stage and example.itemsize < 4 else integers


def _list_magnitudes(known: Array, is_integer: bool, stage: frozenset[str]) -> list[float]:
    """Positive numbers of the same kind as the example's values, `known`."""
    has_fractions = (known % 1).any()
    if has_fractions and (np.abs(known) <= 1).all() and "magnitudes" not in stage:
        return list(_UNIT_FRACTIONS)
    if not is_integer and (has_fractions or "fractions" in stage):
        return [*_WHOLE_NUMBERS, *_FRACTIONS]
    return list(_WHOLE_NUMBERS)


def _impose_structure(draw: st.DrawFn, values: Array, example: Array, stage: frozenset[str]) -> Array:
    """`values` with the order, symmetry, zero diagonal and definiteness of `example`, unless `stage` varies them."""

    def choose(has_property: object) -> bool:
        return bool(has_property) != ("structure" in stage and draw(st.booleans()))

    if example.size > 2 and example.size in example.shape and example.dtype.kind in "iuf":
        is_sorted = (example.ravel()[1:] > example.ravel()[:-1]).all()
        return np.sort(values, axis=None).reshape(values.shape) if is_sorted and choose(True) else values
    if values.ndim != 2 or values.shape[0] != values.shape[1] or not example.size > 1 or example.ndim != 2:
        return values
    is_square = example.shape[0] == example.shape[1]
    is_symmetric = is_square and np.allclose(example, example.conj().T)
    if choose(is_symmetric):
        transposed = values.T if values.dtype == bool else values.T.conj()
        values = np.where(np.tri(len(values), k=-1, dtype=bool), transposed, values)
        np.fill_diagonal(values, values.diagonal().real)
    if is_square and not example.diagonal().any() and choose(True):
        np.fill_diagonal(values, 0)
    elif is_symmetric and example.dtype.kind in "fc" and _is_positive_definite(example) and choose(True):
        np.fill_diagonal(values, np.ceil(np.abs(values).sum(axis=1)) + 1)
    return values


def _is_positive_definite(matrix: Array) -> bool:
    return bool(np.isfinite(matrix).all() and np.linalg.eigvalsh(matrix).min() > 0)
