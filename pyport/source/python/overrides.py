"""The pass that applies `--set` to a port."""

import ast
from collections.abc import Iterator
from typing import Any

from pyport.model.errors import normalize_name
from pyport.source.overrides import Override
from pyport.source.python.syntax import find_main_function, list_top_level_blocks


def _iterate_assignments(module: ast.Module) -> Iterator[tuple[str, list[ast.stmt], ast.Assign | ast.AnnAssign, bool]]:
    """Each top-level assignment's name, block and statement, and whether that name is its only target."""
    blocks = list(list_top_level_blocks(module))
    if main := find_main_function(module):
        blocks.append(main.body)
    for block in blocks:
        for statement in block:
            if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
                continue
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            for item in (item for target in targets for item in getattr(target, "elts", [target])):
                if isinstance(item, ast.Name):
                    yield item.id, block, statement, targets == [item]


def apply_override(module: ast.Module, override: Override) -> None:
    assignments = list(_iterate_assignments(module))
    names = [name for name, *_ in assignments]
    spellings = {name for name in names if normalize_name(name) == normalize_name(override.name)}
    if override.name in names:
        spellings = {override.name}
    if len(spellings) != 1:
        raise override.make_unknown_name_error(names)
    name, block, statement, is_only_target = assignments[names.index(spellings.pop())]
    value = _build_value(override, statement.value if is_only_target else None)
    replacement = ast.Assign([ast.Name(name, ast.Store())], value)
    for node in ast.walk(replacement):
        ast.copy_location(node, statement)
    index = block.index(statement)
    block[index : index + 1] = [replacement] if is_only_target else [statement, replacement]


def _build_value(override: Override, original: ast.expr | None) -> ast.expr:
    """The new value, in the type that the port chose for the original."""
    value: Any = override.value
    original_value = _evaluate_literal(original)
    if isinstance(original_value, int | float):
        override.require_number()
    if isinstance(value, list):
        if isinstance(original, ast.Call) and original.args:
            return _build_array(value, original_value, _evaluate_literal(original.args[0]))
        return _build_array(value, original_value, original_value)
    if type(original_value) is float and type(value) is int:
        value = float(value)
    if type(original_value) is int and type(value) is float and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    return ast.Constant(value)


def _build_array(value: list[Any], original_value: Any, original_items: Any) -> ast.expr:
    is_column = bool(value) and all(isinstance(row, list) and len(row) == 1 for row in value)
    flat = [row[0] for row in value] if is_column else value
    is_vector = not any(isinstance(item, list) for item in flat)
    if is_vector and isinstance(original_items, list | tuple) and original_items:
        first = original_items[0]
        value = flat
        if isinstance(first, list):
            value = [[item] for item in flat] if len(first) == 1 else [flat]
    if isinstance(original_value, list | tuple):
        return _build_list(value)
    array = ast.parse("__import__('numpy').array", mode="eval").body
    # MATLAB's [1 2] holds doubles, so keep integers only where the port itself used them.
    has_integers = isinstance(original_items, list) and all(type(item) is int for item in original_items)
    return ast.Call(array, [_build_list(value), ast.Constant(None if has_integers else "float64")], [])


def _build_list(value: Any) -> ast.expr:
    return ast.List([_build_list(item) for item in value]) if isinstance(value, list) else ast.Constant(value)


def _evaluate_literal(node: ast.expr | None) -> Any:
    try:
        return ast.literal_eval(node) if node else None
    except ValueError, TypeError:
        return None
