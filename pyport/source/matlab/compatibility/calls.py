"""The pass that sends library calls to their replacements or checks their forms, also where a string names them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node

from pyport.source.matlab.compatibility.catalog import (
    CHARTS,
    CHECKED_NAMES,
    COLORMAPS,
    REPLACEMENTS,
    CallForm,
    is_plain,
)
from pyport.source.matlab.compatibility.formats import FORMAT_FUNCTIONS
from pyport.source.matlab.compatibility.inference import infer_values
from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_node
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import (
    count_outputs,
    get_enclosing_call,
    get_library_name,
    is_list,
    iterate_library_calls,
)
from pyport.source.matlab.syntax import (
    HANDLE_TYPES,
    MatlabSyntax,
    find_child,
    get_arguments,
    get_operands,
    get_root_name,
    get_string_value,
    get_text,
)

_UNKNOWN_FORM = CallForm(("unknown",), 99)  # more outputs than any plain form has
_MAPPED_FORM = CallForm(("unknown",), 1)
# With the indices of the arguments that are code.
CODE_ARGUMENTS = {"eval": (0, 1), "evalc": (0,), "evalin": (1, 2), "str2num": (0,)}


def rewrite_calls(context: PassContext) -> Iterator[Edit]:
    for name, call in iterate_library_calls(context):
        if call.children[-1].type == ")":
            yield from _rewrite_call(context, name, call)
    yield from _rewrite_handles(context)
    yield from _rewrite_calls_without_arguments(context)


def _rewrite_call(context: PassContext, name: str, call: Node) -> Iterator[Edit]:
    syntax, arguments = context.syntax, get_arguments(call)
    if name in CHARTS and not count_outputs(syntax, call):
        yield from _insert_name(call, "pyport_draw_chart")
    elif _is_listed(name) and name not in FORMAT_FUNCTIONS and not is_plain(name, _describe_call(context, call)):
        yield from _redirect_call(context, name, call)
    elif arguments:
        yield from _rewrite_function_argument(context, name, call)
        yield from _rewrite_existence_test(context, name, call)
        yield from _rewrite_code_arguments(name, arguments)


def _describe_call(context: PassContext, call: Node) -> CallForm:
    """What the source of `call` proves about its arguments and outputs."""
    inference, descriptions = infer_values(context), []
    for node in get_arguments(call):
        text = get_text(node)
        if is_list(node):
            return _UNKNOWN_FORM
        if re.fullmatch(r"-?[\d.]+|'\w+'", text):
            descriptions.append(text)
        elif re.fullmatch(r"\[\s*\]", text):
            descriptions.append("empty")
        else:
            descriptions.append("scalar" if inference.is_scalar(node) and inference.is_real(node) else "unknown")
    return CallForm(tuple(descriptions), count_outputs(context.syntax, call))


def _insert_name(call: Node, function: str) -> Iterator[Edit]:
    """Turn `name(x)` into `function('name', x)`."""
    separator = ", " if get_arguments(call) else ""
    yield replace_node(call.children[0], function)
    yield wrap_node(call.children[1], "", f"'{get_text(call.children[0])}'{separator}")


def _redirect_call(context: PassContext, name: str, call: Node) -> Iterator[Edit]:
    syntax = context.syntax
    may_be_variable = _may_be_variable(syntax, name, call)
    if (may_be_variable or name in context.method_names) and not _uses_outer_end(syntax, call):
        function = _format_handle(context, name)
        if may_be_variable:
            function = f"pyport_prefer_variable({_format_variable_access(name)}, {function})"
        yield replace_node(call.children[0], function)
    elif name in REPLACEMENTS:
        yield replace_node(call.children[0], f"pyport_{name}")
    else:
        yield from _insert_name(call, "pyport_call_checked")


def _is_listed(name: str) -> bool:
    return name in REPLACEMENTS or name in CHECKED_NAMES or name in FORMAT_FUNCTIONS


def _rewrite_handles(context: PassContext) -> Iterator[Edit]:
    for handle in context.syntax.find("handle_operator"):
        name = get_text(handle)[1:].strip()
        consumer = get_library_name(context, get_enclosing_call(context.syntax, handle))
        # A mapper passes only data, except to round(x, n), and some have fast paths for Octave's own functions.
        form = _MAPPED_FORM if consumer in list_functions("mapper") and name != "round" else _UNKNOWN_FORM
        if context.is_library_function(name, handle) and _is_listed(name) and not is_plain(name, form):
            yield replace_node(handle, _format_handle(context, name))


def _format_handle(context: PassContext, name: str) -> str:
    """The expression for a handle that stands for the library function `name`."""
    handle = f"@pyport_{name}"
    if name in CHECKED_NAMES:
        handle = f"(@(varargin) pyport_call_checked('{name}', varargin{{:}}))"
    return f"pyport_prefer_method('{name}', {handle})" if name in context.method_names else handle


def _may_be_variable(syntax: MatlabSyntax, name: str, node: Node) -> bool:
    """Whether `load` or another script may have defined `name` at `node`, without an assignment in this file."""
    if name in REPLACEMENTS and name not in list_functions("variable_name") and not syntax.is_variable(name, node):
        return False
    calls_script = any(statement.type in ("identifier", "command") for statement in syntax.statements)
    return syntax.get_scope(node) is None or calls_script or not syntax.words.isdisjoint(("load", "eval", "run"))


def _format_variable_access(name: str) -> str:
    return f"builtin('exist', '{name}', 'var'), @() {name}"


def _uses_outer_end(syntax: MatlabSyntax, call: Node) -> bool:
    """Whether the call is in a subscript and contains `end`, which would bind to a handle in place of its name."""
    is_in_subscript = any(
        node.type == "function_call" and (syntax.is_variable(get_root_name(node), node) or syntax.is_field_name(node))
        for node in syntax.iterate_ancestors(call)
    )
    return is_in_subscript and bool(syntax.find("end_keyword", call))


def _rewrite_function_argument(context: PassContext, name: str, call: Node) -> Iterator[Edit]:
    """Redirect the function that `call` names in text, and guard the callbacks of a mapper."""
    arguments = get_arguments(call)
    first = arguments[0]
    if name in list_functions("takes_name") and first.type not in HANDLE_TYPES and not is_list(first):
        target = get_string_value(first) if first.type == "string" else ""
        if not target.isidentifier() or _is_listed(target):
            yield wrap_node(first, "pyport_resolve_function(", ", true)" if name == "str2func" else ")")
    if name in list_functions("mapper"):
        for option, value in pairwise(arguments):
            if option.type == "string" and get_string_value(option).lower() == "errorhandler":
                yield wrap_node(value, "pyport_guard_handler(")
    if name in ("arrayfun", "cellfun") and _may_return_strings(context, call):
        yield from _insert_name(call, "pyport_map_to_strings")


def _may_return_strings(context: PassContext, call: Node) -> bool:
    """Whether the callback of the mapper `call` may return string scalars, which Octave cannot collect in an array."""
    syntax, arguments = context.syntax, get_arguments(call)
    has_strings = "string" in syntax.words or any(get_text(node).startswith('"') for node in syntax.find("string"))
    has_options = any(node.type == "string" for node in arguments)
    is_numeric = arguments[0].type == "lambda" and infer_values(context).is_real(get_operands(arguments[0])[-1])
    return has_strings and not (has_options or is_numeric or syntax.is_statement(call))


def _rewrite_existence_test(context: PassContext, name: str, call: Node) -> Iterator[Edit]:
    arguments = get_arguments(call)
    if name not in ("exist", "which") or arguments[0].type != "string" or context.syntax.is_statement(call):
        return
    target, kind = get_string_value(arguments[0]), get_string_value(arguments[-1])
    if kind not in ("var", "dir") and target.isidentifier() and context.is_library_function(target, call):
        yield wrap_node(call, "pyport_correct_existence(", f", '{target}', {int(_is_listed(target))})")


def _rewrite_code_arguments(name: str, arguments: list[Node]) -> Iterator[Edit]:
    for index in CODE_ARGUMENTS.get(name, ()):
        if index < len(arguments) and not is_list(arguments[index]):
            if index != CODE_ARGUMENTS[name][0]:  # the code that runs after an error
                yield wrap_node(arguments[index], "['pyport_check_caught_error(); ', ", "]")
            variable_names = f", evalin({get_text(arguments[0])}, 'who')" if name == "evalin" else ""
            yield wrap_node(arguments[index], "pyport_rewrite_code(", f"{variable_names})")


def _rewrite_calls_without_arguments(context: PassContext) -> Iterator[Edit]:
    """Redirect `jet`, `jet()` and `phantom`, unless a variable has that name at run time."""
    syntax = context.syntax
    for node in syntax.find("identifier"):
        name, parent = get_text(node), syntax.get_parent(node)
        if not (name in COLORMAPS or name in CHECKED_NAMES) or not parent or not _is_reference(context, node):
            continue
        call = parent if parent.type == "function_call" else node
        if name in CHECKED_NAMES:
            if call == node and not syntax.is_statement(node) and parent.type != "field_expression":
                yield replace_node(node, f"pyport_read_name({_format_variable_access(name)}, '{name}', false)")
        elif not get_arguments(call) and get_library_name(context, get_enclosing_call(syntax, call)) != "colormap":
            yield replace_node(call, f"pyport_read_name({_format_variable_access(name)}, '{name}', true)")


def _is_reference(context: PassContext, identifier: Node) -> bool:
    """Whether `identifier` evaluates a library function, and does not name a field, an option or a property."""
    syntax = context.syntax
    is_option_name = identifier.next_sibling is not None and identifier.next_sibling.type == "="
    parent = syntax.get_parent(identifier) or identifier
    return (
        context.is_library_function(get_text(identifier), identifier)
        and not (is_option_name or syntax.is_field_name(identifier))
        and parent.type not in ("handle_operator", "property", "property_name", "enum", "class_definition")
    )


def guard_try_statements(context: PassContext) -> Iterator[Edit]:
    """A `catch` must not run because of a function or a form that only Octave lacks."""
    check = "pyport_check_caught_error();"
    for statement in context.syntax.find("try_statement"):
        if not (clause := find_child(statement, "catch_clause")):
            yield wrap_node(statement.children[-1], f"; catch, {check} ", "")
        elif variable := find_child(clause, "identifier"):
            name = get_text(variable)
            yield wrap_node(variable, "", f"; {check} [~] = pyport_mark_value({name}, 'MException', '{name}');")
        else:
            yield wrap_node(clause.children[0], "", f"; {check}")


def list_library_names(context: PassContext) -> frozenset[str]:
    """The functions that the file may need from Octave or its packages."""
    syntax = context.syntax
    nodes = [
        node for node in (*syntax.find("identifier"), *syntax.find("command_name")) if not syntax.is_field_name(node)
    ]
    for name, call in iterate_library_calls(context):
        arguments = get_arguments(call)
        if name in (*list_functions("takes_name"), "exist") and arguments and arguments[0].type == "string":
            nodes.append(arguments[0])
    names = {(get_string_value(node), syntax.get_scope(node)): node for node in nodes}
    return frozenset(
        name for (name, _), node in names.items() if name.isidentifier() and context.is_library_function(name, node)
    )
