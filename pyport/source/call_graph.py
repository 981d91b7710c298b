"""List the functions in directories of .m files, with the functions that each one names."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tree_sitter import Node

from pyport.model.call import ENTRY_NAME, Function
from pyport.model.errors import PyportError
from pyport.model.library import Library, LibraryFunction
from pyport.model.script import Script, is_function_code
from pyport.source.matlab.capture import get_site
from pyport.source.matlab.functions import describe_definition, describe_method, list_methods, read_function
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.syntax import (
    MatlabSyntax,
    get_arguments,
    get_function_name,
    get_path,
    get_root_name,
    get_string_value,
    get_text,
    parse_matlab,
)
from pyport.source.reading import read_matlab

_VARIABLE_SOURCES = frozenset({"load", "eval", "evalin", "run"})  # they assign names that the code does not show


@dataclass(frozen=True)
class _Definition:
    function: Function
    path: Path
    scope: Path | None  # the only file or directory that can call it by its name
    syntax: MatlabSyntax
    node: Node | None
    is_nested: bool = False


def list_code_files(directory: Path) -> Iterator[Path]:
    """The .m files that `directory` puts on the search path, with its private ones, packages and classes."""
    for path in sorted(directory.iterdir()):
        if path.suffix == ".m" and path.is_file():
            yield path
        elif is_special_directory(path) and path.is_dir():
            yield from list_code_files(path)


def is_special_directory(path: Path) -> bool:
    return path.name == "private" or path.name.startswith(("+", "@"))


def read_library(directories: Iterable[Path], encoding: str) -> Library:
    """The functions in `directories`, of which an earlier one shadows a later one."""
    definitions: list[_Definition] = []
    other_names: set[str] = set()
    for directory in dict.fromkeys(directories):
        other_names |= {path.stem for path in directory.glob("*.oct")}
        for path in list_code_files(directory):
            other_names.add(_qualify_name(path).partition(".")[0])
            script = _read_tolerantly(path, encoding)
            if is_function_code(script.text):
                definitions += _list_definitions(script)
    resolver = _NameResolver(definitions, other_names)
    return Library(resolver.describe_functions())


def _read_tolerantly(path: Path, encoding: str) -> Script:
    """One file in another encoding must not hide the library. A run that reaches it reports the cause."""
    try:
        return read_matlab(path, encoding)
    except PyportError:
        return Script(path, path.read_text("utf-8", "replace"))


def _list_owners(directory: Path) -> list[str]:
    """The packages and the class that `directory` belongs to, outermost first."""
    return [*_list_owners(directory.parent), directory.name[1:]] if directory.name.startswith(("+", "@")) else []


def _qualify_name(path: Path) -> str:
    is_constructor = path.parent.name == f"@{path.stem}"
    return ".".join(_list_owners(path.parent) if is_constructor else [*_list_owners(path.parent), path.stem])


def _list_definitions(script: Script) -> Iterator[_Definition]:
    path, syntax, name = script.path, parse_matlab(script.text), _qualify_name(script.path)
    directory = path.parent.parent if path.parent.name == "private" else path.parent
    entry_target = ".".join([*_list_owners(directory), ENTRY_NAME])
    is_class = bool(syntax.find("class_definition"))
    local_nodes = syntax.functions if is_class else syntax.functions[1:]
    for node in list_methods(syntax):
        own_name = get_function_name(node)
        method = describe_method(name if own_name == path.stem else f"{name}.{own_name}", script, node)
        yield _Definition(method, path, None, syntax, node)
    if not is_class:
        function, first = read_function(name, script), next(iter(syntax.functions), None)
        if directory == path.parent:
            yield _Definition(function, path, None, syntax, first)
        else:
            local_name = get_function_name(first) if first else name
            yield _Definition(
                replace(function, target=entry_target, local_name=local_name), path, directory, syntax, first
            )
    for node in syntax.find("function_definition"):
        is_nested = syntax.get_scope(node) is not None
        if is_nested or node in local_nodes:
            function = describe_definition(get_function_name(node), script, node)
            class_name = name if is_class or directory.name.startswith("@") else ""
            function = replace(function, target=entry_target, local_name=function.name, class_name=class_name)
            yield _Definition(function, path, path, syntax, node, is_nested)


class _NameResolver:
    def __init__(self, definitions: list[_Definition], other_names: set[str]) -> None:
        """`other_names` are defined too, as scripts, packages, classes and compiled functions are."""
        self._other_names = other_names
        self._definitions: dict[str, _Definition] = {}
        self._visible_names: dict[tuple[Path | None, str], str] = {}
        self._methods: dict[str, list[str]] = defaultdict(list)
        counts = Counter(definition.function.name for definition in definitions)
        for definition in definitions:
            key = definition.scope, definition.function.name
            name = self._choose_name(definition, is_unique=counts[key[1]] == 1)
            self._definitions[name] = definition
            self._visible_names.setdefault(key, name)
            if definition.function.target and not definition.function.local_name:
                self._methods[name.rpartition(".")[2]].append(name)

    def _choose_name(self, definition: _Definition, is_unique: bool) -> str:
        """The function's own name if that identifies it, or else with its file or as many directories as that takes."""
        name, path = definition.function.name, definition.path
        if definition.scope == path and not is_unique:
            name = f"{path.stem}>{name}"
        elif definition.scope and not is_unique:
            name = f"private/{name}"
        directories = [part for part in path.parent.parts if part != "private"]
        while name in self._definitions and directories:
            name = f"{directories.pop()}/{name}"
        return name

    def describe_functions(self) -> Iterator[tuple[str, LibraryFunction]]:
        for name, definition in self._definitions.items():
            syntax, node = definition.syntax, definition.node
            calls, external_names = self._resolve_references(definition)
            site = get_site(syntax, node) if node and node.end_byte <= syntax.error_offset else ""
            state = "the variables of its parent" if definition.is_nested else _describe_state(syntax, node)
            calls.discard(name)
            function, is_nested = definition.function, definition.is_nested
            yield name, LibraryFunction(function, site, tuple(sorted(calls)), external_names, state, is_nested)

    def _resolve_references(self, definition: _Definition) -> tuple[set[str], tuple[str, ...]]:
        """The library's functions that `definition` names, and the other functions."""
        syntax, path = definition.syntax, definition.path
        scopes = (path, path.parent.parent if path.parent.name == "private" else path.parent, None)
        calls: set[str] = set()
        unresolved: dict[str, bool] = {}  # whether the name has arguments
        for reference, is_call in _list_references(syntax, definition.node):
            parts = reference.split(".")
            prefixes = [".".join(parts[:end]) for end in range(len(parts), 0, -1)]
            keys = [
                (scope, prefix) for prefix in prefixes for scope in scopes if (scope, prefix) in self._visible_names
            ]
            if keys:
                calls.add(self._visible_names[keys[0]])
            elif parts[-1] in self._methods:
                calls.update(self._methods[parts[-1]])
            elif parts[0]:
                unresolved[parts[0]] = unresolved.get(parts[0], False) or is_call
        may_have_variables = not (_VARIABLE_SOURCES.isdisjoint(unresolved) and self._other_names.isdisjoint(unresolved))
        names = [name for name, is_call in unresolved.items() if is_call or not may_have_variables]
        return calls, tuple(sorted(name for name in names if name not in self._other_names))


