"""The copy of a MATLAB file that Octave runs. Every line keeps its number."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from pyport.source.matlab.compatibility.argument_blocks import rewrite_argument_blocks
from pyport.source.matlab.compatibility.calls import guard_try_statements, rewrite_calls
from pyport.source.matlab.compatibility.formats import rewrite_formats
from pyport.source.matlab.compatibility.function_texts import register_function_texts
from pyport.source.matlab.compatibility.guards import add_fast_branches
from pyport.source.matlab.compatibility.language import (
    limit_loop_ranges,
    remove_abstract_methods,
    rename_reserved_variables,
)
from pyport.source.matlab.compatibility.operators import rewrite_comparisons, rewrite_divisions
from pyport.source.matlab.compatibility.strings import rewrite_strings
from pyport.source.matlab.compatibility.unicode import rewrite_unicode_text
from pyport.source.matlab.edits import (
    Edit,
    PassContext,
    apply_edits,
    replace_node,
    replace_range,
    wrap_node,
    wrap_statement,
)
from pyport.source.matlab.graphics import rewrite_handle_properties
from pyport.source.matlab.incidental import mark_incidental_values
from pyport.source.matlab.nodes import iterate_library_calls
from pyport.source.matlab.syntax import get_arguments, get_function_name, get_line, get_string_value, get_text

type Pass = Callable[[PassContext], Iterable[Edit]]

_PROBES = {
    **dict.fromkeys(("exist", "isfile", "isfolder", "isdir"), "pyport_record_probe("),
    **dict.fromkeys(("getenv", "isenv"), "pyport_record_environment("),
}


def _rewrite_named_arguments(context: PassContext) -> Iterator[Edit]:
    """Turn `LineWidth=2` into `'LineWidth', 2`, which Octave would otherwise run as an assignment."""
    for arguments in context.syntax.find("arguments"):
        for name, sign in pairwise(arguments.children):
            if sign.type == "=" and name.type == "identifier":
                yield replace_range(name.start_byte, sign.end_byte, f"'{get_text(name)}',")


def _record_probes(context: PassContext) -> Iterator[Edit]:
    """Only in the user's code, since what Octave's library probes is no dependency of the script."""
    for name, call in iterate_library_calls(context):
        if name in _PROBES and (arguments := get_arguments(call)) and get_string_value(arguments[-1]) != "var":
            yield wrap_node(arguments[0], _PROBES[name])


_COMPATIBILITY_PASSES: list[Pass] = [
    _rewrite_named_arguments,
    rewrite_argument_blocks,
    guard_try_statements,
    limit_loop_ranges,
    remove_abstract_methods,
    register_function_texts,
    rewrite_comparisons,
    rewrite_unicode_text,
    rewrite_strings,
    rewrite_calls,
    rewrite_formats,
    rewrite_divisions,
]
# Applied to every file. Where two passes wrap one node, the earlier is outside.
PASSES: list[Pass] = [mark_incidental_values, rewrite_handle_properties, _record_probes, *_COMPATIBILITY_PASSES]


def collect_edits(context: PassContext, extra_passes: Iterable[Pass] = ()) -> list[Edit]:
    return _run_passes(context, (*extra_passes, *PASSES))


def _run_passes(context: PassContext, passes: Iterable[Pass]) -> list[Edit]:
    edits = (edit for run_pass in passes for edit in run_pass(context))
    return [edit for edit in edits if edit.start < context.syntax.error_offset]


def rewrite_file(context: PassContext, edits: list[Edit]) -> str:
    return _rewrite_range(context, edits, 0, len(context.syntax.source))


def observe_file(context: PassContext, edits: list[Edit], extra_passes: Iterable[Pass]) -> str:
    """The file with `edits` and only the passes that observe it, for an engine that needs no compatibility."""
    passes = (*extra_passes, mark_incidental_values, _record_probes)
    source = context.syntax.source
    return apply_edits(source, [*edits, *_run_passes(context, passes)], 0, len(source))


def _rewrite_range(context: PassContext, edits: list[Edit], start: int, end: int) -> str:
    return rename_reserved_variables(context.syntax, apply_edits(context.syntax.source, edits, start, end))


def rewrite_helper(context: PassContext, edits: list[Edit]) -> str:
    """Octave defines a called script's local functions only once it reaches them, and before that finds its own."""
    syntax = context.syntax
    starts = {get_function_name(node): node.start_byte for node in syntax.functions}
    refusals = [
        wrap_statement(syntax, node, before="pyport_refuse_form('A script that another calls', 'local functions')")
        for node in syntax.statements
        if syntax.get_parent(node) == syntax.root
        if any(starts.get(name, 0) > node.start_byte for name in syntax.find_names(node))
    ]
    return rewrite_file(context, [*refusals, *edits, *add_fast_branches(syntax, edits)])


def rewrite_evaluated_code(context: PassContext) -> str:
    """The rewritten code of `context`, which is the argument of `eval` or `str2func`."""
    return rewrite_file(context, _run_passes(context, _COMPATIBILITY_PASSES))[:-1]


def rewrite_main_script(context: PassContext, edits: list[Edit]) -> tuple[str, dict[str, str]]:
    """The script's body, and each local function's code by name.

    Octave does not see functions at the end of a script, so each gets a file of its own.
    """
    syntax = context.syntax
    edits = [*_mark_lines(context), *edits, *_rewrite_own_name(context)]
    edits += list(add_fast_branches(syntax, edits))
    functions = {
        get_function_name(node): "\n" * (get_line(node) - 1)
        + _rewrite_range(context, edits, node.start_byte, node.end_byte)
        + "\n"
        for node in syntax.functions
    }
    edits += [replace_range(f.start_byte, f.end_byte, "\n" * get_text(f).count("\n")) for f in syntax.functions]
    return rewrite_file(context, edits), functions


def _mark_lines(context: PassContext) -> Iterator[Edit]:
    """Have the script record which top-level statement it is in, since a killed Octave has no stack trace."""
    syntax = context.syntax
    for node in syntax.statements:
        if syntax.get_parent(node) == syntax.root and node.start_byte < syntax.error_offset:
            is_instant = node.type == "assignment" and not syntax.find("function_call", node)
            if not is_instant:
                yield wrap_statement(syntax, node, before=f"pyport_record_event('line', '{get_line(node)}')")


def _rewrite_own_name(context: PassContext) -> Iterator[Edit]:
    for node in context.syntax.find("identifier"):
        if get_text(node) == "mfilename":
            yield replace_node(node, "pyport_get_script_name")
