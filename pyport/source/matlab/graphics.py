"""The pass that gives Octave's graphics handles, which are plain numbers, MATLAB's dot notation."""

from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from pyport.source.matlab.edits import Edit, PassContext, replace_node, replace_range, wrap_node
from pyport.source.matlab.incidental import GRAPHICS_FUNCTIONS, IncidentalFlow
from pyport.source.matlab.syntax import MatlabSyntax, find_child, get_root_name, get_text


def rewrite_handle_properties(context: PassContext) -> Iterator[Edit]:
    """Turn `h.LineWidth = 2` and `ax.YAxis(2).Limits` into calls."""
    syntax = context.syntax
    if not syntax.find("field_expression") or syntax.words.isdisjoint(GRAPHICS_FUNCTIONS):
        return
    flow = IncidentalFlow(context)
    for node in syntax.find("field_expression"):
        parts, parent = node.named_children, syntax.get_parent(node)
        if not flow.is_handle(get_root_name(node), node) or not all(map(get_root_name, parts)):
            continue
        is_target = parent and parent.type == "assignment" and parent.child_by_field_name("left") == node
        value = parent.child_by_field_name("right") if parent and is_target else None
        inner_call = "pyport_access_property(" if value is None else "pyport_get_child_object("
        prefix = "pyport_access_property(" + inner_call * (len(parts) - 2)
        yield wrap_node(parent, prefix) if parent and value else wrap_node(node, prefix, "")
        yield from _rewrite_fields(syntax, parts, value)


def _rewrite_fields(syntax: MatlabSyntax, parts: list[Node], value: Node | None) -> Iterator[Edit]:
    """Turn each field in `parts` into an argument. `value` is what the last one is assigned, if any."""
    for previous, field in pairwise(parts):
        name, subscripts = field.children[0] if field.children else field, find_child(field, "arguments")
        if value is None or field != parts[-1]:
            yield replace_range(previous.end_byte, name.end_byte, f", '{get_text(name)}')")
            continue
        yield replace_range(previous.end_byte, (subscripts or value).start_byte, f", '{get_text(name)}', ")
        if subscripts:
            yield replace_range(subscripts.end_byte, value.start_byte, ", ")
            length = f"numel(pyport_access_property({get_text(parts[0])}, '{get_text(name)}'))"
            if len(parts) == 2 and not syntax.find("function_call", subscripts):
                yield from (replace_node(keyword, length) for keyword in syntax.find("end_keyword", field))
