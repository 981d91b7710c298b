"""The pass that keeps the text of anonymous functions for `func2str`, `char` and displays."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, wrap_node
from pyport.source.matlab.nodes import is_list, iterate_library_calls, quote_text
from pyport.source.matlab.syntax import HANDLE_TYPES, get_arguments, get_operands, get_root_name, get_text


def register_function_texts(context: PassContext) -> Iterator[Edit]:
    syntax = context.syntax
    handles = list(_list_shown_handles(context))
    yield from (wrap_node(node, "pyport_convert_handle(") for node in handles)
    for assignment in syntax.assignments:
        if assignment.value.type in HANDLE_TYPES and not syntax.is_terminated(assignment.node):
            text = quote_text(f"{_format_code(assignment.target)} = {_format_code(assignment.value)}")
            node = assignment.node
            yield Edit(node.start_byte, node.end_byte, suffix=f"; builtin('disp', {text})", is_statement=True)
    if context.uses_function_text or handles:
        for node in syntax.find("lambda"):
            yield wrap_node(node, "pyport_register_function(", f", {quote_text(_format_code(node))})")


def _list_shown_handles(context: PassContext) -> Iterator[Node]:
    """The arguments of `char` and `disp` that may be function handles."""
    inference, flow = infer_values(context), get_data_flow(context.syntax)
    for name, call in iterate_library_calls(context):
        arguments = get_arguments(call)
        if name in ("char", "disp") and len(arguments) == 1 and not is_list(node := arguments[0]):
            is_handle = node.type in HANDLE_TYPES or (node.type == "identifier" and flow.is_function(node))
            is_reference = context.syntax.is_variable(get_root_name(node), node) and not inference.is_real(node)
            if is_handle or (name == "char" and is_reference):
                yield node


def _format_code(node: Node) -> str:
    """The code of `node` as MATLAB prints it: without spaces, and with explicit separators in brackets."""
    if node.type in ("matrix", "cell"):
        text, rows = get_text(node), (",".join(map(_format_code, get_operands(row))) for row in get_operands(node))
        return text[0] + ";".join(rows) + text[-1]
    if node.type == "string" or not node.children:
        return get_text(node)
    return "".join(_format_code(child) for child in node.children if child.type != "line_continuation")
