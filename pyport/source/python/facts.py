"""Where a port assigns its variables, and where their values flow."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from pyport.model.facts import CALL_SINK, Facts, Position, Write
from pyport.model.script import Script
from pyport.source.python.subscripts import list_subscript_names
from pyport.source.python.syntax import find_main_function, find_names, get_root_name, parse_python


@lru_cache(maxsize=64)
def analyze_python(script: Script) -> Facts:
    module = parse_python(script)
    main = find_main_function(module)
    writes: dict[str, list[Write]] = defaultdict(list)
    flows: dict[str, set[str]] = defaultdict(set)
    branch_texts = []
    scopes = [module, main] if main else [module]
    for scope in scopes:
        for node, ancestors in _iterate_statements(scope, ()):
            for name, write in _list_writes(node, ancestors):
                writes[name].append(write)
            if node is not main:
                targets = _list_targets(node)
                for name in _list_reads(node, ancestors):
                    flows[name] |= targets
            if any(isinstance(outer, ast.If) and "__name__" not in find_names(outer.test) for outer in ancestors):
                branch_texts += _list_printed_literals(node)
    subscript_names = frozenset(list_subscript_names(module))
    return Facts(dict(writes), flows=dict(flows), subscript_names=subscript_names, branch_texts=tuple(branch_texts))


def _iterate_statements(
    parent: ast.AST, ancestors: tuple[ast.AST, ...]
) -> Iterator[tuple[ast.stmt, tuple[ast.AST, ...]]]:
    """Each statement of the scope `parent`, with the compound statements around it."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.stmt):
            yield node, ancestors
        if not isinstance(node, ast.expr | ast.ClassDef | ast.FunctionDef):
            yield from _iterate_statements(node, (*ancestors, node))


def _get_position(node: ast.stmt) -> Position:
    return node.lineno, node.col_offset


def _list_writes(node: ast.stmt, ancestors: tuple[ast.AST, ...]) -> Iterator[tuple[str, Write]]:
    loops = [outer for outer in (*ancestors, node) if isinstance(outer, ast.For | ast.While)]
    location = _get_position(node), _get_position(loops[0] if loops else node), bool(loops)
    match node:
        case ast.For(target):
            yield from ((name, Write(*location, is_counter=True)) for name in find_names(target))
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append" | "extend"))):
            yield name, Write(*location, is_update=True)
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign() if node.value:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            for item in (item for group in targets for item in getattr(group, "elts", [group])):
                if name := get_root_name(item):
                    is_partial = not isinstance(item, ast.Name)
                    is_update = is_partial or isinstance(node, ast.AugAssign) or name in find_names(node.value)
                    yield name, Write(*location, is_update=is_update)


def _list_targets(node: ast.stmt) -> set[str]:
    """The variables and sinks that the statement may affect. A call for its effects may change its receiver."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Expr(ast.Call(function)):
            return {CALL_SINK, get_root_name(function)}
        case ast.For(target):
            return find_names(target)
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Expr():
            stored = (item for item in ast.walk(node) if isinstance(getattr(item, "ctx", None), ast.Store))
            return {get_root_name(item) for item in stored if isinstance(item, ast.expr)} - {""}
    return set()


def _list_reads(node: ast.stmt, ancestors: tuple[ast.AST, ...]) -> set[str]:
    """The names that the statement reads, and those that decide whether it runs."""
    if isinstance(node, ast.If | ast.While | ast.With | ast.Try):
        return set()
    headers = [outer.test for outer in ancestors if isinstance(outer, ast.If | ast.While)]
    headers += [outer.iter for outer in ancestors if isinstance(outer, ast.For)]
    parts = [*headers, node.iter if isinstance(node, ast.For) else node]
    return {name for part in parts for name in find_names(part)}


def _list_printed_literals(node: ast.stmt) -> list[str]:
    match node:
        case ast.Expr(ast.Call(ast.Name("print"))):
            literals = [item.value for item in ast.walk(node) if isinstance(item, ast.Constant)]
            return [literal for literal in literals if isinstance(literal, str)]
    return []
