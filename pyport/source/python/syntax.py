"""Parse a port, and find the statements that define its variables."""

import ast
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from pyport.model.errors import PyportError
from pyport.model.script import Script, format_path

_WARNINGS_LOCK = threading.Lock()  # the warning filters are global


@contextmanager
def translate_syntax_errors(script: Script) -> Iterator[None]:
    with _WARNINGS_LOCK, warnings.catch_warnings(action="ignore"):
        try:
            yield
        except SyntaxError as error:
            raise PyportError(f"SyntaxError: {error.msg}\n  at {script.quote_line(error.lineno or 1)}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise PyportError(f"Python cannot parse {format_path(script.path)}: {error}") from None


def parse_python(script: Script) -> ast.Module:
    with translate_syntax_errors(script):
        return ast.parse(script.text, str(script.path))


def list_imported_modules(script: Script) -> list[str]:
    """The modules that the port's top-level imports may name."""
    names = []
    for node in parse_python(script).body:
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


def list_top_level_blocks(module: ast.Module) -> list[list[ast.stmt]]:
    """The module's body, and the body of its `__main__` guard."""
    guards = (node for node in module.body if isinstance(node, ast.If) and "__name__" in find_names(node.test))
    return [module.body, *(guard.body for guard in guards)]


def find_main_function(module: ast.Module) -> ast.FunctionDef | None:
    """The function whose local variables are the port's results: `main`, or the only one that the guard calls."""
    functions = {node.name: node for node in module.body if isinstance(node, ast.FunctionDef)}
    guarded = [node for block in list_top_level_blocks(module)[1:] for node in block]
    called_names = {name for node in guarded for name in find_names(node)} & functions.keys()
    is_only_call = len(guarded) == 1 == len(called_names) and isinstance(guarded[0], ast.Expr | ast.Raise)
    return functions.get("main") or (functions[called_names.pop()] if is_only_call else None)


def find_names(node: ast.AST) -> set[str]:
    return {item.id for item in ast.walk(node) if isinstance(item, ast.Name)}


def get_root_name(node: ast.expr) -> str:
    """The name that `a`, `a[1]` or `a.b` starts with, or '' for other expressions."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
