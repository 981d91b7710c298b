"""Where a MATLAB script assigns its variables, and where their final values flow."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from tree_sitter import Node

from pyport.model.facts import CALL_SINK, FIGURE_SINK, Facts, Position, Write, name_field_node, name_line_sink
from pyport.source.matlab.incidental import GRAPHICS_FUNCTIONS
from pyport.source.matlab.indices import can_break, find_counting_loop, list_index_names
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.output import PRINT_FUNCTIONS, WRITE_FUNCTIONS
from pyport.source.matlab.syntax import (
    BRANCH_TYPES,
    COMPOUND_TYPES,
    LOOP_TYPES,
    Assignment,
    MatlabSyntax,
    get_arguments,
    get_line,
    get_operands,
    get_path,
    get_root_name,
    get_string_value,
    get_text,
    parse_matlab,
)


@lru_cache(maxsize=64)
def analyze_matlab(code: str) -> Facts:
    syntax = parse_matlab(code)
    writes: dict[str, list[Write]] = defaultdict(list)
    for name, write in sorted(_list_writes(syntax), key=lambda item: item[1].position):
        writes[name].append(write)
    flows: dict[str, set[str]] = defaultdict(set)
    consumed_names = set()
    loop_ends = _find_loop_ends(syntax)
    for name, field_nodes, position, targets in _list_reads(syntax):
        # Only a read of the final value says something about it.
        overwrites = [w for w in writes.get(name, ()) if not w.is_update and not w.is_conditional]
        if not overwrites or position > overwrites[-1].statement_position:
            for node in (name, *field_nodes):
                flows[node] |= targets
        if name in writes and position > max(writes[name][-1].position, loop_ends.get(name, (0, 0))):
            consumed_names.add(name)
    return Facts(
        dict(writes),
        syntax.words,
        dict(flows),
        frozenset(consumed_names),
        size_only_names=frozenset(consumed_names - _list_value_reads(syntax)),
        index_names=frozenset(list_index_names(syntax)),
        field_names=frozenset(_list_field_names(syntax)),
    )


def _find_loop_ends(syntax: MatlabSyntax) -> dict[str, Position]:
    """Where the last loop of each counter ends. Only a later statement reads its final value."""
    loops = [(get_text(node.named_children[0]), syntax.get_parent(node)) for node in syntax.find("iterator")]
    loops += [(assignment.name, find_counting_loop(syntax, assignment)) for assignment in syntax.assignments]
    ends = [(name, loop.end_point) for name, loop in loops if loop and not syntax.get_scope(loop)]
    return {name: (row + 1, column) for name, (row, column) in sorted(ends)}


def _list_field_names(syntax: MatlabSyntax) -> set[str]:
    """The fields that the code names, as `s.a = ...` or `struct('a', ...)`. The keys of a Map are not among them."""
    names = {name for assignment in syntax.assignments for name in get_path(assignment.target).split(".")[1:]}
    for call in syntax.find("function_call"):
        if get_root_name(call) == "struct":
            names.update(get_string_value(node) for node in get_arguments(call)[::2] if node.type == "string")
    return names


def _list_value_reads(syntax: MatlabSyntax) -> set[str]:
    """The names that are read other than for their size."""
    excluded_ids = {assignment.target.id for assignment in syntax.assignments}
    for call in syntax.find("function_call"):
        if get_root_name(call) in list_functions("measures_size") and (arguments := get_arguments(call)):
            excluded_ids.add(arguments[0].id)
    return {get_text(node) for node in syntax.find("identifier") if node.id not in excluded_ids}


def _list_writes(syntax: MatlabSyntax) -> Iterator[tuple[str, Write]]:
    for assignment in syntax.assignments:
        if assignment.scope is None:
            is_update = assignment.target.type != "identifier" or assignment.name in syntax.find_names(assignment.value)
            write = replace(_locate_write(syntax, assignment.node), is_update=is_update)
            if loop := find_counting_loop(syntax, assignment):
                write = replace(write, is_counter=True, can_break=can_break(syntax, loop))
            yield assignment.name, write
    for node in syntax.find("iterator"):
        if syntax.get_scope(node) is None and len(get_operands(node)) == 2:
            loop = syntax.get_parent(node) or node
            write = replace(_locate_write(syntax, node), is_counter=True, can_break=can_break(syntax, loop))
            yield get_text(node.named_children[0]), write


def _get_position(node: Node) -> Position:
    return get_line(node), node.start_point[1]


def _locate_write(syntax: MatlabSyntax, node: Node) -> Write:
    loops, is_conditional = syntax.list_enclosing(node, LOOP_TYPES), bool(syntax.list_enclosing(node, BRANCH_TYPES))
    return Write(_get_position(node), _get_position([node, *loops][-1]), bool(loops), is_conditional=is_conditional)


def _list_reads(syntax: MatlabSyntax) -> Iterator[tuple[str, set[str], Position, set[str]]]:
    """Each name that the script's body reads, with its field nodes, its position and the nodes that it affects."""
    assigned: dict[int, list[Assignment]] = defaultdict(list)
    for assignment in syntax.assignments:
        assigned[assignment.node.id].append(assignment)
    for node in syntax.statements:
        if node.type in COMPOUND_TYPES or syntax.get_scope(node) is not None:
            continue
        targets = {assignment.name for assignment in assigned[node.id]}
        names = syntax.find_names(node)
        if not all(syntax.is_variable(name, node) for name in names & GRAPHICS_FUNCTIONS):
            targets.add(FIGURE_SINK)
        prints = get_root_name(node) in PRINT_FUNCTIONS or get_root_name(node) in WRITE_FUNCTIONS
        if not targets and not prints and not syntax.is_variable(get_root_name(node), node):
            targets.add(CALL_SINK)
        if prints or not syntax.is_terminated(node):
            targets.add(name_line_sink(get_line(node)))
        if assigned[node.id]:
            names -= {a.name for a in assigned[node.id]} - syntax.find_names(assigned[node.id][0].value)
        headers = [(header, syntax.find_names(header)) for header in _list_control_headers(syntax, node)]
        for part, part_names in [(node, names), *headers]:
            field_nodes = _group_field_nodes(syntax, part)
            yield from ((name, field_nodes[name], _get_position(part), targets) for name in part_names)


def _group_field_nodes(syntax: MatlabSyntax, node: Node) -> dict[str, set[str]]:
    """For each name in `node`, the data-flow nodes of the fields that it reads."""
    paths = {item.start_byte: get_path(item).split(".") for item in syntax.find("field_expression", node)}
    field_nodes = defaultdict(set)
    for identifier in syntax.find("identifier", node):
        name = get_text(identifier)
        field_nodes[name].add(name_field_node(name, *paths.get(identifier.start_byte, [])[1:2]))
    return field_nodes


def _list_control_headers(syntax: MatlabSyntax, node: Node) -> Iterator[Node]:
    """The conditions and loop ranges that decide whether the statement runs."""
    for ancestor in syntax.iterate_ancestors(node):
        if ancestor.type in (*LOOP_TYPES, *BRANCH_TYPES, "elseif_clause", "case_clause"):
            yield get_operands(ancestor)[0]
        if ancestor.type in LOOP_TYPES:
            for exit_node in syntax.find("break_statement", ancestor):
                branches = syntax.list_enclosing(exit_node, BRANCH_TYPES)
                yield from (get_operands(branch)[0] for branch in branches)
