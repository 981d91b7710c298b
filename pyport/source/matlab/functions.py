"""Find a function's file on a search path, and read its signature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from tree_sitter import Node

from pyport.model.call import VARARGIN, Function
from pyport.model.errors import PyportError, suggest_name
from pyport.model.script import Script, format_path, is_function_code
from pyport.source.matlab.syntax import (
    MatlabSyntax,
    find_child,
    get_function_name,
    get_text,
    list_input_names,
    list_output_names,
    parse_matlab,
)

_NAME = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z]\w*)*", re.ASCII)
_COMMENT = re.compile(r"^[ \t]*[%#]\{[ \t]*$(?s:.*?)^[ \t]*[%#]\}[ \t]*$|\.\.\..*\n|[%#].*", re.MULTILINE)
# Not the syntax tree, which has no function in a file that uses Octave's own syntax.
_SIGNATURE = re.compile(r"\s*function\b[ \t]*(?:(\[[^\]]*\]|\w+)[ \t]*=)?[ \t]*[\w.]+[ \t]*(?:\(([^)]*)\))?")
_STATIC_ATTRIBUTE = re.compile(r"(?<!~)\bStatic\b(?!\s*=\s*false)")


def find_function_file(name: str, directories: Sequence[Path]) -> Path | None:
    """The file of the function or class `name`, or else that of the class whose method it is."""
    if not isinstance(name, str) or not _NAME.fullmatch(name) or name.endswith(".m"):
        raise PyportError(f"expected the name of a function, such as 'fit' or 'package.fit', not {name!r}.")
    parts = name.split(".")
    paths = []
    for directory in directories:
        parent = directory.joinpath(*(f"+{package}" for package in parts[:-1]))
        paths += [parent / f"@{parts[-1]}/{parts[-1]}.m", parent / f"{parts[-1]}.m"]
        if len(parts) > 1:
            parent, owner = parent.parent, parts[-2]
            paths += [parent / f"@{owner}/{parts[-1]}.m", parent / f"@{owner}/{owner}.m", parent / f"{owner}.m"]
    return next((path for path in paths if path.is_file()), None)


def read_function(name: str, script: Script) -> Function:
    """The function, constructor or method `name`, which `script` defines."""
    if not is_function_code(script.text):
        raise PyportError(f"{format_path(script.path)} is a script, not a function. Compare it with `pyport compare`.")
    syntax, own_name = parse_matlab(script.text), name.rpartition(".")[2]
    methods = {get_function_name(node): node for node in list_methods(syntax)}
    if own_name in methods:
        return describe_method(name, script, methods[own_name])
    if own_name != script.path.stem:
        raise PyportError(f"{format_path(script.path)} has no method {own_name}. {suggest_name(own_name, methods)}")
    if not (signature := _SIGNATURE.match(_COMMENT.sub(" ", script.text))):
        return Function(name, script, class_name=name)  # a class without a constructor
    outputs, inputs = (tuple(re.findall(r"\w+|~", names or "")) for names in signature.groups())
    function = Function(name, script, inputs, outputs)
    if syntax.functions and not syntax.root.has_error:
        function = describe_definition(name, script, syntax.functions[0])
    if script.path.parent.name == f"@{own_name}":
        return replace(function, class_name=name)
    if script.path.parent.name.startswith("@"):
        return _make_method(function, _is_declared_static(script.path))
    return function


def describe_definition(name: str, script: Script, definition: Node) -> Function:
    """The Function `name` with the signature of `definition`, in which name-value arguments are `varargin`."""
    inputs = list_input_names(definition)
    options_name = find_options_name(parse_matlab(script.text), definition)
    if options_name:
        inputs[-1] = VARARGIN
    return Function(name, script, tuple(inputs), tuple(list_output_names(definition)), has_options=bool(options_name))


def describe_method(name: str, script: Script, definition: Node) -> Function:
    function = describe_definition(name, script, definition)
    if get_function_name(definition) == script.path.stem:  # the constructor
        return replace(function, class_name=name)
    return _make_method(function, _is_static(parse_matlab(script.text), definition))


def _make_method(function: Function, is_static: bool) -> Function:
    """Octave's `feval` finds no static method by its name. Any other method is found through its object."""
    class_name, _, own_name = function.name.rpartition(".")
    target = f"@(varargin) {function.name}(varargin{{:}})" if is_static else own_name
    return replace(function, target=target, class_name=class_name)


def _is_static(syntax: MatlabSyntax, method: Node) -> bool:
    return bool(_STATIC_ATTRIBUTE.search(get_text(find_child(syntax.get_parent(method), "attributes"))))


def _is_declared_static(method_path: Path) -> bool:
    class_path = method_path.with_stem(method_path.parent.name[1:])
    syntax = parse_matlab(class_path.read_text("utf-8", "replace") if class_path.is_file() else "")
    signatures = syntax.find("function_signature")
    return any(get_function_name(node) == method_path.stem and _is_static(syntax, node) for node in signatures)


def list_methods(syntax: MatlabSyntax) -> list[Node]:
    """The definitions in the `methods` blocks, without the accessors of properties."""
    definitions = (
        node for block in syntax.find("methods") for node in block.children if node.type == "function_definition"
    )
    return [node for node in definitions if not find_child(node, "get.") and not find_child(node, "set.")]


def find_options_name(syntax: MatlabSyntax, definition: Node) -> str:
    """The input of `definition` whose fields an `arguments` block declares as name-value arguments, or ''."""
    blocks = [child for child in definition.named_children if child.type == "arguments_statement"]
    names = [get_text(node.children[0]) for block in blocks for node in syntax.find("property", block)]
    return next((name.partition(".")[0] for name in names if "." in name), "")


def list_function_names(directory: Path, prefix: str = "") -> Iterator[str]:
    """The functions that can be called by name, so not the private ones."""
    for path in sorted(directory.iterdir()):
        if path.suffix == ".m" and path.is_file() and is_function_code(path.read_text("utf-8", "replace")):
            yield prefix + path.stem
        elif path.name.startswith("+") and path.is_dir():
            yield from list_function_names(path, f"{prefix}{path.name[1:]}.")
