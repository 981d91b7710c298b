"""Which variables a port uses as subscripts, directly or through other names for their elements."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from pyport.model.facts import find_successors

type Binding = tuple[ast.expr, ast.expr]  # a target, and the expression that it takes its values from


def list_subscript_names(module: ast.Module) -> set[str]:
    functions = {node.name: node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    names: set[str] = set()
    sources: dict[str, set[str]] = defaultdict(set)
    for node in ast.walk(module):
        match node:
            case ast.Subscript(slice=index) | ast.Call(ast.Attribute(attr="take" | "delete"), [_, index, *_]):
                names.update(_list_index_names(index))
        for target, value in _list_bindings(node, functions):
            for name in _list_index_names(target):
                sources[name].update(_list_index_names(value))
    return names | find_successors(sources, names)


def _list_bindings(node: ast.AST, functions: dict[str, ast.FunctionDef]) -> Iterator[Binding]:
    match node:
        case ast.For(target, value) | ast.comprehension(target, value) | ast.Assign([target], value):
            yield from _split_binding(target, value)
        case ast.Call(ast.Attribute(target, "append" | "appendleft" | "insert"), [*_, value]):
            yield target, value
        case ast.Call(ast.Name(name), arguments) if name in functions:
            yield from zip((ast.Name(item.arg) for item in functions[name].args.args), arguments, strict=False)


def _split_binding(target: ast.expr, value: ast.expr) -> Iterator[Binding]:
    match target, value:
        case ast.Tuple([_, item]), ast.Call(ast.Name("enumerate"), [iterable, *_]):
            yield from _split_binding(item, iterable)
        case ast.Tuple(items), ast.Tuple(values) | ast.Call(ast.Name("zip"), values):
            for pair in zip(items, values, strict=False):
                yield from _split_binding(*pair)
        case _:
            yield target, value


def _list_index_names(index: ast.expr) -> Iterator[str]:
    """The names that the subscript uses as they are. `x[k - 1]` and `x[:k]` use MATLAB's own value of k."""
    match index:
        case ast.Name(name):
            yield name
        case ast.Tuple(items) | ast.List(items) | ast.Call(ast.Attribute(attr="ix_"), items):
            yield from (name for item in items for name in _list_index_names(item))
        case ast.Subscript(value) | ast.Attribute(value, "T") | ast.Call(ast.Name("int" | "reversed"), [value]):
            yield from _list_index_names(value)
        case ast.Slice(lower, upper):
            if lower:
                yield from _list_index_names(lower)
            if isinstance(upper, ast.BinOp) and ast.unparse(upper).endswith(" + 1"):
                yield from _list_index_names(upper.left)
