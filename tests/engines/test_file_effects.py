"""Files in the temporary directory and deleted files are observables too."""

import tempfile
import uuid
from pathlib import Path

import numpy as np
import pytest

import pyport

pytestmark = pytest.mark.octave

IMPORTS = "import os, tempfile, numpy as np\nx = np.array([1.0, 2, 3])\n"
WRITE = "np.savetxt(os.path.join(tempfile.gettempdir(), 'x.csv'), [{}], fmt='%g', delimiter=',')"


def test_a_file_in_the_temporary_directory_is_compared(assert_verdicts):
    matlab = "x = [1 2 3]; csvwrite(fullfile(tempdir, 'x.csv'), x.^2); csvwrite([tempname '.csv'], x);"
    assert_verdicts(matlab, [IMPORTS + WRITE.format("x**2")], [IMPORTS + WRITE.format("x * 2"), IMPORTS])


def test_a_function_s_file_in_the_temporary_directory_is_compared_and_a_call_keeps_it(write_file):
    path = Path(tempfile.gettempdir(), f"pyport-test-{uuid.uuid4().hex}.csv")
    write_file("store.m", f"function y = store(x)\ny = x; csvwrite(fullfile(tempdir, '{path.name}'), x^2);\nend")

    def make_port(exponent):
        def store(x):
            np.savetxt(path, [x**exponent], fmt="%g")
            return x

        return store

    try:
        with pyport.start_engine() as engine:
            assert [engine.compare("store", make_port(n), 3.0).status for n in (2, 3)] == ["pass", "fail"]
            engine.call("store", 4.0)
        assert path.read_text() == "16\n"
    finally:
        path.unlink(missing_ok=True)


def test_deletions_are_compared(assert_verdicts, write_file):
    paths = [write_file(name, "1") for name in ("old.txt", "keep.txt")]
    remove = "import os\nx = 1.5\nos.remove('{}')\n"
    assert_verdicts(
        "x = 1.5; delete('old.txt'); csvwrite('scratch.csv', 1); delete('scratch.csv');",
        [remove.format("old.txt")],
        [remove.format("keep.txt"), remove.format("old.txt") + "os.remove('keep.txt')"],
        ["x = 1.5"],
    )
    assert all(path.exists() for path in paths)


def test_a_golden_depends_on_a_deleted_file_unless_it_is_written_again(record_code, write_file, tmp_path):
    old_path, output_path = write_file("old.txt", "1"), write_file("out.csv", "1")
    record_code("x = 1; delete('old.txt'); delete('out.csv'); csvwrite('out.csv', 2);")
    output_path.unlink()
    assert pyport.run(tmp_path / "fixtures/model").deleted_files == ("old.txt",)
    old_path.unlink()
    with pytest.raises(pyport.PyportError, match=r"stale.*old\.txt"):
        pyport.run(tmp_path / "fixtures/model")
