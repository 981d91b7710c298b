"""What the runtime's `functions` directory needs from Python: generated files, and answers during a run."""

import string
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from pyport.engines.isolation.guard import Handler
from pyport.engines.octave.call_errors import is_matlab_error, is_user_error
from pyport.engines.octave.normals import make_seeded_state, supply_normals, tabulate_normals
from pyport.engines.octave.program import Program
from pyport.engines.octave.protocol import Events, select_events
from pyport.engines.octave.spreadsheets import read_sheet
from pyport.engines.server import Server
from pyport.matlab.generators import compute_quantiles
from pyport.model.golden import PACKAGE_PREFIX
from pyport.model.script import Script
from pyport.source.matlab.compatibility.catalog import CallForm, Support, get_support, list_name_stems, select_action
from pyport.source.matlab.rewrite import rewrite_evaluated_code
from pyport.storage.runtime_versions import get_replacement_version


def make_compatibility_handlers(server: Server, program: Program) -> dict[str, Handler]:
    return {
        "seed_generator": make_seeded_state,
        "draw_normals": supply_normals,
        "tabulate_normals": tabulate_normals,
        "compute_quantiles": _compute_quantiles,
        "read_sheet": read_sheet,
        "list_unlisted_names": partial(_list_unlisted_names, program),
        "select_action": partial(_select_action, program),
        "classify_error": partial(_classify_error, server, program),
        "rewrite": partial(_rewrite_code, program),
    }


def _compute_quantiles(request: str) -> bytes:
    """`request` has a generator's name, its number of parameters, and each uniform draw followed by its parameters."""
    name, parameter_count, *numbers = request.split()
    columns = np.array(numbers, dtype=float).reshape(-1, 1 + int(parameter_count)).T
    return bytes(compute_quantiles(name, *columns).tobytes())


def _list_unlisted_names(program: Program, _: str) -> bytes:
    """The library functions that `program` names and the catalog lacks. A newer package may define them."""
    names = program.library_names - program.user_names
    return " ".join(name for name in names if get_support(name) is Support.UNKNOWN).encode()


def _select_action(program: Program, request: str) -> bytes:
    """`request` has a function's name, its number of outputs, and a description of each argument, between commas."""
    name, output_count, *arguments = request.split(",")
    if name in program.user_names:  # from an addpath that ran after the rewriting
        return b"call "
    return " ".join(select_action(name, CallForm(tuple(arguments), int(output_count)))).encode(errors="replace")


def _classify_error(server: Server, program: Program, request: str) -> bytes:
    """`request` has a line number and a file on each line, and then the message.

    The reply is `user` for a message that the code spells out, `library` for another of MATLAB's, or else empty.
    """
    stack, _, message = request.partition("\0")
    frames = [(file, int(line)) for line, _, file in (frame.partition(" ") for frame in stack.splitlines())]
    if not is_matlab_error(message, frames, server, program):
        return b""
    return b"user" if is_user_error(frames, server, program) else b"library"


def _rewrite_code(program: Program, request: str) -> bytes:
    """`request` has the names of the caller's variables on its first line, and then the code that it evaluates.

    The reply is the rewritten code, or empty if the code needs no rewriting whatever digits it has.
    """
    variable_names, _, code = request.partition("\n")
    if any("\udc80" <= character <= "\udcff" for character in code):  # bytes that are not UTF-8
        return code.encode(errors="surrogateescape")
    local_names = {name for syntax in program.syntaxes for name in syntax.function_names}
    defined_names = program.user_names | local_names | set(variable_names.split())
    context = replace(program.make_context(Script(Path(), code)), user_function_names=defined_names)
    program.add_library_names(context)
    rewritten = rewrite_evaluated_code(context)
    stems = {word.rstrip(string.digits) for word in context.syntax.words}
    return b"" if rewritten == code and stems.isdisjoint(list_name_stems()) else rewritten.encode()


def collect_unverified_calls(events: Events) -> dict[str, str]:
    """The first call of each function that the run made in a form that is not verified."""
    descriptions = reversed(select_events(events, "unverified"))
    return dict(sorted({description.partition("(")[0]: description for description in descriptions}.items()))


def collect_runtime_versions(program: Program, events: Events) -> dict[str, str]:
    """The replacements and the Octave packages that a run used, with their versions. A session reports each once."""
    for name in select_events(events, "replacement"):
        program.runtime_versions[name] = get_replacement_version(name)
    for name, version in map(str.split, select_events(events, "package")):
        program.runtime_versions[PACKAGE_PREFIX + name] = version
    return dict(program.runtime_versions)
