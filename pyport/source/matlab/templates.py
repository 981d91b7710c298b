"""Split what a statement prints into fixed labels and computed fields."""

import re
from dataclasses import replace

from tree_sitter import Node

from pyport.model.transcript import Field, FieldKind
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.incidental import IncidentalFlow
from pyport.source.matlab.nodes import get_operator
from pyport.source.matlab.syntax import (
    get_arguments,
    get_operands,
    get_path,
    get_root_name,
    get_string_value,
    get_text,
)

type Template = list[str | Field]

_CONVERSION = re.compile(r"(%[-+ #0]*[\d*]*(?:\.[\d*]*)?[lh]?[a-zA-Z%])")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "a": "\a", "b": "\b", "f": "\f", "v": "\v"}
_NUMBER_CONVERTERS = {"num2str": 5, "string": 5, "mat2str": 15, "int2str": 15}  # with their significant digits
_REARRANGERS = {*_NUMBER_CONVERTERS, "transpose", "full", "double", "char", "cellstr"}
_CONSTANT_FUNCTIONS = {"repmat", "blanks", "newline"}


class TemplateBuilder:
    def __init__(self, context: PassContext) -> None:
        self._context, self._syntax = context, context.syntax
        self._incidental_flow, self._flow = IncidentalFlow(context), get_data_flow(context.syntax)

    def make_field(self, kind: FieldKind, nodes: list[Node], digit_count: int = 0) -> Field:
        names = {name for node in nodes for name in self._list_variables(node)}
        if nodes and all(map(self._incidental_flow.find_source, nodes)):
            kind = "incidental"
        elif len(nodes) == 1 and kind != "display" and self._is_counter(nodes[0]):
            kind = "counter"
        is_verbatim = bool(nodes) and all(map(self.is_verbatim, nodes))
        return Field(kind, digit_count, tuple(sorted(names)), is_verbatim)

    def _list_variables(self, node: Node) -> set[str]:
        """The variables that `node` reads, and the paths of their fields."""
        if node.type == "identifier":  # a variable from `load` or from another script has no assignment here
            return {get_text(node)}
        names = {name for name in self._syntax.find_names(node) if self._syntax.is_variable(name, node)}
        references = self._syntax.find("field_expression", node)
        return names | {get_path(reference) for reference in references if get_root_name(reference) in names}

    def _is_counter(self, node: Node) -> bool:
        """Whether `node` is the variable of an enclosing loop over a range."""
        headers = (get_operands(get_operands(loop)[0]) for loop in self._syntax.list_enclosing(node, ["for_statement"]))
        return any(
            header and header[-1].type == "range" and get_text(header[0]) == get_text(node) for header in headers
        )

    def is_verbatim(self, node: Node) -> bool:
        """Whether the expression only selects, rearranges or formats the elements of variables."""
        if node.type in ("parenthesis", "postfix_operator", "matrix", "row", "cell"):
            return all(map(self.is_verbatim, get_operands(node)))
        name = get_root_name(node)
        if name and self._syntax.is_variable(name, node):
            has_variables_only = all(self._syntax.is_variable(other, node) for other in self._syntax.find_names(node))
            has_mask = bool(self._syntax.find("comparison_operator", node))
            return has_variables_only and not has_mask and not self._flow.is_function(node)
        if name in _REARRANGERS and (arguments := get_arguments(node)):
            return self.is_verbatim(arguments[0])
        return node.type == "identifier"

    def build_display(self, node: Node) -> Template:
        """The template of `disp(node)`."""
        return self._build_text(node) or [self.make_field("display", [node])]

    def build_format(self, arguments: list[Node]) -> Template:
        """The template of `sprintf` with these `arguments`."""
        parts = self._build_text(arguments[0]) if arguments else []
        if not parts:
            return [self.make_field("text", arguments)]
        pieces: Template = []
        for part in parts:
            pieces += _CONVERSION.split(part) if isinstance(part, str) else [part]
        conversions = [p for p in pieces if isinstance(p, str) and _CONVERSION.fullmatch(p) and p != "%%"]
        values = arguments[1:]
        # A matrix argument feeds several conversions.
        groups = iter([[value] for value in values] if len(values) == len(conversions) else [values] * len(conversions))
        template: Template = []
        for piece in pieces:
            if isinstance(piece, Field):
                template.append(piece)
            elif piece in conversions:
                template += self._build_conversion(piece, next(groups))
            else:
                template.append(re.sub(r"\\(.)", lambda m: _ESCAPES.get(m[1], m[1]), piece).replace("%%", "%"))
        return [part for part in template if part]

    def _build_conversion(self, conversion: str, nodes: list[Node]) -> Template:
        if conversion[-1] in "sc":
            text_template = self._build_text(nodes[0]) if len(nodes) == 1 else []
            return text_template or [self.make_field("text", nodes)]
        precision = re.search(r"\.(\d+)", conversion)
        digit_count = int(precision[1]) if precision else 6
        if conversion[-1] in "feE":  # these keep trailing zeros
            digit_count = 0
        return [self.make_field("number" if conversion[-1] in "fgGeEdiu" else "text", nodes, digit_count)]

    def _build_text(self, node: Node, depth: int = 0) -> Template:
        """The template of an expression that is known to give text, or else an empty one."""
        name, arguments = get_root_name(node), get_arguments(node)
        if node.type in ("string", "command_argument"):
            return [get_string_value(node)]
        if node.type == "identifier" and depth < 4:
            return self._build_variable(node, depth)
        if node.type == "parenthesis":
            return self._build_text(get_operands(node)[0], depth)
        if node.type == "function_call" and self._context.is_library_function(name, node) and arguments:
            return self._build_call(name, arguments)
        elements = self._list_concatenated(node)
        templates = [self._build_text(element, depth) for element in elements]
        if not any(templates):
            return []
        parts: Template = []
        for template, element in zip(templates, elements, strict=True):
            parts += template or [self.make_field("text", [element], 5)]
        return parts

    def _build_call(self, name: str, arguments: list[Node]) -> Template:
        """The template of the library function `name` for `arguments`, or an empty one if it gives no known text."""
        if name == "sprintf":
            return self.build_format(arguments)
        if name == "num2str" and arguments[-1].type == "string":
            return self.build_format(arguments[::-1])
        if name in _NUMBER_CONVERTERS:
            digits = get_text(arguments[-1]) if len(arguments) == 2 else ""
            digit_count = int(digits) if digits.isdigit() else _NUMBER_CONVERTERS[name]
            return [self.make_field("text", arguments[:1], digit_count)]
        if name in _CONSTANT_FUNCTIONS and arguments[0].type == "string":
            return [Field("incidental")]  # a rule or padding
        return []

    def _list_concatenated(self, node: Node) -> list[Node]:
        operands = get_operands(node)
        if node.type == "matrix" and len(operands) == 1:
            return get_operands(operands[0])
        if node.type == "binary_operator" and '"' in get_text(node) and get_operator(node).type == "+":
            return operands
        return get_arguments(node) if get_root_name(node) == "strcat" else []

    def _build_variable(self, node: Node, depth: int) -> Template:
        """A message or a format that was stored in a variable has the labels of its one definition."""
        value = self._flow.find_only_value(node)
        if not value or (value.type == "string" and not _CONVERSION.search(get_text(value))):
            return []  # a value, not a format
        name = get_text(node)
        template = self._build_text(value, depth + 1)
        # The variable is skipped for its timing, and its other fields are not.
        if self._incidental_flow.find_source(node):
            return template
        return [replace(p, variables=(name,), is_verbatim=True) if isinstance(p, Field) else p for p in template]
