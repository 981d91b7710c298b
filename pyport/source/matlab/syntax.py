"""The syntax tree of a MATLAB file, indexed for the analyses and the rewriting passes."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import tree_sitter_matlab
from tree_sitter import Language, Node, Parser

from pyport.source.matlab.library import list_functions

_LANGUAGE = Language(tree_sitter_matlab.language())
_LITERAL_DATA = re.compile(rb"\[[-+.,;\s\deE]{200,}\]")
_SPACED_TRANSPOSE = re.compile(rb"^([^'\"%\n]*[\w)\]]) +'(?=[^'\n]*$)", re.MULTILINE)
_NOT_STATEMENTS = {"comment", "line_continuation", "function_definition", "class_definition"}
ARITHMETIC_TYPES = ("binary_operator", "unary_operator", "postfix_operator", "parenthesis")
HANDLE_TYPES = ("lambda", "handle_operator")
LOOP_TYPES = ("for_statement", "while_statement")
BRANCH_TYPES = ("if_statement", "switch_statement")
COMPOUND_TYPES = (*LOOP_TYPES, *BRANCH_TYPES, "try_statement")


def get_text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def get_line(node: Node) -> int:
    return node.start_point[0] + 1


def get_root_name(node: Node) -> str:
    """The name that `a`, `a(1)`, `a{2}.b` or the command `a b` starts with, or '' for other expressions."""
    while node.type in ("function_call", "field_expression", "command"):
        node = node.named_children[0]
    return get_text(node) if node.type in ("identifier", "command_name") else ""


def get_path(node: Node) -> str:
    """The reference `node` without subscripts, so `a.b` for `a(1).b{2}`, or '' for any other expression."""
    names = [get_root_name(part) for part in node.named_children] if node.type == "field_expression" else []
    return ".".join(names) if names and all(names) else get_root_name(node)


def get_operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type not in ("comment", "line_continuation")]


def find_child(node: Node | None, node_type: str) -> Node | None:
    """The first child of `node` that has the type `node_type`."""
    return next((child for child in node.children if child.type == node_type), None) if node else None


def list_targets(left: Node) -> list[Node]:
    """The targets in `left`, which is the left side of an assignment: one, or several in brackets."""
    return get_operands(left) if left.type == "multioutput_variable" else [left]


def get_arguments(call: Node) -> list[Node]:
    arguments = find_child(call, "arguments")
    return get_operands(arguments) if arguments else []


def get_string_value(node: Node) -> str:
    """The characters of a string literal or of a command's argument."""
    text = get_text(node)
    return text[1:-1].replace(text[0] * 2, text[0]) if text[:1] in ("'", '"') else text


def is_placeholder(value: Node) -> bool:
    """Whether `value` only preallocates an array, as `zeros(n)` and `[]` do."""
    is_empty_literal = value.type in ("matrix", "cell") and not value.named_children
    return is_empty_literal or get_root_name(value) in list_functions("placeholder")


def _respace_operators(source: bytes, root: Node) -> bytes:
    """Avoid two faults of the grammar: it reads `1./x` as `1. / x`, and rejects the transpose in `a = b ';`."""

    def separate(match: re.Match[bytes]) -> bytes:
        node = root.descendant_for_byte_range(*match.span())
        return b" ." if node and node.type == "number" else b"."

    source = re.sub(rb"(?<=\d)\.(?=[*/\\^])", separate, source)
    return _SPACED_TRANSPOSE.sub(rb"\1'", source) if root.has_error else source


@dataclass(frozen=True)
class Assignment:
    node: Node
    target: Node
    value: Node
    output_index: int | None  # the target's index in `[a, b] = f()`
    name: str
    scope: Node | None


