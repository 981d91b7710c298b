"""Which expressions define the variables of a MATLAB file, and which properties the variables get from them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from tree_sitter import Node

from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_operator
from pyport.source.matlab.syntax import (
    HANDLE_TYPES,
    Assignment,
    MatlabSyntax,
    get_arguments,
    get_operands,
    get_root_name,
    get_text,
)

type Variable = tuple[Node | None, str]  # a scope and a name
# Whether an assignment or a loop header gives the property, if the variables in the set have it.
type DefinitionTest = Callable[[Node, set[Variable]], bool]


class DataFlow:
    """The analysis ignores the order of statements."""

    def __init__(self, syntax: MatlabSyntax) -> None:
        self._syntax = syntax
        self.definitions: dict[Variable, list[Node]] = defaultdict(list)
        for assignment in syntax.assignments:
            self.definitions[assignment.scope, assignment.name].append(assignment.node)
        for iterator in syntax.find("iterator"):
            self.definitions[self.get_variable(iterator.named_children[0])].append(iterator)
        declarations = (*syntax.find("function_arguments"), *syntax.find("global_operator"))
        names = [name for node in declarations for name in syntax.find("identifier", node)]
        names += [name for node in syntax.find("lambda") for name in get_arguments(node)]
        self.external_variables = set(map(self.get_variable, names))  # which also get values from elsewhere

    def get_variable(self, node: Node) -> Variable:
        return self._syntax.get_scope(node), get_root_name(node)

    def list_values(self, node: Node) -> list[Node]:
        """The expressions that are assigned to the variable of `node` or to a part of it, also by a loop."""
        return [get_operands(definition)[-1] for definition in self.definitions.get(self.get_variable(node), ())]

    def find_only_value(self, node: Node) -> Node | None:
        """The expression in the only definition of the variable `node`, if that assigns the whole variable."""
        definitions = self.definitions.get(self.get_variable(node), [])
        if node.type != "identifier" or len(definitions) != 1 or definitions[0].type != "assignment":
            return None
        target, *_, value = get_operands(definitions[0])
        return value if target.type == "identifier" else None

    def find_literal(self, node: Node) -> Node | None:
        """The string literal that `node` certainly evaluates to."""
        value = node if self.get_variable(node) in self.external_variables else self.find_only_value(node) or node
        return value if value.type == "string" else None

    def is_function(self, node: Node) -> bool:
        """Whether the variable of `node` is assigned a function handle."""
        return any(value.type in HANDLE_TYPES for value in self.list_values(node))

    def list_updates(self, loop: Node) -> list[Assignment]:
        """The assignments in `loop`."""
        return [item for item in self._syntax.assignments if loop.start_byte <= item.node.start_byte < loop.end_byte]

    def carries_state(self, loop: Node) -> bool:
        """Whether `loop` computes something beyond one iteration. If it does not, what it prints is its result."""
        updates = self.list_updates(loop)
        first_updates = {update.name: update for update in reversed(updates)}
        if any(update.target.type != "identifier" for update in first_updates.values()):
            return True
        targets = {update.target.id for update in updates}
        reads = (node for node in self._syntax.find("identifier", loop) if node.id not in targets)
        return any(
            (first := first_updates.get(get_text(node))) and node.end_byte <= first.node.end_byte for node in reads
        )

    def is_periodic(self, condition: Node, loop: Node) -> bool:
        """Whether `condition`, like `mod(k, 10) == 0`, selects iterations of `loop` by their count and not by data."""
        is_disjunction = condition.type == "boolean_operator" and get_operator(condition).type == "||"
        if condition.type == "parenthesis" or is_disjunction:
            return any(self.is_periodic(operand, loop) for operand in get_operands(condition))
        syntax, updates = self._syntax, self.list_updates(loop)
        changing_names = {get_text(node.named_children[0]) for node in syntax.find("iterator", loop)}
        changing_names |= {update.name for update in updates}
        for update in updates:
            step = find_step(update)
            is_counter = step is not None and syntax.find_names(step).isdisjoint(changing_names)
            if not is_counter and update.name in syntax.find_names(condition):
                return False
        calls = syntax.find("function_call", condition)
        functions = {get_root_name(call) for call in calls if syntax.find_names(call) & changing_names} - {"abs"}
        return bool(functions) and functions <= list_functions("periodic")

    def find_certain_variables(self, test: DefinitionTest) -> set[Variable]:
        """The largest set of variables of which every definition passes `test`."""
        variables = self.definitions.keys() - self.external_variables
        while failed := {v for v in variables if not all(test(node, variables) for node in self.definitions[v])}:
            variables -= failed
        return variables

    def find_possible_variables(self, test: DefinitionTest, initial_variables: Iterable[Variable]) -> set[Variable]:
        """The smallest superset of `initial_variables` that has each variable of which a definition passes `test`."""
        variables = set(initial_variables)
        while found := {
            variable
            for variable, nodes in self.definitions.items()
            if variable not in variables and any(test(node, variables) for node in nodes)
        }:
            variables |= found
        return variables


def find_step(update: Assignment) -> Node | None:
    """The `step` of an `update` such as `k = k + step` or `k = k - step`."""
    if update.value.type != "binary_operator" or get_operator(update.value).type not in ("+", "-"):
        return None
    steps = [node for node in get_operands(update.value) if get_text(node) != get_text(update.target)]
    return steps[0] if len(steps) == 1 else None


@lru_cache(maxsize=64)
def get_data_flow(syntax: MatlabSyntax) -> DataFlow:
    return DataFlow(syntax)
