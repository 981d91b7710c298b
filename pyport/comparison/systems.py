"""Compare linear systems by their frequency response, which is the same in every form and realization."""

from typing import Any

import numpy as np

from pyport.model.values import SYSTEM_FIELD, Array

type System = dict[str, Any]  # the matrices A to D, or cells `num` and `den` of polynomials

_POINT_COUNT = 8
_ANGLE = 1.1  # of the points, in radians; far from the poles and zeros on the axes, so that nothing cancels


def is_system(value: Any) -> bool:
    return isinstance(value, dict) and SYSTEM_FIELD in value


def compute_responses(expected: System, actual: System) -> dict[str, tuple[Array, Array]]:
    """The sample times of both systems, and their responses at points that span the poles and zeros of both."""
    magnitudes = np.abs(np.concatenate([np.ones(1), *_list_roots(expected), *_list_roots(actual)]))
    magnitudes = magnitudes[magnitudes > 1e-8 * magnitudes.max()]
    points = np.geomspace(magnitudes.min() / 3, magnitudes.max() * 3, _POINT_COUNT) * np.exp(1j * _ANGLE)
    return {
        "sample time": (expected[SYSTEM_FIELD], actual[SYSTEM_FIELD]),
        "frequency response": (_evaluate_system(expected, points), _evaluate_system(actual, points)),
    }


def _list_roots(system: System) -> list[Array]:
    if "A" in system:
        return [np.linalg.eigvals(np.nan_to_num(system["A"]))]
    return [np.roots(np.nan_to_num(item).ravel()) for item in system["den"].flat]


def _evaluate_system(system: System, points: Array) -> Array:
    """The response of `system` at `points`, with the axes (point, output, input)."""
    if "A" in system:
        a, b, c, d = (system[name] for name in "ABCD")
        if not a.size:
            return np.array([d] * len(points))
        return np.array([c @ np.linalg.solve(point * np.eye(len(a)) - a, b) + d for point in points])
    pairs = zip(system["num"].flat, system["den"].flat, strict=True)
    columns = [np.polyval(num.ravel(), points) / np.polyval(den.ravel(), points) for num, den in pairs]
    return np.transpose(columns).reshape(len(points), *system["num"].shape)
