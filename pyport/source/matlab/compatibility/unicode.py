"""The pass for non-ASCII text, which Octave counts and indexes in UTF-8 bytes and MATLAB in characters."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.compatibility.operators import get_compared_operands
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, wrap_node
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import (
    get_enclosing_call,
    get_library_name,
    get_operator,
    is_list,
    iterate_library_calls,
)
from pyport.source.matlab.syntax import MatlabSyntax, get_arguments, get_operands, get_root_name, get_text

_TEXT_PRESERVERS = list_functions("keeps_text", "strings_first", "strings_any")


def has_unicode_data(syntax: MatlabSyntax) -> bool:
    """Whether the file has non-ASCII text that it does more with than display."""
    return any(
        not get_text(node).isascii()
        and list_functions("display").isdisjoint(map(get_root_name, syntax.iterate_ancestors(node)))
        for node in syntax.find("string")
    )


class _UnicodeFlow:
    """Which expressions may hold non-ASCII text."""

    def __init__(self, context: PassContext) -> None:
        self._context, flow = context, get_data_flow(context.syntax)
        variables = flow.find_possible_variables(
            lambda definition, known: self._test(get_operands(definition)[-1], {name for _, name in known}),
            flow.external_variables if context.has_unicode_data else (),
        )
        self._names = {name for _, name in variables}  # of any scope, since nested functions share variables

    def may_hold(self, node: Node) -> bool:
        return self._test(node, self._names)

    def _test(self, node: Node, names: set[str]) -> bool:
        if node.type == "string":
            return not get_text(node).isascii()
        if name := get_library_name(self._context, node):
            keeps_text = name in _TEXT_PRESERVERS and any(self._test(item, names) for item in get_arguments(node))
            return keeps_text or name in list_functions("text_reader")
        if name := get_root_name(node):
            is_user_call = not self._context.syntax.is_variable(name, node)
            is_user_call = is_user_call and not self._context.is_library_function(name, node)
            return name in names or (is_user_call and self._context.has_unicode_data)
        is_container = node.type in ("matrix", "cell", "row", "parenthesis", "postfix_operator")
        is_concatenation = node.type == "binary_operator" and '"' in get_text(node)
        return (is_container or is_concatenation) and any(self._test(item, names) for item in get_operands(node))


def rewrite_unicode_text(context: PassContext) -> Iterator[Edit]:
    syntax = context.syntax
    reads_text = not syntax.words.isdisjoint(list_functions("text_reader"))
    if syntax.source.isascii() and not reads_text and not context.has_unicode_data:
        return
    flow = _UnicodeFlow(context)
    for node, function in (*_select_arguments(context), *_select_operands(syntax)):
        if flow.may_hold(node) and not is_list(node):
            yield wrap_node(node, f"{function}(")
    yield from _rewrite_subscripts(syntax, flow)


def _rewrite_subscripts(syntax: MatlabSyntax, flow: _UnicodeFlow) -> Iterator[Edit]:
    """Index text by its code units, and refuse an indexed assignment to non-ASCII text."""
    targets = {assignment.target.id: assignment for assignment in syntax.assignments}
    for node in syntax.find("function_call"):
        whole = (syntax.is_field_name(node) and syntax.get_parent(node)) or node
        is_last = node.end_byte == whole.end_byte and not syntax.is_statement(whole)
        is_indexing = node.children[-1].type == ")" and syntax.is_variable(get_root_name(whole), node)
        if not is_last or not is_indexing or not flow.may_hold(whole) or not get_arguments(node):
            continue
        end = node.children[0].end_byte
        array = syntax.source[whole.start_byte : end].decode()
        if whole.id not in targets:
            if "\n" not in array and '"' not in array:
                yield wrap_node(whole, f"pyport_restore_text({array}, ")
                yield Edit(whole.start_byte, end, "pyport_get_code_units(", ")")
        elif array.isidentifier():
            check = f"if exist('{array}', 'var') && ischar({array}), pyport_require_ascii({array}); end; "
            statement = targets[whole.id].node
            yield Edit(statement.start_byte, statement.end_byte, check, is_statement=True)


def _select_arguments(context: PassContext) -> Iterator[tuple[Node, str]]:
    """The arguments of library calls that depend on characters, each with the function that guards it."""
    syntax = context.syntax
    for name, call in iterate_library_calls(context):
        if not (arguments := get_arguments(call)):
            continue
        consumer = get_library_name(context, get_enclosing_call(syntax, call))
        gives_positions = name in ("regexp", "regexpi") and len(arguments) == 2
        counts_cells = name == "cellfun" and get_text(arguments[0]).strip("@'\"") in ("length", "numel")
        if name in list_functions("counts_characters"):
            yield arguments[0], "pyport_get_code_units"
        elif name in list_functions("text_set") and not any(node.type == "cell" for node in arguments):
            yield arguments[-1], "pyport_require_ascii"
        elif counts_cells or ((name in list_functions("bytewise") or gives_positions) and consumer != "isempty"):
            function = "pyport_require_ascii_cells" if counts_cells else "pyport_require_ascii"
            yield from ((node, function) for node in arguments[:2])


def _select_operands(syntax: MatlabSyntax) -> Iterator[tuple[Node, str]]:
    for node in syntax.find("comparison_operator"):
        yield from ((operand, "pyport_get_code_units") for operand in get_compared_operands(node))
    for node in syntax.find("binary_operator"):
        if get_operator(node).type == "-":
            yield from ((operand, "pyport_get_code_units") for operand in get_operands(node))
    yield from ((get_operands(node)[-1], "pyport_require_ascii") for node in syntax.find("iterator"))
