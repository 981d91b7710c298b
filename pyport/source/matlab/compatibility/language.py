"""The passes for names, loop ranges and declarations that MATLAB accepts and Octave rejects."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, replace_range, wrap_node
from pyport.source.matlab.syntax import MatlabSyntax, find_child, get_operands, get_text

RENAMED_PREFIX = "pyport_variable_"
_OCTAVE_KEYWORDS = {"do", "until", "endif", "endfor", "endwhile", "endswitch", "endfunction", "unwind_protect"}
# A literal, a comment or a name that is no field's.
_TOKEN = re.compile(r"""(?<![\w)\]}.'])'(?:[^'\n]|'')*'|"[^"\n]*"|%.*|(?<![\w.])\w+""")
_MAX_LOOP_LIMIT = 1e15


def rename_reserved_variables(syntax: MatlabSyntax, code: str) -> str:
    """The rewritten `code`, with RENAMED_PREFIX before each variable of `syntax` that is a keyword in Octave."""
    flow = get_data_flow(syntax)
    names = _OCTAVE_KEYWORDS.intersection(name for _, name in (*flow.definitions, *flow.external_variables))
    if not names:
        return code
    return _TOKEN.sub(lambda token: RENAMED_PREFIX + token[0] if token[0] in names else token[0], code)


def limit_loop_ranges(context: PassContext) -> Iterator[Edit]:
    """Bound `for k = 1:1e20`, which ends with `break`. Octave rejects a range of more than 2^63 elements."""
    flow = get_data_flow(context.syntax)
    for iterator in context.syntax.find("iterator"):
        if (values := get_operands(iterator)[-1]).type == "range":
            limit = get_operands(values)[-1]
            if any(map(_is_huge, [limit, *flow.list_values(limit)])):
                yield wrap_node(limit, "builtin('min', ", f", {_MAX_LOOP_LIMIT})")


def _is_huge(node: Node) -> bool:
    text = get_text(node).replace("10^", "1e")
    if re.fullmatch(r"\d+(\.\d*)?([eE]\+?\d+)?", text):
        return float(text) > _MAX_LOOP_LIMIT
    return text == "realmax"


def remove_abstract_methods(context: PassContext) -> Iterator[Edit]:
    """Octave cannot parse the declarations in `methods (Abstract)`, and calls the subclass's methods without them."""
    for block in context.syntax.find("methods"):
        attributes = get_text(find_child(block, "attributes"))
        if re.search(r"(?<!~)\bAbstract\b(?!\s*=\s*false)", attributes):
            yield replace_range(block.start_byte, block.end_byte, "\n" * get_text(block).count("\n"))
