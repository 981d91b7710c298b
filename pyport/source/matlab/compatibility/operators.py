"""The passes for matrix division and for the ordering of complex numbers."""

from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from pyport.source.matlab.compatibility.guards import Guard, find_evaluating_statement
from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_node
from pyport.source.matlab.nodes import get_operator
from pyport.source.matlab.syntax import get_operands

# With the index of the operand that is the matrix of the linear system.
_DIVISIONS = {"\\": ("pyport_mldivide(", 0), "/": ("pyport_mrdivide(", -1)}


def rewrite_divisions(context: PassContext) -> Iterator[Edit]:
    """Its edits turn an operator into a comma, so they must be inside any other edit of the same node."""
    inference = infer_values(context)
    for node in context.syntax.find("binary_operator"):
        operator = get_operator(node)
        if operator.type in _DIVISIONS:
            prefix, divisor_index = _DIVISIONS[operator.type]
            divisor = get_operands(node)[divisor_index]
            if not inference.is_scalar(divisor):
                guard = _guard_scalar_division(context, node, divisor) if operator.type == "/" else None
                yield replace(wrap_node(node, prefix), guard=guard)
                yield replace(replace_node(operator, ","), guard=guard)


def _guard_scalar_division(context: PassContext, division: Node, divisor: Node) -> tuple[Node, str] | None:
    """The statement of `division` and the condition that `divisor` is scalar, if it can be tested there."""
    guard, statement = Guard(context, division), find_evaluating_statement(context.syntax, division)
    guard.require_scalar(divisor)
    condition = guard.format_condition()
    return (statement, condition) if statement and condition else None


def rewrite_comparisons(context: PassContext) -> Iterator[Edit]:
    inference = infer_values(context)
    for node in context.syntax.find("comparison_operator"):
        if get_operator(node).type in ("<", "<=", ">", ">="):
            # MATLAB compares the real parts, and Octave the moduli.
            prefix = "real(" if context.is_library_function("real", node) else "builtin('real', "
            if not context.method_names.isdisjoint(("lt", "le", "gt", "ge")):
                prefix = "pyport_get_real_part("
            operands = get_compared_operands(node)
            yield from (wrap_node(operand, prefix) for operand in operands if not inference.is_real(operand))


def get_compared_operands(comparison: Node) -> list[Node]:
    """The grammar binds `&` and `|` tighter than a comparison, and MATLAB looser, so this looks through them."""
    operands = []
    for side, inner_side in ((0, -1), (-1, 0)):
        operand = get_operands(comparison)[side]
        while operand.type == "comparison_operator" or (
            operand.type == "binary_operator" and get_operator(operand).type in ("&", "|")
        ):
            operand = get_operands(operand)[inner_side]
        operands.append(operand)
    return operands
