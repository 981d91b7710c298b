"""Run-time conditions under which a statement needs no replacement.

In Octave a call of a replacement takes longer than most statements, and a few tests by built-in functions do not.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from operator import attrgetter

from tree_sitter import Node

from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, apply_edits, replace_range
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_library_name, get_operator
from pyport.source.matlab.syntax import (
    ARITHMETIC_TYPES,
    COMPOUND_TYPES,
    MatlabSyntax,
    get_arguments,
    get_operands,
    get_root_name,
    get_text,
)

_GUARD_FUNCTIONS = ("feval", "merge", "size_equal", "isreal", "ischar", "isstruct", "isvector", "numel")
_BINARY_FUNCTIONS = ("size", "mod", "rem", "min", "max")
# The quotient overflows from 2^50 on, and the sum rounds to a whole number. Operators are faster than a call of `fix`.
_INTEGER_TEST = f"({{0}}) / {2.0**-974!r} * {2.0**-974!r} + {3 * 2**51} - {3 * 2**51} == ({{0}})"


class Guard:
    """Collects tests of expressions. A test evaluates source text, which must have no effect and need no rewriting."""

    def __init__(self, context: PassContext, node: Node) -> None:
        """The tests will run just before `node`."""
        self._context, self._inference = context, infer_values(context)
        self._class_tests: list[str] = []
        self._scalars: list[str] = []
        self._value_tests: list[str] = []
        self._is_possible = all(context.is_library_function(name, node) for name in _GUARD_FUNCTIONS)

    def format_condition(self) -> str | None:
        """The code that tests all requirements: '' if they hold without a test, and None if one cannot be tested."""
        # The runtime's string class overloads size_equal, so that a string is no scalar here.
        size_tests = [f"size_equal(0, {', '.join(dict.fromkeys(self._scalars))})"] if self._scalars else []
        condition = " && ".join(dict.fromkeys([*self._class_tests, *size_tests, *self._value_tests]))
        return condition if self._is_possible and "\n" not in condition else None

    def require_scalar(self, node: Node) -> None:
        """Only variables and their elements are tested, so that no operation on a large array runs twice."""
        if self._inference.is_scalar(node) and self._inference.is_real(node):
            return
        name, arguments = get_library_name(self._context, node), get_arguments(node)
        if name in list_functions("reduces_vector") and len(arguments) == 1:
            self._require_small_vector(arguments[0])
        elif node.type in ARITHMETIC_TYPES or name in list_functions("keeps_scalar"):
            operands = arguments if name else get_operands(node)
            for operand in operands:
                self.require_scalar(operand)
        elif node.type == "function_call" and node.children[-1].type == ")":
            self._require_variable(node)
            for subscript in arguments:
                self.require_scalar(subscript)
        else:
            self._require_variable(node)
            self._scalars.append(get_text(node))

    def require_integers(self, node: Node) -> None:
        if not self._inference.is_integer(node):
            self._require_repeatable(node)
            self._value_tests.append(_INTEGER_TEST.format(get_text(node)))

    def require_text(self, node: Node) -> None:
        name, arguments = get_library_name(self._context, node), get_arguments(node)
        source = arguments[0] if name in ("repmat", "sprintf") and arguments else node
        literal = get_data_flow(self._context.syntax).find_literal(source)
        if name not in list_functions("text") and not get_text(literal).startswith("'"):
            self._require_variable(node)
            self._value_tests.append(f"ischar({get_text(node)})")

    def require_real_array(self, node: Node, element_count: int | None = None) -> None:
        self._require_variable(node)
        if not self._inference.is_real(node):
            self._value_tests.append(f"isreal({get_text(node)})")
        if element_count is not None:
            self._value_tests.append(f"numel({get_text(node)}) == {element_count}")

    def _require_small_vector(self, node: Node) -> None:
        self._require_repeatable(node)
        names = sorted(
            name for name in self._context.syntax.find_names(node) if self._context.syntax.is_variable(name, node)
        )
        self._value_tests += [*(f"numel({name}) < 1000" for name in names), f"isvector({get_text(node)})"]

    def _require_repeatable(self, node: Node) -> None:
        name = get_library_name(self._context, node)
        if node.type in (*ARITHMETIC_TYPES, "range"):
            operands = get_operands(node)
            if get_operator(node).type in ("/", "\\"):
                self.require_scalar(operands[-1 if get_operator(node).type == "/" else 0])
        elif name in list_functions("scalar", "keeps_scalar") or name == "size":
            operands = get_arguments(node)
            self._is_possible &= len(operands) == 1 or (len(operands) == 2 and name in _BINARY_FUNCTIONS)
        else:
            operands = []
            if node.type not in ("number", "end_keyword", "spread_operator"):
                self._require_variable(node)
        for operand in operands:
            self._require_repeatable(operand)

    def _require_variable(self, node: Node) -> None:
        """Require that `node` is one value: a variable or a part of one, and no call of a handle or a method."""
        name = get_root_name(node)
        if not self._context.syntax.is_variable(name, node) or self._context.is_library_function(name, node):
            self._is_possible = False
        elif node.type == "field_expression":
            for part in get_operands(node):
                self._require_container(node, part)
        elif node.type != "identifier":
            self._require_container(node, node)

    def _require_container(self, reference: Node, part: Node) -> None:
        """Require the class that the subscript or the field after the name in `part` of `reference` needs."""
        source, start = self._context.syntax.source, reference.start_byte
        is_last = part.end_byte == reference.end_byte
        if part.type == "function_call" and part.children[0].type == "identifier":
            array, has_braces = source[start : part.children[0].end_byte].decode(), part.children[-1].type == "}"
            for subscript in get_arguments(part):
                self._require_repeatable(subscript)
                if has_braces:
                    self.require_scalar(subscript)
            if not has_braces and not (part == reference and self._inference.is_real(part)):
                self._class_tests.append(f"isreal({array})" if is_last else f"isstruct({array})")
        elif part.type != "identifier":
            self._is_possible = False
        if not is_last:
            structure = source[start : part.end_byte].decode()
            if not structure.endswith(")"):
                self._class_tests.append(f"isstruct({structure})")
            self._scalars.append(structure)


def find_evaluating_statement(syntax: MatlabSyntax, node: Node) -> Node | None:
    """The simple statement that evaluates `node` whenever it runs, if there is one."""
    for ancestor in (node, *syntax.iterate_ancestors(node)):
        if ancestor.type in (*COMPOUND_TYPES, "lambda", "boolean_operator", "function_definition", "class_definition"):
            return None
        if syntax.is_statement(ancestor):
            return ancestor
    return None


def add_fast_branches(syntax: MatlabSyntax, edits: list[Edit]) -> Iterator[Edit]:
    """Turn each statement with guarded `edits` into `if GUARDS, STATEMENT WITHOUT THEM; else STATEMENT; end`."""
    guards: dict[Node, list[str]] = defaultdict(list)
    for edit in edits:
        if edit.guard:
            guards[edit.guard[0]].append(edit.guard[1])
    copy_edits = [edit for edit in edits if not edit.guard and not edit.is_statement]
    copy_edits += [replace_range(node.start_byte, node.end_byte, " ") for node in syntax.find("line_continuation")]
    copy_edits.sort(key=attrgetter("start"))
    for statement, conditions in guards.items():
        start, end = statement.start_byte, statement.end_byte
        first, last = (bisect_left(copy_edits, offset, key=attrgetter("start")) for offset in (start, end))
        code = apply_edits(syntax.source, copy_edits[first:last], start, end)
        if "\n" not in code:  # every line keeps its number
            terminator = ";" if syntax.is_terminated(statement) else ","
            prefix = f"if {' && '.join(dict.fromkeys(conditions))}, {code}{terminator} else, "
            yield Edit(start, end, prefix, f"{terminator} end", is_statement=True)
