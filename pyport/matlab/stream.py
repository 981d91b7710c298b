"""The one MT19937 stream that every draw comes from, and `rng`, which seeds and restores it."""

import numbers
import secrets
from dataclasses import dataclass, field
from typing import Any

import numpy as np

# MATLAB replaces a seed of 0 with MT19937's reference seed.
_DEFAULT_SEED = 5489


@dataclass(frozen=True)
class RngState:
    """The stream's state, as `s = rng()` returns it and `rng(s)` restores it."""

    seed: int
    bit_state: Any = field(repr=False)
    is_legacy: bool = False


def make_bit_state(seed: int, is_legacy: bool) -> Any:
    """The state of an MT19937 that MATLAB has seeded with `seed`."""
    return np.random.RandomState(seed if seed or is_legacy else _DEFAULT_SEED).get_state(legacy=False)


class Stream:
    def __init__(self) -> None:
        self.bits = np.random.MT19937()
        self.draw_uniform = np.random.RandomState(self.bits).random_sample
        self.pinned_seed: int | None = None
        self.set_seed(0)

    def set_seed(self, seed: int, is_legacy: bool = False) -> None:
        """`is_legacy` is for `rand('twister', n)`, which takes 0 literally and leaves `randn` on another generator."""
        self.seed = seed
        self.is_legacy = is_legacy
        self.bits.state = make_bit_state(seed, is_legacy)

    def pin(self, seed: int) -> None:
        """Start from `seed`, and make `rng('shuffle')` return to it, so that two runs can be compared."""
        self.pinned_seed = seed
        self.set_seed(seed)


STREAM = Stream()


def rng(seed: float | str | RngState | None = None, generator: str = "twister") -> RngState:
    """Seed or restore the stream, and return the state that it had before.

    `seed` is an integer, 'default', 'shuffle' or a state from an earlier call.
    """
    if generator.lower() != "twister":
        raise ValueError(f"rng: only MATLAB's default generator, 'twister', is available, not {generator!r}")
    previous_state = RngState(STREAM.seed, STREAM.bits.state, STREAM.is_legacy)
    if isinstance(seed, RngState):
        STREAM.seed, STREAM.bits.state = seed.seed, seed.bit_state
        STREAM.is_legacy = seed.is_legacy
    elif seed in ("default", "twister"):
        STREAM.set_seed(0)
    elif seed == "shuffle":
        STREAM.set_seed(secrets.randbits(32) if STREAM.pinned_seed is None else STREAM.pinned_seed)
    elif isinstance(seed, numbers.Real) and 0 <= float(seed) < 2**32 and float(seed).is_integer():
        STREAM.set_seed(int(float(seed)))
    elif seed is not None:
        raise ValueError(
            f"rng: expected an integer from 0 to 2**32 - 1, 'default', 'shuffle' or a saved state, not {seed!r}"
        )
    return previous_state
