"""The pass for double-quoted strings, which Octave reads as character vectors with escapes."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.compatibility.catalog import Support, get_support
from pyport.source.matlab.compatibility.inference import ValueInference, infer_values
from pyport.source.matlab.data_flow import Variable, get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_node
from pyport.source.matlab.library import STRING_CONVENTIONS, list_functions
from pyport.source.matlab.nodes import (
    count_outputs,
    get_enclosing_call,
    get_library_name,
    get_operator,
    is_list,
    iterate_library_calls,
    quote_text,
)
from pyport.source.matlab.syntax import (
    find_child,
    get_arguments,
    get_operands,
    get_path,
    get_root_name,
    get_string_value,
    get_text,
)

# The indices of the arguments in which these tell a string from a character vector.
_STRING_AWARE_INDICES = {
    "isa": range(1),
    "struct": range(1, 1000, 2),
    "feval": range(1, 1000),
    "setfield": range(2, 3),
    "arrayfun": range(1, 2),
}
# Octave's own classes, whose methods take precedence over those of a string.
_TEXT_CLASSES = {"containers.Map", "inputParser"}


def rewrite_strings(context: PassContext) -> Iterator[Edit]:
    syntax = context.syntax
    literals = [node for node in syntax.find("string") if get_text(node).startswith('"')]
    text_variables = _find_text_variables(context) if literals else set()
    for node in literals:
        yield from _rewrite_literal(context, node, text_variables)
    inference = infer_values(context)
    for node in _list_text_operands(context):
        if node.type != "string" and not is_list(node) and not inference.is_real(node):
            yield wrap_node(node, "pyport_convert_from_string(")
    for iterator in syntax.find("iterator"):
        variable, values = get_text(iterator.named_children[0]), get_operands(iterator)[-1]
        loop = syntax.get_parent(iterator)
        body = find_child(loop, "block")
        if body and loop and loop.children[0].type == "for" and _may_need_splitting(inference, values):
            yield wrap_node(values, "pyport_split_iterations(")
            prefix = f"if isstruct({variable}), {variable} = pyport_get_iteration({variable}); end; "
            yield Edit(body.start_byte, body.end_byte, prefix, is_statement=True)


def _rewrite_literal(context: PassContext, node: Node, text_variables: set[Variable]) -> Iterator[Edit]:
    """Make a string object for the literal `node` only where one is needed, since objects are slow."""
    syntax, code = context.syntax, quote_text(get_string_value(node))
    parent, call = syntax.get_parent(node) or node, get_enclosing_call(syntax, node)
    has_text_variable = get_data_flow(syntax).get_variable(parent.children[0]) in text_variables
    if _is_equality_with_literal(parent):
        negation = "~" if get_operator(parent).type == "~=" else ""
        yield wrap_node(parent, negation + ("strcmp(" if has_text_variable else "pyport_equals_literal("))
        yield replace_node(get_operator(parent), ",")
    elif not is_read_as_text(context, node) and not (parent.type == "assignment" and has_text_variable):
        if call and get_library_name(context, call) == "sprintf" and count_outputs(syntax, call) == 1:
            yield wrap_node(call, "pyport_replace_text(pyport_make_string(''), ")
        else:
            code = f"pyport_make_string({code})"
    yield replace_node(node, code)


def _is_ascii_literal(node: Node) -> bool:
    return node.type == "string" and get_text(node).startswith('"') and get_text(node).isascii()


def _is_equality_with_literal(node: Node) -> bool:
    """Whether `node` is `x == "text"` or `x ~= "text"`, where x has no operator whose precedence could matter."""
    if node.type != "comparison_operator" or get_operator(node).type not in ("==", "~="):
        return False
    first, last = get_operands(node)
    return bool(get_root_name(first)) and _is_ascii_literal(last)


def _find_text_variables(context: PassContext) -> set[Variable]:
    """The variables that are assigned only string literals, and for which a character vector does the same."""
    syntax, flow = context.syntax, get_data_flow(context.syntax)
    if (
        not syntax.words.isdisjoint(list_functions("uses_workspace"))
        or any(_may_call_script(context, node) for node in syntax.statements)
        or any(map(syntax.get_scope, syntax.find("function_definition")))  # a nested function shares the variables
    ):
        return set()
    variables = flow.find_certain_variables(
        lambda node, _: node.type == "assignment" and _is_ascii_literal(get_operands(node)[-1])
    )
    for node in syntax.find("identifier"):
        if (variable := flow.get_variable(node)) in variables and not _accepts_text(context, node):
            variables.remove(variable)
    return {(scope, name) for scope, name in variables if scope or context.is_main_script}


def _may_call_script(context: PassContext, statement: Node) -> bool:
    name = get_root_name(statement)
    is_known = context.is_library_function(name, statement) and get_support(name) is not Support.UNKNOWN
    return bool(name) and not get_arguments(statement) and not is_known


def _accepts_text(context: PassContext, node: Node) -> bool:
    """Whether the variable `node` is assigned without a display here, or read where its class makes no difference."""
    syntax = context.syntax
    parent = syntax.get_parent(node) or node
    if parent.type == "assignment":
        return parent.children[0] == node and syntax.is_terminated(parent)
    name = get_library_name(context, get_enclosing_call(syntax, node))
    is_known_use = name in STRING_CONVENTIONS or name in ("strcmp", "disp") or parent.type == "switch_statement"
    is_comparison = _is_equality_with_literal(parent) and context.is_library_function("strcmp", node)
    return is_comparison or (is_known_use and is_read_as_text(context, node))


def _may_need_splitting(inference: ValueInference, values: Node) -> bool:
    while values.type == "parenthesis":
        values = get_operands(values)[0]
    return values.type != "range" and not (values.type == "matrix" and inference.is_real(values))


def is_read_as_text(context: PassContext, node: Node) -> bool:
    """Whether a character vector does the same here as a string. It is much cheaper, and every function takes it."""
    syntax = context.syntax
    parent = syntax.get_parent(node)
    if parent and parent.type == "row" and (container := syntax.get_parent(parent)):
        return container.type == "cell" and is_read_as_text(context, container)
    if not (call := get_enclosing_call(syntax, node)):
        return parent is not None and parent.type in ("case_clause", "switch_statement", "indirect_access")
    if not (name := get_library_name(context, call)):
        return _is_text_object_call(context, call)
    index = get_arguments(call).index(node)
    convention = STRING_CONVENTIONS.get(name)
    if convention == "any" or (convention == "first" and index == 0):
        return is_read_as_text(context, call)
    if convention == "array":
        return index > 1 or (index == 1 and name not in ("union", "intersect", "setdiff", "ismember"))
    return name not in list_functions("string_aware") and index not in _STRING_AWARE_INDICES.get(name, ())


def _is_text_object_call(context: PassContext, call: Node) -> bool:
    """Whether `call` constructs or indexes an object of _TEXT_CLASSES, or calls a method of one."""
    syntax = context.syntax
    if "Map" not in syntax.words and "inputParser" not in syntax.words:
        return False
    expression = (syntax.is_field_name(call) and syntax.get_parent(call)) or call
    name = get_root_name(expression)
    values = [assignment.value for assignment in syntax.assignments if assignment.name == name]
    return not _TEXT_CLASSES.isdisjoint(map(get_path, (expression, *values)))


def _list_text_operands(context: PassContext) -> Iterator[Node]:
    """The expressions that must be text where no method of the string class is called."""
    syntax = context.syntax
    for node_type in ("switch_statement", "case_clause", "indirect_access"):
        yield from (get_operands(node)[0] for node in syntax.find(node_type) if get_operands(node))
    for name, call in iterate_library_calls(context):
        if name in list_functions("undispatched"):
            yield from get_arguments(call)
        elif name == "struct":
            yield from get_arguments(call)[::2]
    for call in syntax.find("function_call"):
        if not get_library_name(context, call) and _is_text_object_call(context, call):
            yield from get_arguments(call)
