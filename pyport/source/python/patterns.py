"""Match an expression or a statement against a pattern, and write a replacement into its line.

In a pattern, a capital letter matches any expression, `F` a function of a given name, and `...` the other arguments.
"""

import ast
import copy
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from pyport.model.trace import CallOption
from pyport.source.python.terms import get_function_name

type Bindings = dict[str, Any]

_REST = "..."


@cache
def parse_pattern(code: str) -> ast.AST:
    module = ast.parse(code)
    statement = module.body[0]
    if len(module.body) > 1:
        return module
    return statement.value if isinstance(statement, ast.Expr) else statement


def match_pattern(pattern: Any, node: Any, function_names: Collection[str], bindings: Bindings) -> bool:
    if _is_placeholder(pattern):
        bindings[pattern.id] = node
        return isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, ast.Call):
        return _match_call(pattern, node, function_names, bindings)
    if isinstance(pattern, list):
        pairs = zip(pattern, node, strict=False)
        return len(pattern) == len(node) and all(match_pattern(*pair, function_names, bindings) for pair in pairs)
    if not isinstance(pattern, ast.AST):
        return bool(pattern == node)
    fields = (name for name in pattern._fields if name != "ctx")
    return all(match_pattern(getattr(pattern, n), getattr(node, n), function_names, bindings) for n in fields)


def _match_call(pattern: ast.Call, node: ast.Call, function_names: Collection[str], bindings: Bindings) -> bool:
    if _is_placeholder(pattern.func) and get_function_name(node) not in function_names:
        return False
    arguments = [argument for argument in pattern.args if not _is_rest(argument)]
    keywords = {keyword.arg: keyword for keyword in node.keywords}
    pairs: list[tuple[Any, Any]] = [(pattern.func, node.func), *zip(arguments, node.args, strict=False)]
    pairs += [(item.value, getattr(keywords.pop(item.arg, None), "value", None)) for item in pattern.keywords]
    bindings[_REST] = node.args[len(arguments) :], list(keywords.values())
    has_rest = len(arguments) < len(pattern.args)
    return (
        len(node.args) >= len(arguments)
        and (has_rest or not any(bindings[_REST]))
        and all(match_pattern(*pair, function_names, bindings) for pair in pairs)
    )


def _is_placeholder(node: Any) -> bool:
    return isinstance(node, ast.Name) and len(node.id) == 1 and node.id.isupper()


def _is_rest(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


class _Substitution(ast.NodeTransformer):
    def __init__(self, bindings: Bindings) -> None:
        self._bindings = bindings

    def visit_Name(self, node: ast.Name) -> Any:
        return copy.deepcopy(self._bindings[node.id]) if _is_placeholder(node) else node

    def visit_Call(self, node: ast.Call) -> Any:
        has_rest = bool(node.args) and _is_rest(node.args[-1])
        self.generic_visit(node)
        if has_rest:
            arguments, keywords = copy.deepcopy(self._bindings[_REST])
            given = {keyword.arg for keyword in node.keywords}
            node.args[-1:] = arguments
            node.keywords[:0] = [keyword for keyword in keywords if keyword.arg not in given]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> Any:
        """`node` with its whole-number offsets added up, so that `n - 1 + 1` becomes `n`."""
        self.generic_visit(node)
        base, offset = _split_offset(node)
        if base is node or base is node.left:
            return node
        if base is None:
            return ast.Constant(offset)
        return ast.BinOp(base, ast.Add() if offset > 0 else ast.Sub(), ast.Constant(abs(offset))) if offset else base


def _split_offset(node: ast.expr) -> tuple[ast.expr | None, int]:
    match node:
        case ast.Constant(int(number)):
            return None, number
        case ast.BinOp(left, ast.Add() | ast.Sub() as operator, ast.Constant(int(number))):
            base, offset = _split_offset(left)
            return base, offset + (number if isinstance(operator, ast.Add) else -number)
    return node, 0


def fill_pattern(pattern: ast.AST, bindings: Bindings) -> Any:
    return _Substitution(bindings).visit(copy.deepcopy(pattern))


def replace_in_line(line: str, node: Any, replacement: ast.AST) -> str:
    """`line` with `replacement` in place of `node`, which lies within it. Literals keep their spelling."""
    source = line.encode()

    class LiteralSpeller(ast.NodeTransformer):
        def visit_Constant(self, constant: ast.Constant) -> Any:
            if getattr(constant, "is_original", False):
                return ast.Name(source[constant.col_offset : constant.end_col_offset].decode(errors="replace"))
            return ast.Name(f'"{constant.value}"' if isinstance(constant.value, str) else repr(constant.value))

        def visit_JoinedStr(self, text: ast.JoinedStr) -> Any:
            return text

    code = ast.unparse(ast.fix_missing_locations(LiteralSpeller().visit(replacement))).replace("\n", "; ")
    prefix, suffix = source[: node.col_offset].decode(), source[node.end_col_offset :].decode()
    if isinstance(node, ast.stmt):
        return prefix + code + suffix
    bare, enclosed = prefix + code + suffix, f"{prefix}({code}){suffix}"
    return bare if _dump_line(bare) == _dump_line(enclosed) else enclosed


def _dump_line(line: str) -> str:
    """The line's tree, or its text if it is no whole statement or header."""
    code = line.strip().removeprefix("el")
    for candidate in (line.strip(), f"{code}\n pass"):
        try:
            return ast.dump(ast.parse(candidate))
        except SyntaxError:
            continue
    return line


def mark_original_literals(module: ast.AST) -> None:
    """Mark the literals in `module`, so that `replace_in_line` can tell them from a pattern's."""
    for node in ast.walk(module):
        if isinstance(node, ast.Constant):
            node.is_original = True  # type: ignore[attr-defined]


def list_calls(node: ast.AST) -> list[ast.Call]:
    """The calls in `node`, the outermost first."""
    return [item for item in ast.walk(node) if isinstance(item, ast.Call)]


def get_arguments(call: ast.Call) -> dict[int | str, Any]:
    """The arguments of `call`, by position or name."""
    arguments: dict[int | str, Any] = dict(enumerate(call.args))
    arguments.update((keyword.arg or "", keyword.value) for keyword in call.keywords)
    return arguments


def set_options(code: str, options: Iterable[CallOption]) -> ast.Expression:
    """The expression `code` with the arguments that `options` give."""
    expression = ast.parse(code, mode="eval")
    calls = list_calls(expression)
    for index, slot, literal in options:
        call, value = calls[index], ast.Name(literal)
        if isinstance(slot, int):
            call.args[slot] = value
        else:
            call.keywords = [*(keyword for keyword in call.keywords if keyword.arg != slot), ast.keyword(slot, value)]
    return expression
