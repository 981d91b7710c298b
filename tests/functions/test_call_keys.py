from pathlib import Path

import numpy as np
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from pyport.conversion.argument_numbers import list_numbers, replace_numbers
from pyport.model.call import Call, CallSettings, Function
from pyport.reporting.counterexample import format_python
from pyport.storage.call_keys import differ_by_rounding, make_call_key

LEAVES = st.one_of(
    st.integers(-(2**40), 2**40),
    st.floats(),
    st.booleans(),
    st.text(max_size=3),
    st.none(),
    arrays.arrays(st.sampled_from(["f8", "f4", "u1", "?"]), arrays.array_shapes(min_side=0, max_side=3)),
    st.just(scipy.sparse.csr_array([[0, 1.5], [2, 0]])),
)
ARGUMENTS = st.lists(
    st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner)),
    max_size=3,
).map(tuple)


def make_key(*arguments, nargout=1, seed=None):
    return make_call_key(Call(Function("f"), arguments, nargout, CallSettings(seed=seed), Path()))


@given(ARGUMENTS)
def test_replacing_numbers_with_themselves_and_formatting_keep_the_key(arguments):
    assert make_key(*replace_numbers(arguments, [array for _, array in list_numbers(arguments)])) == make_key(
        *arguments
    )
    assert make_key(*eval(format_python(arguments), {"np": np, "scipy": scipy})) == make_key(*arguments)


def test_calls_that_matlab_tells_apart_have_different_keys():
    values = [1, 2, True, np.int8(1), np.float32(1), "1", [1, 2], [[1], [2]], [1, "2"], {"a": 1}, {"b": 1}, None, ""]
    keys = [*map(make_key, values), make_key(1, 2), make_key(1, nargout=2), make_key(1, seed=1)]
    assert len({name for _, name in keys}) == len(keys)
    assert make_key(1) == make_key(1.0)
    assert make_key([0.5, 0.25])[0] == make_key([0.1, 0.2])[0]


def test_only_the_last_bits_may_differ():
    def is_accepted(recorded, current):
        return differ_by_rounding([np.array(recorded)], [np.array(current)])

    assert is_accepted([0.1 + 0.2, 1.2e-16, np.nan, np.inf], [0.3, 0.0, np.nan, np.inf])
    assert not is_accepted([0.3], [0.3 + 1e-11])
    assert not is_accepted([1e-20], [2e-20])
    assert not is_accepted([1e20, 1.0], [1e20, 2.0])
    assert not is_accepted([1.5, np.nan], [1.5, 1.0])
