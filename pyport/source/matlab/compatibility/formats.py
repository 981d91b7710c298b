"""The pass for sprintf and fprintf, in which MATLAB prints with %e a value that does not fit %d or %s.

Converting the format takes far longer than printing, so a call avoids it wherever its values are known to fit.
"""

from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from pyport.source.matlab.compatibility.guards import Guard, find_evaluating_statement
from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_node
from pyport.source.matlab.nodes import is_list, iterate_library_calls
from pyport.source.matlab.syntax import get_arguments, get_root_name, get_string_value

FORMAT_FUNCTIONS = ("sprintf", "fprintf")
_INTEGER_LETTERS, _FLOAT_LETTERS = frozenset("di"), frozenset("feEgG")


def rewrite_formats(context: PassContext) -> Iterator[Edit]:
    for name, call in iterate_library_calls(context):
        if name not in FORMAT_FUNCTIONS:
            continue
        condition, statement = _format_condition(context, call), find_evaluating_statement(context.syntax, call)
        redirection = replace_node(call.children[0], f"pyport_{name}")
        if condition is None:
            yield redirection
        elif condition and statement:
            yield replace(redirection, guard=(statement, condition))
        elif condition:
            yield replace_node(call.children[0], "feval")
            yield wrap_node(call.children[1], "", f"merge({condition}, '{name}', 'pyport_{name}'), ")


def _format_condition(context: PassContext, call: Node) -> str | None:
    """The code that tests whether Octave prints `call` as MATLAB does: '' if it always does, and None for no test."""
    arguments, flow = get_arguments(call), get_data_flow(context.syntax)
    if len(arguments) < 2 and not any(node.type == "string" or is_list(node) for node in arguments):
        return ""
    guard = Guard(context, call)
    if get_root_name(call) == "fprintf" and len(arguments) > 1 and not flow.find_literal(arguments[0]):
        file_id, *arguments = arguments
        if not infer_values(context).is_real(file_id) and "%" not in get_string_value(arguments[0]):
            guard.require_scalar(file_id)  # it may be a format, and the literal its value
    if not (literal := flow.find_literal(arguments[0])):
        return None
    conversions = get_string_value(literal).replace("%%", "").split("%")[1:]
    letters = [text.lstrip("-+ #0123456789.l")[:1] for text in conversions]
    if not all(map(str.isalpha, letters)):
        return None
    always_fits = len(arguments) == 1 or set(letters).isdisjoint("diuoxXcs")
    return guard.format_condition() if always_fits or _require_fit(guard, arguments[1:], letters) else None


def _require_fit(guard: Guard, values: list[Node], letters: list[str]) -> bool:
    """Have `guard` test that `values` fit the conversions with these `letters`. False if it cannot."""
    *leading_values, last_value = values
    last_letters = letters[len(leading_values) :]
    if not last_letters or not set(letters) <= {*_INTEGER_LETTERS, *_FLOAT_LETTERS, "s"}:
        return False
    if not leading_values and set(letters) <= _INTEGER_LETTERS and get_root_name(last_value):
        guard.require_real_array(last_value)
        guard.require_integers(last_value)
        return True
    if len(last_letters) > 1:
        if not set(last_letters) <= _FLOAT_LETTERS:
            return False
        guard.require_real_array(last_value, len(last_letters))
        values = leading_values
    for value, letter in zip(values, letters, strict=False):
        if letter == "s":
            guard.require_text(value)
        else:
            guard.require_scalar(value)
        if letter in _INTEGER_LETTERS:
            guard.require_integers(value)
    return True
