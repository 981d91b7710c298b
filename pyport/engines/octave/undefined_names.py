"""Why a name is undefined in Octave, and the way out."""

import os
import re
import shlex
import time
from collections.abc import Iterator
from pathlib import Path

from pyport.model.script import format_path
from pyport.model.settings import RunRequest
from pyport.source.matlab.compatibility.catalog import Support, get_support

_TOOLBOX_PACKAGES = ("signal", "statistics", "control", "image", "optim")
_SEARCH_SECONDS = 1.0
_UNSUPPORTED_FEATURES = {
    "table readtable writetable array2table cell2table struct2table timetable categorical": (
        "tables and categorical arrays. Use a matrix or a struct of columns, with readmatrix and writematrix"
    ),
    "datetime duration seconds minutes hours days years calendarDuration": (
        "datetime and duration arrays. Use datenum, or plain numbers"
    ),
    "sim open_system load_system set_param get_param simset": "Simulink. Log the simulation's signals to a .mat file",
    "sym syms": "the Symbolic Math Toolbox. Write the derived formulas as function handles",
}


def is_matlab_function(name: str) -> bool:
    """Whether `name` belongs to a feature of MATLAB that pyport does not support, or to a toolbox."""
    return get_support(name) is not Support.UNKNOWN or any(name in names.split() for names in _UNSUPPORTED_FEATURES)


def describe_undefined_name(name: str, octave_message: str, request: RunRequest) -> str:
    if directory := next(_find_defining_directories(name, request), None):
        return (
            f"'{name}' is undefined, and {format_path(directory / f'{name}.m')} is not on the search path. "
            f"Add that directory to `matlab_path` in [tool.pyport], or give `compare` or `run` the option "
            f"`--matlab-path {shlex.quote(format_path(directory))}`."
        )
    for names, feature in _UNSUPPORTED_FEATURES.items():
        if name in names.split():
            return f"'{name}' is undefined: pyport does not support {feature}."
    match = re.search(r"belongs to the (\w+) package.*not (?:to )?be installed", " ".join(octave_message.split()))
    if match and (package := match[1]) in _TOOLBOX_PACKAGES:
        return (
            f"'{name}' needs Octave's {package} package, which is not installed. Run "
            f"`apt-get install octave-{package}`, or `pkg install -forge {package}` in Octave."
        )
    return f"'{name}' is undefined. If it is a MATLAB function that Octave lacks, put a {name}.m of your own " + (
        "beside the script." if request.script.is_matlab else "on matlab_path."
    )


def _find_defining_directories(name: str, request: RunRequest) -> Iterator[Path]:
    """The directories of the project that hold NAME.m, starting with those below the script."""
    script_directory, deadline = request.script.path.parent, time.monotonic() + _SEARCH_SECONDS
    repository = next((path for path in script_directory.parents if (path / ".git").exists()), None)
    roots = (script_directory, request.settings.project_directory, repository, Path.cwd())
    for root in dict.fromkeys(root for root in roots if root and script_directory.is_relative_to(root)):
        for directory, subdirectories, file_names in os.walk(root):
            if time.monotonic() > deadline:
                return
            subdirectories[:] = sorted(item for item in subdirectories if item[0] not in ".+@" and item != "private")
            if f"{name}.m" in file_names and Path(directory) != script_directory:
                yield Path(directory)
