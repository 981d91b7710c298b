"""SciPy alone reads what goldens and Octave write, and a file that needs mat-io names the extra."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import matio
import numpy as np
import pytest
import scipy.io
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import pyport
from pyport.storage import matfile
from pyport.storage.matfile import encode_mat, read_mat

DTYPES = st.sampled_from(["f8", "f4", "c16", "c8", "?", "u1", "i2", "i8"])


@pytest.fixture
def without_matio(monkeypatch):
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name == "matio" else find_spec(name))


@given(st.lists(arrays.arrays(DTYPES, arrays.array_shapes(min_dims=2, max_dims=2)), min_size=2, max_size=3))
def test_classes_and_imaginary_parts_survive_at_any_depth(without_matio, values):
    Path("a.mat").write_bytes(encode_mat({"first": values[0], "s": {"items": values}}))
    stored = read_mat(Path("a.mat"))
    for expected, actual in zip([values[0], *values], [stored["first"], *stored["s"]["items"].flat], strict=True):
        np.testing.assert_array_equal(actual, expected, strict=True)


@pytest.mark.octave
def test_whole_numbers_that_octave_stores_as_integers_keep_their_class(without_matio, write_file):
    code = "a = ones(100); b = {complex(a, 7e4 * a), single(a), a > 0, struct(), single(a * 1i)};"
    variables = pyport.run(write_file("a.m", code)).variables
    complex_double, single, logical, empty, complex_single = variables["b"].flat
    dtypes = [item.dtype for item in (variables["a"], complex_double, single, logical, complex_single)]
    assert dtypes == [np.float64, np.complex128, np.float32, bool, np.complex64]
    assert complex_double[0, 0] == 1 + 7e4j and empty == {}


@pytest.mark.parametrize(
    ("value", "version", "cause"),
    [
        (np.ones((2, 2)), "v7.3", "version 7.3"),
        (np.array(["text"], dtype="T"), "v7", "MATLAB objects"),
        ({"inner": np.array(["text"], dtype="T")}, "v7", "MATLAB objects"),
    ],
)
def test_a_file_that_scipy_cannot_read_names_the_extra(without_matio, value, version, cause):
    matio.save_to_mat("saved.mat", {"x": value}, version=version)
    with pytest.raises(pyport.PyportError, match=rf"{cause}.*`mat` extra"):
        pyport.run("saved.mat")


@pytest.mark.parametrize("text", ["한글 é", "a😀b"])
def test_unicode_text_is_never_garbled(text):
    matio.save_to_mat("saved.mat", {"t": np.array([text])}, version="v7")
    assert pyport.run("saved.mat")["t"] == text


def test_files_that_matlab_saved_read_as_with_an_independent_reader(monkeypatch):
    """SciPy installs these files, which MATLAB 4.2 to 8 wrote on several platforms."""
    directory = Path(scipy.io.__file__).parent / "matlab" / "tests" / "data"
    paths = sorted(directory.glob("test*_[4-8]*.mat"))
    actual = {path.name: repr(read_mat(path)) for path in paths}
    monkeypatch.setattr(matfile, "load_variables", lambda path: matio.load_from_mat(str(path)))
    assert len(paths) > 70 and actual == {path.name: repr(read_mat(path)) for path in paths}
    assert read_mat(directory / "testcomplex_7.4_GLNX86.mat")["testcomplex"][0, 2] == pytest.approx(1j)


def test_loading_the_reader_defers_numpys_extras_and_leaves_them_usable():
    code = """if True:
        import sys
        from pyport.storage.mat_readers import load_mat_reader
        load_mat_reader()
        assert "unittest" not in sys.modules
        import numpy as np, numpy.ma.core
        from numpy.testing import assert_equal
        assert_equal(np.ma.masked_equal([1, 2], 2).sum(), np.polynomial.Polynomial([1])(5))
    """
    subprocess.run([sys.executable, "-c", code], check=True)
