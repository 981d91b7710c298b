"""Notice when a port uses NumPy's random numbers, and on request draw them from MATLAB's stream."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np

from pyport.matlab.draws import randperm
from pyport.matlab.generators import compute_quantiles
from pyport.matlab.stream import STREAM
from pyport.matlab.ziggurat import draw_normals
from pyport.model.settings import NUMPY_RANDOM, Settings

_Generator = np.random.Generator


def _fill_by_columns(draw: Callable[[int], Any], size: Any, *parameters: Any) -> Any:
    shape = np.broadcast_shapes(*map(np.shape, parameters)) if size is None else tuple(np.atleast_1d(size).tolist())
    values = draw(math.prod(shape)).reshape(shape, order="F")
    return values.item() if size is None and not shape else values


def _draw_quantiles(name: str, size: Any, *parameters: Any) -> Any:
    return compute_quantiles(name, _fill_by_columns(STREAM.draw_uniform, size, *parameters), *parameters)


class SharedGenerator(_Generator):
    """Each method draws as its MATLAB counterpart does. The inherited ones use NumPy's algorithms on the stream."""

    def __init__(self, *_: object) -> None:
        super().__init__(STREAM.bits)

    def random(self, size: Any = None, dtype: Any = np.float64) -> Any:  # type: ignore[override]
        values = _fill_by_columns(STREAM.draw_uniform, size)
        return values if size is None else values.astype(dtype)

    def standard_normal(self, size: Any = None, dtype: Any = np.float64) -> Any:  # type: ignore[override]
        return self.normal() if size is None else self.normal(size=size).astype(dtype)

    def normal(self, loc: Any = 0.0, scale: Any = 1.0, size: Any = None) -> Any:
        draws = _fill_by_columns(lambda count: draw_normals(STREAM.bits, count), size, loc, scale)
        return np.add(loc, np.multiply(scale, draws))

    def uniform(self, low: Any = 0.0, high: Any = 1.0, size: Any = None) -> Any:
        return np.add(low, np.subtract(high, low) * _fill_by_columns(STREAM.draw_uniform, size, low, high))

    def integers(
        self, low: Any, high: Any = None, size: Any = None, dtype: Any = np.int64, endpoint: bool = False
    ) -> Any:
        if high is None:
            low, high = 0, low
        counts = np.subtract(high, low) + endpoint
        if np.any(counts <= 0):
            raise ValueError("low >= high")
        offsets = np.floor(counts * _fill_by_columns(STREAM.draw_uniform, size, low, high))
        return np.add(low, offsets).astype(dtype)

    def exponential(self, scale: Any = 1.0, size: Any = None) -> Any:
        return -np.multiply(scale, np.log(_fill_by_columns(STREAM.draw_uniform, size, scale)))

    def lognormal(self, mean: Any = 0.0, sigma: Any = 1.0, size: Any = None) -> Any:
        return np.exp(self.normal(mean, sigma, size))

    def gamma(self, shape: Any, scale: Any = 1.0, size: Any = None) -> Any:
        return _draw_quantiles("gamrnd", size, shape, scale)

    def beta(self, a: Any, b: Any, size: Any = None) -> Any:
        return _draw_quantiles("betarnd", size, a, b)

    def chisquare(self, df: Any, size: Any = None) -> Any:
        return _draw_quantiles("chi2rnd", size, df)

    def standard_t(self, df: Any, size: Any = None) -> Any:
        return _draw_quantiles("trnd", size, df)

    def rayleigh(self, scale: Any = 1.0, size: Any = None) -> Any:
        return _draw_quantiles("raylrnd", size, scale)

    def poisson(self, lam: Any = 1.0, size: Any = None) -> Any:
        return _draw_quantiles("poissrnd", size, lam).astype(np.int64)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        return _draw_quantiles("binornd", size, n, p).astype(np.int64)

    def multivariate_normal(self, mean: Any, cov: Any, size: Any = None, *_: Any, **__: Any) -> Any:
        shape = () if size is None else np.atleast_1d(size).tolist()
        return self.normal(size=(*shape, len(mean))) @ np.linalg.cholesky(cov).T + mean

    def permutation(self, x: Any, axis: int = 0) -> Any:
        items = np.arange(x) if np.ndim(x) == 0 else np.asarray(x)
        return items.take(randperm(items.shape[axis]) - 1, axis)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        x[:] = self.permutation(x, axis) if isinstance(x, np.ndarray) else [x[i] for i in self.permutation(len(x))]

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        items = np.arange(a) if np.ndim(a) == 0 else np.asarray(a)
        if replace and p is None:
            indices = self.integers(items.shape[axis], size=size)
        elif replace:
            indices = np.searchsorted(np.cumsum(p)[:-1], self.random(size), side="right")
        elif p is None:
            indices = _fill_by_columns(lambda count: randperm(items.shape[axis], count) - 1, size)
        else:
            return super().choice(a, size, replace, p, axis, shuffle)
        return items.take(indices, axis)


