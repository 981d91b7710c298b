"""Which expressions are certainly scalar, real or whole numbers, so that their operators and formats need no guard."""

import re
from functools import cached_property, lru_cache

from tree_sitter import Node

from pyport.source.matlab.data_flow import Variable, get_data_flow
from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_library_name, get_operator
from pyport.source.matlab.syntax import ARITHMETIC_TYPES, get_arguments, get_operands, get_root_name, get_text

_LOGICAL_TYPES = ("comparison_operator", "boolean_operator", "not_operator")


class ValueInference:
    def __init__(self, context: PassContext) -> None:
        self._context, self._syntax = context, context.syntax
        self._flow = get_data_flow(context.syntax)

    def is_scalar(self, node: Node) -> bool:
        return self._test_scalar(node, self._scalar_variables)

    def is_real(self, node: Node) -> bool:
        return self._test_real(node, self._real_variables)

    def is_integer(self, node: Node) -> bool:
        """Whether every element of `node` is a whole number that %d prints as such."""
        return self._test_integer(node, self._integer_variables)

    @cached_property
    def _scalar_variables(self) -> set[Variable]:
        return self._flow.find_certain_variables(self._defines_scalar)

    @cached_property
    def _real_variables(self) -> set[Variable]:
        return self._flow.find_certain_variables(lambda node, known: self._test_real(get_operands(node)[-1], known))

    @cached_property
    def _integer_variables(self) -> set[Variable]:
        return self._flow.find_certain_variables(lambda node, known: self._test_integer(get_operands(node)[-1], known))

    def _defines_scalar(self, definition: Node, known: set[Variable]) -> bool:
        target, value = get_operands(definition)[0], get_operands(definition)[-1]
        if definition.type == "iterator":
            return value.type == "range"
        if target.type == "multioutput_variable":
            return get_library_name(self._context, value) == "size" and len(get_operands(target)) > 1
        return target.type == "identifier" and self._test_scalar(value, known)

    def _is_known_name(self, node: Node, known: set[Variable]) -> bool:
        name = get_text(node)
        is_constant = name in list_functions("constant") and self._context.is_library_function(name, node)
        return is_constant or self._flow.get_variable(node) in known

    def _test_scalar(self, node: Node, known: set[Variable]) -> bool:
        if node.type == "identifier":
            return self._is_known_name(node, known)
        if node.type in ARITHMETIC_TYPES:
            return all(self._test_scalar(operand, known) for operand in get_operands(node))
        if node.type != "function_call" or node.children[0].type != "identifier" or node.children[-1].type != ")":
            return node.type in ("number", "end_keyword")
        name, arguments = get_library_name(self._context, node), get_arguments(node)
        if name == "size":
            return len(arguments) == 2 and self._test_scalar(arguments[1], known)
        is_indexing = self._syntax.is_variable(get_root_name(node), node) and not self._flow.is_function(node)
        if name in list_functions("keeps_scalar") or is_indexing:
            return bool(arguments) and all(self._test_scalar(argument, known) for argument in arguments)
        return name in list_functions("scalar")

    def _test_real(self, node: Node, known: set[Variable]) -> bool:
        operands = get_operands(node)
        if node.type == "identifier":
            return self._is_known_name(node, known)
        if node.type == "number":
            return not re.search("[ij]$", get_text(node))
        if node.type == "binary_operator" and "^" in get_operator(node).type:
            return get_text(operands[-1]).isdigit() and self._test_real(operands[0], known)
        if node.type in (*ARITHMETIC_TYPES, "matrix", "row"):
            return all(self._test_real(operand, known) for operand in operands)
        if node.type == "function_call":
            name = get_library_name(self._context, node)
            if name in list_functions("keeps_real"):
                return all(self._test_real(argument, known) for argument in get_arguments(node))
            return name in list_functions("real") or self._flow.get_variable(node) in known
        if node.type == "string":
            return get_text(node).startswith("'")
        return node.type in (*_LOGICAL_TYPES, "range", "end_keyword")

    def _test_integer(self, node: Node, known: set[Variable]) -> bool:
        # Products and rounded values are excluded, since they can exceed the range of %d.
        operands = get_operands(node)
        if node.type == "number":
            return bool(re.fullmatch(r"\d{1,12}", get_text(node)))
        if node.type == "range":
            return all(self._test_integer(operand, known) for operand in operands[:-1])
        if node.type in ("binary_operator", "unary_operator", "parenthesis"):
            is_sum = get_operator(node).type in ("+", "-", "(")
            return is_sum and all(self._test_integer(operand, known) for operand in operands)
        name = get_library_name(self._context, node)
        if name in list_functions("keeps_integer"):
            return all(self._test_integer(argument, known) for argument in get_arguments(node))
        if node.type in ("identifier", "function_call") and not name:
            return self._flow.get_variable(node) in known
        return name in list_functions("integer") or node.type in _LOGICAL_TYPES


@lru_cache(maxsize=16)
def infer_values(context: PassContext) -> ValueInference:
    """The inference for `context`, which its passes share."""
    return ValueInference(context)