class MatlabSyntax:
    """A scope is a function's definition, or None for the body of a script."""

    def __init__(self, code: str) -> None:
        self.source = (code + "\n").encode()  # the grammar needs a final newline
        self.root = Parser(_LANGUAGE).parse(self.source).root_node
        if (respaced := _respace_operators(self.source, self.root)) != self.source:
            self.source, self.root = respaced, Parser(_LANGUAGE).parse(respaced).root_node
        self._nodes: dict[str, list[Node]] = defaultdict(list)
        self._parents: dict[int, Node] = {}  # Node.parent searches from the root on each call
        self._scopes: dict[int, Node | None] = {}
        self._terminated_ids: set[int] = set()
        self.statements: list[Node] = []
        self._index_nodes()
        self.functions = [node for node in self.root.named_children if node.type == "function_definition"]

    def _index_nodes(self) -> None:
        stack: list[tuple[Node, Node | None]] = [(self.root, None)]
        while stack:
            node, scope = stack.pop()
            self._nodes[node.type].append(node)
            self._scopes[node.id] = scope
            if node.type == "matrix" and _LITERAL_DATA.fullmatch(node.text or b""):
                continue
            children = node.named_children
            if node.type in ("source_file", "block"):
                self.statements += [child for child in children if child.type not in _NOT_STATEMENTS]
                tokens = [token for token in node.children if token.type != "line_continuation"]
                self._terminated_ids |= {token.id for token, following in pairwise(tokens) if following.type == ";"}
            for child in reversed(children):
                self._parents[child.id] = node
                stack.append((child, node if node.type == "function_definition" else scope))
        self.statements.sort(key=lambda statement: statement.start_byte)

    def find(self, node_type: str, within: Node | None = None) -> list[Node]:
        """The nodes of this type in source order, in the whole file or `within` a node."""
        nodes = self._nodes.get(node_type, [])
        if within is None:
            return nodes
        start, end = (bisect_left(nodes, b, key=lambda n: n.start_byte) for b in (within.start_byte, within.end_byte))
        return [node for node in nodes[start:end] if node.end_byte <= within.end_byte]

    def get_parent(self, node: Node) -> Node | None:
        return self._parents.get(node.id)

    def iterate_ancestors(self, node: Node) -> Iterator[Node]:
        while parent := self._parents.get(node.id):
            yield parent
            node = parent

    def list_enclosing(self, node: Node, node_types: Container[str]) -> list[Node]:
        """The ancestors of `node` that have one of `node_types`, the innermost first."""
        return [ancestor for ancestor in self.iterate_ancestors(node) if ancestor.type in node_types]

    def get_scope(self, node: Node) -> Node | None:
        return self._scopes.get(node.id)

    def is_terminated(self, statement: Node) -> bool:
        """Whether a semicolon suppresses the statement's display."""
        return statement.id in self._terminated_ids

    def is_statement(self, node: Node) -> bool:
        parent = self.get_parent(node)
        return parent is not None and parent.type in ("source_file", "block")

    def is_field_name(self, node: Node) -> bool:
        """Whether an identifier or a call is the `b` or the `b(1)` of `a.b(1)`."""
        parent = self.get_parent(node)
        if parent and parent.type == "function_call" and parent.start_byte == node.start_byte:
            node, parent = parent, self.get_parent(parent)
        return bool(parent and parent.type == "field_expression" and parent.start_byte != node.start_byte)

    def find_names(self, within: Node) -> set[str]:
        """The variables and functions that the node refers to."""
        nodes = (*self.find("identifier", within), *self.find("command_name", within))
        return {get_text(node) for node in nodes if not self.is_field_name(node)}

    def is_variable(self, name: str, node: Node) -> bool:
        """Whether `name` is assigned or declared in the scope of `node`."""
        scope = self.get_scope(node)
        while name not in self._variables.get(scope, ()):
            if scope is None or (scope := self.get_scope(scope)) is None:
                return False
        return True

    def precedes_assignment(self, name: str, node: Node) -> bool:
        """Whether `node` always runs before the script's body first assigns `name`, as the call in `cov = cov(x)`."""
        first = self._first_assignments.get(name)
        if not first or self.get_scope(node) is not None or name in self._declared_names[None]:
            return False
        loops = self.list_enclosing(node, LOOP_TYPES)
        end = (loops[-1] if loops else node).end_byte
        return end <= first.node.start_byte or (
            not loops and first.value.start_byte <= node.start_byte < first.value.end_byte
        )

    @cached_property
    def _first_assignments(self) -> dict[str, Assignment]:
        return {assignment.name: assignment for assignment in reversed(self.assignments) if assignment.scope is None}

    @cached_property
    def _variables(self) -> dict[Node | None, set[str]]:
        variables = defaultdict(set, {scope: set(names) for scope, names in self._declared_names.items()})
        for assignment in self.assignments:
            variables[assignment.scope].add(assignment.name)
        return variables

    @cached_property
    def _declared_names(self) -> dict[Node | None, set[str]]:
        variables: dict[Node | None, set[str]] = defaultdict(set)
        kinds = ("function_arguments", "function_output", "global_operator", "persistent_operator")
        declarations = [node for kind in kinds for node in self.find(kind)]
        names = [name for node in declarations for name in self.find("identifier", node)]
        names += [name for node in self.find("lambda") for name in get_arguments(node)]
        headers = (*self.find("iterator"), *self.find("catch_clause"))
        names += [node.named_children[0] for node in headers if node.named_children]
        for name in names:
            variables[self.get_scope(name)].add(get_text(name))
        return variables

    @cached_property
    def assignments(self) -> list[Assignment]:
        assignments = []
        for node in self.find("assignment"):
            left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
            if not left or not right:
                continue
            for index, target in enumerate(list_targets(left)):
                if name := get_root_name(target):
                    output_index = None if target == left else index
                    assignments.append(Assignment(node, target, right, output_index, name, self.get_scope(node)))
        return assignments

    @cached_property
    def function_names(self) -> frozenset[str]:
        """The functions that the file defines, at any depth."""
        return frozenset(map(get_function_name, self.find("function_definition")))

    @cached_property
    def words(self) -> frozenset[str]:
        """Every identifier and literal that could name a function or a file."""
        node_types = ("identifier", "command_name", "string_content", "command_argument")
        return frozenset(get_text(node) for node_type in node_types for node in self.find(node_type))

    @cached_property
    def error_offset(self) -> int:
        """The start of the first top-level node that does not parse. Octave-only syntax is such an error."""
        # Under a root that is an error itself, a bare keyword starts the statement that has no end.
        nodes = (node for node in self.root.children if node.has_error or (not node.is_named and node.type.isalpha()))
        return next((node.start_byte for node in nodes), len(self.source))


def get_function_name(function: Node) -> str:
    return get_text(function.child_by_field_name("name"))


def list_output_names(function: Node) -> list[str]:
    outputs = find_child(function, "function_output")
    return [get_text(name) for name in list_targets(outputs.named_children[0])] if outputs else []


def list_input_names(function: Node) -> list[str]:
    inputs = find_child(function, "function_arguments")
    return [get_text(name) for name in get_operands(inputs)] if inputs else []


@lru_cache(maxsize=512)
def parse_matlab(code: str) -> MatlabSyntax:
    return MatlabSyntax(code)
