"""The pass that saves the arguments of the calls that a run makes."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from pyport.source.matlab.edits import Edit, PassContext, replace_node
from pyport.source.matlab.functions import find_options_name
from pyport.source.matlab.nodes import quote_text
from pyport.source.matlab.syntax import MatlabSyntax, get_arguments, get_root_name, list_input_names


def get_site(syntax: MatlabSyntax, definition: Node) -> str:
    """A MATLAB identifier for the function `definition`, which is the same wherever its file is."""
    return f"f{hashlib.sha256(syntax.source).hexdigest()[:16]}_{definition.start_byte}"


def capture_calls(output_directory: Path, context: PassContext) -> Iterator[Edit]:
    syntax = context.syntax
    yield from _remove_legacy_seeding(context)
    for definition in syntax.find("function_definition"):
        statements = (node for node in syntax.statements if syntax.get_scope(node) == definition)
        if not (first := next(statements, None)):
            continue
        names = list_input_names(definition)
        # With name-value arguments in an `arguments` block, the engines count `nargin` differently.
        input_count = len(names) if find_options_name(syntax, definition) else "nargin"
        arguments = f"{quote_text(output_directory.as_posix())}, '{get_site(syntax, definition)}'"
        call = f"pyport_capture_call({arguments}, {input_count}, nargout, {{{', '.join(map(quote_text, names))}}}); "
        yield Edit(first.start_byte, first.end_byte, prefix=call, is_statement=True)


def _remove_legacy_seeding(context: PassContext) -> Iterator[Edit]:
    """A demo only supplies arguments, so any random stream serves, and `rand('state', 0)` need not be refused."""
    for node in context.syntax.statements:
        name, arguments = get_root_name(node), get_arguments(node)
        is_seeding = name in ("rand", "randn") and len(arguments) == 2 and arguments[0].type == "string"
        if is_seeding and context.is_library_function(name, node):
            yield replace_node(node, "rng(0)")
