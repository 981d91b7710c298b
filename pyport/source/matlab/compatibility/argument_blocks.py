"""The pass that turns `arguments` blocks, which Octave ignores, into statements on the same lines."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.source.matlab.compatibility.catalog import REPLACEMENTS
from pyport.source.matlab.edits import Edit, PassContext, replace_node, replace_range
from pyport.source.matlab.nodes import quote_text
from pyport.source.matlab.syntax import find_child, get_operands, get_text


def rewrite_argument_blocks(context: PassContext) -> Iterator[Edit]:
    syntax = context.syntax
    for block in syntax.find("arguments_statement"):
        function = syntax.get_parent(block)
        signature = find_child(function, "function_arguments")
        attributes = get_text(find_child(block, "attributes")).strip("() ")
        declarations = [child for child in get_operands(block) if child.type != "attributes"]
        if attributes == "Output" and all(len(get_operands(node)) == 1 for node in declarations):
            yield _replace_block(block, "")
        elif attributes not in ("", "Input") or any(node.type != "property" for node in declarations):
            form = quote_text(f"the attribute {attributes}" if attributes else "the properties of a class")
            yield _replace_block(block, f"pyport_refuse_form('An arguments block', {form});")
        elif function and signature:
            yield from _rewrite_input_block(block, signature, declarations, "nargin" in syntax.find_names(function))


def _replace_block(block: Node, code: str) -> Edit:
    return replace_range(block.start_byte, block.end_byte, code + "\n" * get_text(block).count("\n"))


def _rewrite_input_block(block: Node, signature: Node, declarations: list[Node], uses_nargin: bool) -> Iterator[Edit]:
    names = ["".join(get_text(node.children[0]).split()) for node in declarations]
    named = [name.split(".") for name in names if "." in name]
    parameters = [node for node in signature.children if node.is_named and node.type != "line_continuation"]
    required_count = sum(
        "." not in name and not find_child(node, "default_value")
        for name, node in zip(names, declarations, strict=True)
    )
    prologue = ""
    if named:
        # Which of the optional arguments are names is known only at run time.
        yield replace_node(parameters[required_count], "varargin")
        tail = parameters[required_count].end_byte, parameters[-1].end_byte
        if tail[0] < tail[1]:
            line_count = parameters[-1].end_point[0] - parameters[required_count].end_point[0]
            yield replace_range(*tail, " ...\n" * line_count)
        prologue = _format_prologue(named, len(names) - len(named) - required_count)
        if uses_nargin:
            prologue += f" nargin = {required_count} + numel(varargin);"
    yield replace_node(block.children[0], prologue)
    for index, (name, node) in enumerate(zip(names, declarations, strict=True)):
        option = name.partition(".")[2]
        if option:
            condition, binding = f"isfield(pyport_named, '{option}')", f"{name} = pyport_named.{option};"
        elif named and index >= required_count:
            position = index - required_count + 1
            condition, binding = f"numel(varargin) >= {position}", f"{name} = varargin{{{position}}};"
        else:
            condition, binding = "true" if index < required_count else f"nargin > {index}", ""
        yield from _rewrite_declaration(node, name, f"if {condition}, {binding} ")
    if end := find_child(block, "end"):
        yield replace_node(end, "")


def _format_prologue(named: list[list[str]], optional_count: int) -> str:
    """The code that separates `optional_count` arguments from the `named` ones, each a structure and a field."""
    options = ", ".join(quote_text(option) for _, option in named)
    prologue = f"[varargin, pyport_named] = pyport_split_named_arguments(varargin, {optional_count}, {{{options}}});"
    return prologue + "".join(f" {structure} = struct();" for structure in dict.fromkeys(name for name, _ in named))


def _rewrite_declaration(node: Node, name: str, opening: str) -> Iterator[Edit]:
    """The edits that turn the declaration `node` into statements, which start with the `if` in `opening`.

    `x (1,:) double {f} = 3` becomes `if given, else x = 3; end; x = conform(x); f(x);`.
    """
    dimensions = get_text(find_child(node, "dimensions")).strip("()").replace(":", "NaN")
    class_name = next((get_text(n) for n in node.children[1:] if n.type in ("identifier", "property_name")), "")
    checks = ""
    if dimensions or class_name:
        checks = f"{name} = pyport_conform_argument({name}, '{name}', [{dimensions}], '{class_name}'); "
    validators = find_child(node, "validation_functions")
    default = find_child(node, "default_value")
    value = get_operands(default)[0] if default else None
    header_end = value.start_byte if value else node.end_byte
    # The validators precede the default in the source and must run after it. Moving their text would lose the edits
    # of other passes, so they are wrapped in a function where they stand.
    calls = get_operands(validators) if validators else []
    code, offset = "", node.start_byte
    for number, call in enumerate(calls):
        parameter = name.partition(".")[0]
        yield _replace_span(node, offset, call.start_byte, f"{code}pyport_validator_{number} = @({parameter}) ")
        code, offset = f"({name}); " if call.type != "function_call" else "; ", call.end_byte
        if call.type != "function_call":
            validator = get_text(call)
            yield replace_node(call, f"pyport_{validator}" if validator in REPLACEMENTS else validator)
        checks += f"pyport_validator_{number}({parameter}); "
    if name == "~":
        yield replace_node(node, "")
    elif value:
        yield _replace_span(node, offset, header_end, f"{code}{opening}else {name} = ")
        yield Edit(value.start_byte, value.end_byte, "", f"; end; {checks}", is_statement=True)
    else:
        yield _replace_span(node, offset, header_end, f"{code}{opening}{checks}end;")


def _replace_span(node: Node, start: int, end: int, code: str) -> Edit:
    text = (node.text or b"")[start - node.start_byte : end - node.start_byte]
    return replace_range(start, end, code + " ...\n" * text.count(b"\n"))
