"""Recognise the loop counters of a MATLAB script, and the variables that hold indices."""

import re
from collections import defaultdict

from tree_sitter import Node

from pyport.model.facts import find_successors
from pyport.source.matlab.data_flow import find_step
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.syntax import (
    LOOP_TYPES,
    Assignment,
    MatlabSyntax,
    get_function_name,
    get_operands,
    get_root_name,
    get_text,
    list_output_names,
)


def find_counting_loop(syntax: MatlabSyntax, update: Assignment) -> Node | None:
    """The `while` loop around `update`, if that is `k = k + 1` and the loop only compares k with a bound."""
    block = syntax.get_parent(update.node)
    loop = block and syntax.get_parent(block)
    if not loop or loop.type != "while_statement":
        return None
    if not re.fullmatch(r"[1-9]\d*", get_text(find_step(update))):
        return None
    condition = get_operands(loop)[0]
    while condition.type == "parenthesis":
        condition = get_operands(condition)[0]
    is_bound = condition.type == "comparison_operator" and update.name in map(get_text, get_operands(condition))
    return loop if is_bound else None


def can_break(syntax: MatlabSyntax, loop: Node) -> bool:
    broken_loops = [syntax.list_enclosing(node, LOOP_TYPES)[0] for node in syntax.find("break_statement", loop)]
    return loop in broken_loops or bool(syntax.find("return_statement", loop))


def list_index_names(syntax: MatlabSyntax) -> set[str]:
    """The names whose last assignment is a loop counter, an index output such as that of `find`, or a copy of one."""
    outputs = {get_function_name(node): list_output_names(node) for node in syntax.find("function_definition")}
    names = {get_text(node.named_children[0]) for node in syntax.find("iterator") if node.named_children}
    copies: dict[str, set[str]] = defaultdict(set)
    last_assignments = {(assignment.scope, assignment.name): assignment for assignment in syntax.assignments}
    for assignment in last_assignments.values():
        function, index = get_root_name(assignment.value), assignment.output_index or 0
        if function in list_functions(f"index_output_{index + 1}") or find_counting_loop(syntax, assignment):
            names.add(assignment.name)
        if index < len(outputs.get(function, ())):
            copies[outputs[function][index]].add(assignment.name)
        else:
            for source in _list_copied_names(assignment.value):
                copies[source].add(assignment.name)
    return names | find_successors(copies, names)


def _list_copied_names(value: Node) -> list[str]:
    if value.type in ("matrix", "row", "cell", "parenthesis", "postfix_operator"):
        return [name for operand in get_operands(value) for name in _list_copied_names(operand)]
    return [get_root_name(value)]
