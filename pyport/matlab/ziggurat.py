"""Normal draws by Marsaglia and Tsang's ziggurat, using the stream's words the way MATLAB does.

A pair of 32-bit words gives a candidate. One outside its layer's core takes the following pairs as uniform draws.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

_LAYER_COUNT = 256
_TAIL_START = 3.6541528853610088
_BLOCK_PAIR_COUNT = 8_000  # temporary arrays stay in the cache, and below the allocator's mmap threshold
_LOOKAHEAD_PAIR_COUNT = 64  # a tail draw needs more with probability below 1e-35
_VECTORIZED_MIN_COUNT = 32


def _compute_density(x: Any) -> Any:
    return math.e ** (-0.5 * x * x)


def _compute_layer_edges() -> list[float]:
    r = _TAIL_START
    area = r * math.exp(-0.5 * r * r) + math.sqrt(math.pi / 2) * math.erfc(r / math.sqrt(2))
    edges = [area / math.exp(-0.5 * r * r), r]
    while len(edges) < _LAYER_COUNT:
        edges.append(math.sqrt(-2 * math.log(math.exp(-0.5 * edges[-1] * edges[-1]) + area / edges[-1])))
    # Published draws fit a table that holds 15 digits.
    return [float(f"{edge:.15g}") for edge in reversed([*edges, 0.0])]


_EDGES = _compute_layer_edges()
_INNER_EDGES, _OUTER_EDGES = np.array(_EDGES[:-1]), np.array(_EDGES[1:])
_HEIGHTS = _compute_density(np.array(_EDGES))


def _convert_to_signed_unit(first_word: Any, second_word: Any) -> Any:
    # In place, since temporary arrays would double the time.
    integer = first_word >> 3
    integer <<= 24
    integer |= second_word & 0xFFFFFF
    integer -= 2**52
    return integer * 2.0**-52


def _convert_to_uniform(first_word: Any, second_word: Any) -> Any:
    return ((first_word >> 5) * 2**26 + (second_word >> 6)) / 2**53


def _is_under_density(candidate: Any, layer: Any, uniform: Any) -> Any:
    return _HEIGHTS[layer + 1] + uniform * (_HEIGHTS[layer] - _HEIGHTS[layer + 1]) < _compute_density(candidate)


def _draw_tail(candidate: float, draw_uniform: Callable[[], float]) -> tuple[float, int]:
    """Return a draw beyond the last layer with the sign of `candidate`, and the number of pairs that it consumes."""
    pair_count = 1
    while True:
        pair_count += 2
        excess = math.log(draw_uniform()) / _TAIL_START
        if -2 * math.log(draw_uniform()) > excess * excess:
            return math.copysign(_TAIL_START - excess, candidate), pair_count


def _draw_uniform(bits: np.random.MT19937) -> float:
    return float(_convert_to_uniform(*bits.random_raw(2).tolist()))


def draw_normal(bits: np.random.MT19937) -> float:
    while True:
        first_word, second_word = bits.random_raw(2).tolist()
        layer = second_word >> 24
        candidate: float = _convert_to_signed_unit(first_word, second_word) * _EDGES[layer + 1]
        if abs(candidate) <= _EDGES[layer]:
            return candidate
        if layer == _LAYER_COUNT - 1:
            return _draw_tail(candidate, partial(_draw_uniform, bits))[0]
        if _is_under_density(candidate, layer, _draw_uniform(bits)):
            return candidate


def evaluate_candidates(
    bits: np.random.MT19937, count: int
) -> tuple[NDArray[np.float64], NDArray[np.intp], NDArray[np.intp]]:
    """Advance `bits` by `count` pairs, and return the draw that would start at each, or NaN for a rejection.

    Also returns the indices of the candidates that take more than their own pair, and the number of pairs for each.
    """
    words = bits.random_raw(2 * count).view(np.int64)
    first_words, second_words = words[0::2], words[1::2]
    layers = second_words >> 24
    draws = _convert_to_signed_unit(first_words, second_words)
    draws *= _OUTER_EDGES.take(layers, mode="clip")
    indices = np.flatnonzero(np.abs(draws) > _INNER_EDGES.take(layers, mode="clip"))
    candidates, layers = draws[indices], layers[indices]
    if np.any(indices + np.where(layers == _LAYER_COUNT - 1, _LOOKAHEAD_PAIR_COUNT, 1) >= count):
        state = bits.state
        words = np.concatenate([words, bits.random_raw(2 * _LOOKAHEAD_PAIR_COUNT).view(np.int64)])
        first_words, second_words, bits.state = words[0::2], words[1::2], state
    uniforms = _convert_to_uniform(first_words[indices + 1], second_words[indices + 1])
    draws[indices[~_is_under_density(candidates, layers, uniforms)]] = np.nan
    pair_counts = np.full(indices.size, 2)
    for position in np.flatnonzero(layers == _LAYER_COUNT - 1):
        following = slice(indices[position] + 1, indices[position] + 1 + _LOOKAHEAD_PAIR_COUNT)
        tail_uniforms = iter(_convert_to_uniform(first_words[following], second_words[following]).tolist())
        draws[indices[position]], pair_counts[position] = _draw_tail(candidates[position], tail_uniforms.__next__)
    return draws, indices, pair_counts


def _draw_block(bits: np.random.MT19937, pair_count: int) -> NDArray[np.float64]:
    """Return the draws that start within the next `pair_count` pairs of `bits`."""
    draws, starts, pair_counts = evaluate_candidates(bits, pair_count)
    ends = starts + pair_counts
    # A pair that an earlier candidate takes as a uniform draw is not a candidate itself.
    is_candidate = np.ones(starts.size, dtype=bool)
    for position in np.flatnonzero(starts[1:] < ends[:-1]).tolist():
        if is_candidate[position]:
            is_candidate[position + 1 : starts.searchsorted(ends[position])] = False
    starts, ends = starts[is_candidate], ends[is_candidate]
    for offset in range(1, pair_counts.max(initial=0)):
        draws[starts[starts + offset < np.minimum(ends, pair_count)] + offset] = np.nan
    bits.random_raw(2 * (ends.max(initial=pair_count) - pair_count))
    return draws[~np.isnan(draws)]


def draw_normals(bits: np.random.MT19937, count: int) -> NDArray[np.float64]:
    draws = np.empty(count)
    fill_normals(bits, draws)
    return draws


def fill_normals(bits: np.random.MT19937, draws: NDArray[np.float64]) -> None:
    count, filled_count = draws.size, 0
    while count - filled_count >= _VECTORIZED_MIN_COUNT:
        # Each draw needs a pair at least, so this never takes words that belong to a later call.
        block = _draw_block(bits, min(count - filled_count, _BLOCK_PAIR_COUNT))
        draws[filled_count : filled_count + block.size] = block
        filled_count += block.size
    draws[filled_count:] = [draw_normal(bits) for _ in range(count - filled_count)]