def _list_replacements(only_seed: int | None) -> dict[str, Any]:
    """The attributes of `np.random` for a shared run. With `only_seed`, every other seed is ignored."""
    generator = SharedGenerator()

    def set_seed(seed: Any = None) -> None:
        if isinstance(seed, int | np.integer) and 0 <= seed < 2**32 and only_seed in (None, seed):
            STREAM.set_seed(int(seed))

    def make_generator(seed: Any = None) -> SharedGenerator:
        set_seed(seed)
        return generator

    methods = {name: getattr(generator, name) for name in vars(SharedGenerator) if name in np.random.__all__}
    return methods | {
        **dict.fromkeys(("random_sample", "ranf", "sample"), generator.random),
        "rand": lambda *shape: generator.random(shape or None),
        "randn": lambda *shape: generator.standard_normal(shape or None),
        "randint": generator.integers,
        "seed": set_seed,
        "default_rng": make_generator,
    }


@contextmanager
def watch_random_modules(namespace: dict[str, Any], settings: Settings) -> Iterator[set[str]]:
    """Collect the names of the random modules that a port uses. `namespace` holds its global variables.

    With `settings.shared_random`, NumPy draws from MATLAB's stream. An explicit RandomState is never redirected.
    """
    used_modules, states = set(), _get_states()

    def note_use(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **keywords: Any) -> Any:
            used_modules.add(NUMPY_RANDOM)
            return function(*arguments, **keywords)

        return call

    replacements: dict[str, Any] = {"default_rng": note_use(np.random.default_rng)}
    generators = {}
    if settings.shared_random:
        replacements = {name: note_use(item) for name, item in _list_replacements(settings.shared_seed).items()}
        replacements["Generator"] = SharedGenerator
        generators = {name: SharedGenerator() for name, value in namespace.items() if type(value) is _Generator}
        if settings.shared_seed is not None:
            STREAM.set_seed(settings.shared_seed)
    # A module that is already imported has bound NumPy's functions to its own names.
    by_id = {id(getattr(np.random, name)): replacement for name, replacement in replacements.items()}
    bound = {name: by_id[id(value)] for name, value in namespace.items() if id(value) in by_id}
    with ExitStack() as stack:
        for target, values in ((vars(np.random), replacements), (namespace, bound | generators)):
            stack.callback(target.update, {name: target[name] for name in values})
            target.update(values)
        try:
            yield used_modules
        finally:
            used_modules.update(name for name, state in _get_states().items() if state != states[name])
            if any(isinstance(value, _Generator) for value in namespace.values()):
                used_modules.add(NUMPY_RANDOM)


def _get_states() -> dict[str, object]:
    _, keys, *rest = np.random.get_state()
    return {NUMPY_RANDOM: (np.asarray(keys).tobytes(), *rest), "random": random.getstate()}
