"""Give the joined cells of a notebook the behaviour that Jupyter gives them."""

import ast
from itertools import pairwise

from pyport.model.script import DISPLAY_RESULT_NAME, Script

CLOSE_FIGURES = '__import__("matplotlib.pyplot").pyplot.close("all")'


def adapt_cells(module: ast.Module, script: Script) -> None:
    """As in Jupyter, each cell displays its last expression and may import from `__future__`."""
    lines = script.text.split("\n")
    for (start, _), (end, _) in pairwise([*script.cell_starts, (len(lines) + 1, 0)]):
        nodes = [node for node in module.body if start <= node.lineno < end and lines[node.lineno - 1] != CLOSE_FIGURES]
        if nodes and isinstance(last := nodes[-1], ast.Expr):
            remainder = lines[(last.end_lineno or 1) - 1].encode()[last.end_col_offset :]
            if not remainder.lstrip().startswith(b";"):
                last.value = ast.Call(ast.Name(DISPLAY_RESULT_NAME), [last.value])
                ast.fix_missing_locations(last)
    module.body.sort(key=lambda node: not (isinstance(node, ast.ImportFrom) and node.module == "__future__"))
