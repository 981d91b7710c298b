"""The pass that perturbs inexact operands wherever rounding errors can be amplified."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.edits import Edit, PassContext, wrap_node
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_operator, is_list, iterate_library_calls
from pyport.source.matlab.syntax import MatlabSyntax, get_arguments, get_operands, get_root_name, get_text

_VALUE_CALL = "pyport_perturb_value(..., 1)"
_FACTOR_CALL = "pyport_perturb_factor(...)"
# The right operand of + or - has its own weight, so that it cannot cancel the left operand's perturbation.
_ADDEND_CALL = "pyport_perturb_value(..., 0.5)"


def perturb_operands(context: PassContext) -> Iterator[Edit]:
    yield from _restore_counts(context.syntax)
    # A function handle is a variable too, so a name is known to be an array only if it is assigned by index.
    array_names = {item.name for item in context.syntax.assignments if item.target.type == "function_call"}
    for node, call in _select_operands(context):
        if not (_is_unaffected(context, node, call) or is_list(node) or _is_discrete(context, node, array_names)):
            yield wrap_node(node, *call.split("..."))


def _is_unaffected(context: PassContext, node: Node, call: str) -> bool:
    """Whether `call` certainly returns the value of `node` as it is. In a loop, such calls take most of the time."""
    if node.type == "string" or (node.type == "number" and get_text(node).isdigit()):
        return True
    if call == _FACTOR_CALL:
        return infer_values(context).is_scalar(node)
    return call in (_VALUE_CALL, _ADDEND_CALL) and infer_values(context).is_integer(node)


def _restore_counts(syntax: MatlabSyntax) -> Iterator[Edit]:
    """A size such as `n = (b - a) / h` must stay whole."""
    uses = [call for call in syntax.find("function_call") if get_root_name(call) in list_functions("sized")]
    names = {name for call in uses for name in syntax.find_names(call)}
    for assignment in syntax.assignments:
        if assignment.name in names and assignment.value.type == "binary_operator":
            yield wrap_node(assignment.value, "pyport_restore_count(")


def _select_operands(context: PassContext) -> Iterator[tuple[Node, str]]:
    syntax = context.syntax
    for node in syntax.find("binary_operator"):
        operator, operands = get_operator(node).type, get_operands(node)
        if operator in ("+", "-"):
            yield from zip(operands, (_VALUE_CALL, _ADDEND_CALL), strict=False)
        elif operator == "\\":
            yield from ((operand, "pyport_perturb_matrix(...)") for operand in operands)
        elif operator in ("*", "/") and all(operand.type != "number" for operand in operands):
            yield from ((operand, _FACTOR_CALL) for operand in operands)
    for node in syntax.find("range"):
        parent = syntax.get_parent(node)
        if len(get_operands(node)) == 3 and parent and parent.type != "iterator":
            yield node, "pyport_perturb_grid(...)"
    yield from _select_arguments(context)


def _select_arguments(context: PassContext) -> Iterator[tuple[Node, str]]:
    for name, call in iterate_library_calls(context):
        if name == "linspace" and not context.syntax.is_statement(call):
            yield call, "pyport_perturb_grid(...)"
        elif name in list_functions("inexact", "amplifier"):
            count = 2 if name in list_functions("two_operands") else 1
            if name in list_functions("three_operands"):
                count = 3
            wrapper = "pyport_perturb_matrix(...)" if name in list_functions("inexact") else _VALUE_CALL
            yield from ((argument, wrapper) for argument in get_arguments(call)[:count])


def _is_discrete(context: PassContext, node: Node, array_names: set[str]) -> bool:
    if context.syntax.find("end_keyword", node) and not context.syntax.find("function_call", node):
        return True
    for ancestor in context.syntax.iterate_ancestors(node):
        if ancestor.type in ("range", "property"):
            return True
        if ancestor.type == "function_call":
            name = get_root_name(ancestor)
            uses_end = context.syntax.is_variable(name, node) and context.syntax.find("end_keyword", ancestor)
            is_subscript = uses_end or name in array_names
            if name in list_functions("sized", "rounding") or is_subscript:
                return True
    return False
