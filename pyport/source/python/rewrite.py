"""Compile a port for a run. Every line keeps its number."""

import ast
from collections.abc import Mapping
from pathlib import Path
from types import CodeType
from typing import Any

from pyport.model.script import MAIN_LOCALS_NAME, Script
from pyport.model.trace import Site
from pyport.source.overrides import Override
from pyport.source.python.cells import adapt_cells
from pyport.source.python.overrides import apply_override
from pyport.source.python.syntax import (
    find_main_function,
    find_names,
    list_top_level_blocks,
    parse_python,
    translate_syntax_errors,
)
from pyport.source.python.tracing import Instrumenter


def compile_port(
    script: Script, params: Mapping[str, Any], run_path: Path, sites: list[Site] | None = None
) -> CodeType:
    """`run_path` is the file name that the code has during the run. A traced run gives `sites` to be filled."""
    module = parse_python(script)
    with translate_syntax_errors(script):
        for name, value in params.items():
            apply_override(module, Override(name, value, script.path.name))
        main = find_main_function(module)
        if sites is not None:
            Instrumenter(script, sites).instrument_module(module)
        if script.cell_starts:
            adapt_cells(module, script)
        _declare_globals(module)
        if main:
            _export_locals(main)
        return compile(module, str(run_path), "exec", dont_inherit=True)


def _declare_globals(module: ast.Module) -> None:
    """`global` changes nothing at the top level, except that Python then caches each lookup: loops run faster."""
    loops = [node for block in list_top_level_blocks(module) for node in block if isinstance(node, ast.For | ast.While)]
    names = {name for loop in loops for name in find_names(loop)} - {"__debug__"}
    comprehensions = (node for node in ast.walk(module) if isinstance(node, ast.comprehension))
    names -= {name for node in comprehensions for name in find_names(node.target)}
    if names:
        future_count = sum(isinstance(node, ast.ImportFrom) and node.module == "__future__" for node in module.body)
        index = future_count + (ast.get_docstring(module) is not None)
        module.body.insert(index, ast.copy_location(ast.Global(sorted(names)), module.body[index]))


def _export_locals(function: ast.FunctionDef) -> None:
    export = ast.parse(f"__import__('builtins').globals()[{MAIN_LOCALS_NAME!r}] = __import__('builtins').locals()").body
    for node in ast.walk(export[0]):
        ast.copy_location(node, function)
    start = int(ast.get_docstring(function) is not None and len(function.body) > 1)
    function.body[start:] = [ast.copy_location(ast.Try(function.body[start:], [], [], export), function)]
