"""The seeded states of an Octave run's uniform generator, and the normal draws that follow from a state."""

from functools import lru_cache

import numpy as np

from pyport.matlab.stream import make_bit_state
from pyport.matlab.ziggurat import evaluate_candidates, fill_normals

_WORD_COUNT = 624


def _restore_generator(words: list[int], position: int) -> np.random.MT19937:
    bits = np.random.MT19937(0)
    bits.state = {"bit_generator": "MT19937", "state": {"key": np.array(words, dtype=np.uint32), "pos": position}}
    return bits


@lru_cache(maxsize=4)
def make_seeded_state(request: str) -> bytes:
    """For a seed and whether it is a legacy one: Octave's state vector, as doubles."""
    seed, is_legacy = map(float, request.split())
    words = make_bit_state(int(np.nan_to_num(seed)) % 2**32, bool(is_legacy))["state"]["key"]
    return np.append(words, 1.0).tobytes()


def supply_normals(request: str) -> bytearray:
    """For a count and Octave's state vector: that many draws and the state vector after them, as doubles."""
    count, *words, remaining_count = map(int, request.split())
    bits = _restore_generator(words, _WORD_COUNT + 1 - remaining_count)
    reply = bytearray(8 * (count + _WORD_COUNT + 1))
    numbers = np.frombuffer(reply)
    fill_normals(bits, numbers[:count])
    state = bits.state["state"]
    numbers[count:-1], numbers[-1] = state["key"], _WORD_COUNT + 1 - state["pos"]
    return reply


def tabulate_normals(request: str) -> bytes:
    """For each pair of words in a state vector: the draw that starts there, then the number of pairs that it takes."""
    _, *words, _ = map(int, request.split())
    draws, indices, counts = evaluate_candidates(_restore_generator(words, 0), _WORD_COUNT // 2)
    pair_counts = np.ones(draws.size)
    pair_counts[indices] = counts
    return draws.tobytes() + pair_counts.tobytes()
