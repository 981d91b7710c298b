import math

import pytest

from pyport.diagnosis.agreement import are_equal


@pytest.mark.parametrize(
    ("expected", "actual", "is_equal"),
    [(math.inf, 2.5, False), (math.inf, -math.inf, False), (math.inf, math.inf, True), (0.1 + 0.2, 0.3, True)],
)
def test_a_traced_infinity_equals_only_itself(expected, actual, is_equal):
    assert are_equal(expected, actual) == is_equal
