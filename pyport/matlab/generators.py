"""Generators whose MATLAB method is not published. They draw from MATLAB's stream, and give other values than MATLAB.

Each draw is the quantile of one uniform draw. A .m file that pyport runs gets the same values.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pyport.matlab.draws import rand, randperm


def compute_quantiles(name: str, u: Any, *parameters: Any) -> Any:
    """Return the quantiles at the probabilities `u` of the distribution of the generator `name` with `parameters`."""
    import scipy  # noqa: PLC0415 - most ports need only NumPy; SciPy loads each subpackage at its first use

    functions: dict[str, Callable[..., Any]] = {
        "gamrnd": lambda a, b: scipy.special.gammaincinv(a, u) * np.where(np.less(b, 0), np.nan, b),
        "randg": lambda a: scipy.special.gammaincinv(a, u),
        "chi2rnd": lambda nu: 2 * scipy.special.gammaincinv(np.divide(nu, 2), u),
        "betarnd": lambda a, b: scipy.special.betaincinv(a, b, u),
        "trnd": lambda nu: scipy.special.stdtrit(nu, u),
        "raylrnd": lambda b: scipy.stats.rayleigh.ppf(u, scale=b),
        "wblrnd": lambda a, b: scipy.stats.weibull_min.ppf(u, b, scale=a),
        "poissrnd": lambda mean: scipy.stats.poisson.ppf(u, mean),
        "binornd": lambda n, p: scipy.stats.binom.ppf(u, n, p),
        "geornd": lambda p: scipy.stats.geom.ppf(u, p) - 1,
    }
    return np.asarray(functions[name](*parameters), dtype=float)[()]


def _draw_by_inversion(name: str, parameters: tuple[ArrayLike, ...], size: tuple[ArrayLike, ...]) -> Any:
    """Return draws of the generator `name`, with `rand`'s `size`, or else in the shape of `parameters`."""
    shape = np.broadcast_shapes(*map(np.shape, parameters))
    uniforms = rand(*size) if size else rand(np.prod(shape, dtype=int), 1).reshape(shape, order="F")
    return compute_quantiles(name, uniforms, *parameters)


def gamrnd(a: ArrayLike, b: ArrayLike, *size: ArrayLike) -> Any:
    """Return gamma draws with the shape `a` and the scale `b`."""
    return _draw_by_inversion("gamrnd", (a, b), size)


def randg(a: ArrayLike = 1, *size: ArrayLike) -> Any:
    """Return gamma draws with the shape `a` and the scale 1."""
    return _draw_by_inversion("randg", (a,), size)


def chi2rnd(nu: ArrayLike, *size: ArrayLike) -> Any:
    """Return chi-square draws with `nu` degrees of freedom."""
    return _draw_by_inversion("chi2rnd", (nu,), size)


def betarnd(a: ArrayLike, b: ArrayLike, *size: ArrayLike) -> Any:
    """Return beta draws with the shapes `a` and `b`."""
    return _draw_by_inversion("betarnd", (a, b), size)


def trnd(nu: ArrayLike, *size: ArrayLike) -> Any:
    """Return Student's t draws with `nu` degrees of freedom."""
    return _draw_by_inversion("trnd", (nu,), size)


def raylrnd(b: ArrayLike, *size: ArrayLike) -> Any:
    """Return Rayleigh draws with the scale `b`."""
    return _draw_by_inversion("raylrnd", (b,), size)


def wblrnd(a: ArrayLike, b: ArrayLike, *size: ArrayLike) -> Any:
    """Return Weibull draws with the scale `a` and the shape `b`."""
    return _draw_by_inversion("wblrnd", (a, b), size)


def poissrnd(mean: ArrayLike, *size: ArrayLike) -> Any:
    """Return Poisson draws with the given `mean`, as floats."""
    return _draw_by_inversion("poissrnd", (mean,), size)


def binornd(n: ArrayLike, p: ArrayLike, *size: ArrayLike) -> Any:
    """Return numbers of successes in `n` trials with the probability `p`, as floats."""
    return _draw_by_inversion("binornd", (n, p), size)


def geornd(p: ArrayLike, *size: ArrayLike) -> Any:
    """Return numbers of failures before the first success with the probability `p`, as floats."""
    return _draw_by_inversion("geornd", (p,), size)


def randsample(population: ArrayLike, k: int, replace: bool = False, weights: ArrayLike | None = None) -> NDArray[Any]:
    """Return `k` elements of `population`, as a 1-D array. A number n as `population` stands for 1 to n."""
    values: NDArray[Any] = np.ravel(population)
    if values.size == 1:
        values = np.arange(1, int(values[0]) + 1)
    if not replace:
        if weights is not None or k > values.size:
            raise ValueError(f"randsample: without replace, expected no weights and k <= {values.size}, not k = {k}")
        return np.asarray(values[randperm(values.size)[: int(k)] - 1])
    edges = np.cumsum(np.ones(values.size) if weights is None else weights)
    return np.asarray(values[np.searchsorted(edges, rand(k, 1).ravel() * edges[-1], side="right")])
