"""The pass that applies `--set` to a MATLAB script."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tree_sitter import Node

from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_statement
from pyport.source.matlab.syntax import get_text
from pyport.source.overrides import Override, format_matlab_literal


def apply_overrides(context: PassContext, params: Mapping[str, Any]) -> Iterator[Edit]:
    syntax = context.syntax
    candidates = [
        assignment
        for assignment in syntax.assignments
        if syntax.get_parent(assignment.node) == syntax.root and assignment.target.type == "identifier"
    ]
    for name, value in params.items():
        override = Override(name, value, context.file_name)
        assignment = next((candidate for candidate in candidates if candidate.name == name), None)
        if assignment is None:
            raise override.make_unknown_name_error([candidate.name for candidate in candidates])
        if assignment.output_index is not None:
            yield wrap_statement(syntax, assignment.node, after=f"{name} = {format_matlab_literal(value)}")
            continue
        if not syntax.find("string", assignment.value):
            override.require_number()
        literal = format_matlab_literal(value, _is_column(assignment.value))
        is_string = isinstance(value, str) and get_text(assignment.value).startswith('"')
        yield replace_node(assignment.value, f"pyport_make_string({literal})" if is_string else literal)


def _is_column(value: Node) -> bool:
    """Whether the code of `value` shows a column vector, as `[1; 2]`, `[1 2]'` and `zeros(n, 1)` do."""
    rows = [row for row in value.named_children if row.type == "row"]
    is_stacked = len(rows) > 1 and all(row.named_child_count == 1 for row in rows)
    has_one_column = re.fullmatch(r"(zeros|ones|nan|NaN|rand|randn)\(.+,\s*1\)", get_text(value))
    return is_stacked or bool(has_one_column) or value.type == "postfix_operator"