def _list_references(syntax: MatlabSyntax, definition: Node | None) -> Iterator[tuple[str, bool]]:
    """Each name in `definition` that is no variable, and whether it has arguments. `.name` may be a method."""
    for node in (*syntax.find("identifier", definition), *syntax.find("command_name", definition)):
        parent, name = syntax.get_parent(node), get_text(node)
        if not parent or (definition and syntax.get_scope(node) != definition) or not _is_reference(node, parent):
            continue
        if syntax.is_field_name(node):
            yield f".{name}", False
        elif not syntax.is_variable(name, node):
            yield get_path(parent) if parent.type == "field_expression" else name, parent.type == "function_call"
    for call in syntax.find("function_call", definition):
        arguments = get_arguments(call)
        if get_root_name(call) in list_functions("takes_name") and arguments and arguments[0].type == "string":
            name = get_string_value(arguments[0])
            if name.replace(".", "_").isidentifier():
                yield name, True


def _is_reference(node: Node, parent: Node) -> bool:
    """False for a declaration, and for the name in `Name=value`."""
    if parent.type == "arguments":
        return not (node.next_sibling and node.next_sibling.type == "=")
    return parent.type not in ("function_definition", "property", "property_name", "attributes", "ERROR")


def _describe_state(syntax: MatlabSyntax, definition: Node | None) -> str:
    for kind in ("global", "persistent"):
        if declarations := syntax.find(f"{kind}_operator", definition):
            return f"the {kind} variable {', '.join(sorted(syntax.find_names(declarations[0])))}"
    return ""
