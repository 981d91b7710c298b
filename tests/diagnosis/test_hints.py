import numpy as np
import pytest

import pyport
from pyport.diagnosis.hints import HINT_RULES

RANDOM = np.random.default_rng(5)
V, M = RANDOM.normal(size=40), RANDOM.normal(size=(4, 6))
Z = V + 1j * V[::-1]
HALVES = np.arange(-6, 7) + 0.5
BYTES = np.array([10, 100, 200, 250], np.uint8)


def iterate_logistic_map(update):
    x = [0.3]
    for _ in range(100):
        x.append(update(x[-1]))
    return np.array(x)


MISTAKES = [
    ("float32", V, V.astype(np.float32)),
    ("float32", V, V.astype(np.float32).astype(float)),
    ("transposed", M, M.T),
    ("transposed", M[:, :4], M[:, :4].T),
    ("row-major", V.reshape(5, 8, order="F"), V.reshape(5, 8)),
    ("row-major", M.ravel(order="F"), M.ravel()),
    ("row-major", M.reshape(3, 8, order="F"), M.reshape(3, 8)),
    ("broadcast", V - V**2, V - V[:, None] ** 2),
    ("one element short or long", V, V[:-1]),
    ("one element short or long", M, M[:, 1:]),
    ("one element short or long", V[:-1], V),
    ("appended repeatedly", M, [M[-1]] * 4),
    ("integer wrap", np.array([110, 200, 255, 255], np.uint8), BYTES + 100),
    ("ties to even", np.sign(HALVES) * np.ceil(np.abs(HALVES)), np.round(HALVES)),
    ("truncation", np.array([3, 33, 67, 83], np.uint8), BYTES // 3),
    ("truncation", 10 * V, (10 * V).astype(int)),
    ("0-based", np.argsort(V) + 1.0, np.argsort(V)),
    ("conjugated", Z, Z.conj()),
    ("sign", V, -V),
    ("sign", M, M * [1, -1, 1, 1, -1, 1]),
    ("shifted by one step", V[1:], V[:-1]),
    ("shifted by one step", M[:, :-1], M[:, 1:]),
    ("reordered", np.sort(V), np.sort(V)[::-1]),
    ("constant factor", V, V * np.pi / 180),
    ("constant factor", np.log10(7), np.log(7)),
    ("constant factor", V * 3, V),
    ("constant factor", V.std(ddof=1), V.std()),
    ("unfilled", V, np.r_[V[:30], np.zeros(10)]),
    (
        "growing rounding",
        iterate_logistic_map(lambda x: 3.9 * x * (1 - x)),
        iterate_logistic_map(lambda x: 3.9 * (x - x * x)),
    ),
]


def find_hint_kind(ref, port):
    hint = pyport.compare({"x": ref, "data": V}, {"x": port, "data": V}).variables["x"].differences[0].hint
    return hint and hint.kind


def test_every_hint_is_tested():
    assert {kind for kind, _, _ in MISTAKES} == {rule.kind for rule in HINT_RULES}


@pytest.mark.parametrize(("kind", "ref", "port"), MISTAKES, ids=[kind for kind, _, _ in MISTAKES])
def test_it_fires_on_its_mistake(kind, ref, port):
    assert find_hint_kind(ref, port) == kind


@pytest.mark.parametrize(("kind", "ref", "port"), MISTAKES, ids=[kind for kind, _, _ in MISTAKES])
def test_it_stays_silent_when_something_else_is_wrong_too(kind, ref, port):
    port = np.array(port)
    port[tuple(min(1, length - 1) for length in port.shape)] += 7
    assert find_hint_kind(ref, port) is None


@pytest.mark.parametrize(
    ("ref", "port"),
    [
        (V, V**2),
        (M, M + 1e-3),
        (2.5, 3.5),
        (V, V + 1e-7),
        ([7, 9], [4, 2]),
        (5, 4),
        (1.5 + 2**-19, 1.5 + 2**-20),  # two steps of a bisection, both of which fit a float32
    ],
)
def test_nothing_is_named_for_an_unrelated_difference(ref, port):
    assert find_hint_kind(ref, port) is None
