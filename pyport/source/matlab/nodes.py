"""Questions about syntax nodes that several passes ask."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.syntax import MatlabSyntax, get_operands, get_text


def quote_text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def get_operator(node: Node) -> Node:
    return next(child for child in node.children if not child.is_named)


def get_library_name(context: PassContext, call: Node | None) -> str:
    """The library function that `call` calls, or '' for indexing, a user's function or any other node."""
    if call is None or call.type != "function_call" or call.children[0].type != "identifier":
        return ""
    name = get_text(call.children[0])
    return name if context.is_library_function(name, call) and not context.syntax.is_field_name(call) else ""


def iterate_library_calls(context: PassContext) -> Iterator[tuple[str, Node]]:
    for call in context.syntax.find("function_call"):
        if name := get_library_name(context, call):
            yield name, call


def get_enclosing_call(syntax: MatlabSyntax, argument: Node) -> Node | None:
    parent = syntax.get_parent(argument)
    return syntax.get_parent(parent) if parent and parent.type == "arguments" else None


def count_outputs(syntax: MatlabSyntax, call: Node) -> int:
    """The number of outputs that the code requests from `call`, or 2 if it may be more than one."""
    parent = syntax.get_parent(call)
    if parent and parent.type == "lambda":
        return 2  # as many as its caller requests
    targets = parent.named_children[0] if parent and parent.type == "assignment" else None
    if targets and targets.type == "multioutput_variable":
        return max(len(get_operands(targets)), 2 if "{" in get_text(targets) else 1)
    return 0 if syntax.is_statement(call) else 1


def is_list(node: Node) -> bool:
    """Whether the node is a colon, or may expand to several values as `c{:}` does."""
    return node.type == "spread_operator" or (get_text(node).endswith("}") and ":" in get_text(node))
