"""The pass that records the value of each assignment, parameter, output, loop range and condition."""

import re
from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from pyport.model.errors import normalize_name
from pyport.model.script import Script
from pyport.model.trace import SHAPE_FUNCTIONS, Site, SiteKind, Term
from pyport.source.matlab.edits import Edit, wrap_node, wrap_statement
from pyport.source.matlab.incidental import GRAPHICS_FUNCTIONS
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_operator
from pyport.source.matlab.output import PRINT_FUNCTIONS
from pyport.source.matlab.syntax import (
    HANDLE_TYPES,
    find_child,
    get_arguments,
    get_function_name,
    get_line,
    get_operands,
    get_root_name,
    get_string_value,
    get_text,
    list_output_names,
    list_targets,
    parse_matlab,
)

_OPERATOR_TYPES = ("binary_operator", "unary_operator", "comparison_operator", "boolean_operator")
_OPERATOR_SPELLINGS = {"~=": "!=", "&&": "&", "||": "|"}
_EXIT_TYPES = ("break_statement", "continue_statement", "return_statement")


class SiteCollector:
    """Appends one file's sites to `sites`. Its `edits` record each site under its index there, from 1."""

    def __init__(self, script: Script, sites: list[Site]) -> None:
        self._script, self._syntax, self._sites = script, parse_matlab(script.text), sites
        self.edits: list[Edit] = []
        self._scope = ""
        self._handle_names = {a.name for a in self._syntax.assignments if a.value.type in HANDLE_TYPES}
        self._visit_block(self._syntax.root, {})
        for function in self._syntax.find("function_definition"):
            self._visit_function(function)

    def _add_site(self, kind: SiteKind, node: Node, name: str, value: Node | None, **fields: Any) -> int:
        terms = tuple(self._list_terms(value, False)) if value else ()
        lines = get_line(node), node.end_point[0] + 1
        fields = {"scope": self._scope, "name": name, "terms": terms} | fields
        self._sites.append(Site(kind, self._script, *lines, get_text(node)[:2000], **fields))
        return len(self._sites)

    def _visit_function(self, function: Node) -> None:
        self._scope = get_function_name(function)
        block = find_child(function, "block")
        if not block or not (statements := get_operands(block)):
            return
        signature = find_child(function, "function_arguments")
        parameters = get_operands(signature) if signature else []
        inputs = [(self._add_site(SiteKind.PARAMETER, p, get_text(p), None), get_text(p)) for p in parameters]
        self.edits.append(wrap_statement(self._syntax, statements[0], before=_record_defined(inputs)))
        outputs = []
        for index, name in enumerate(list_output_names(function)):
            writes = [a for a in self._syntax.assignments if a.scope == function and a.name == name]
            if writes:
                outputs.append((self._add_site(SiteKind.RETURN, writes[-1].node, str(index), writes[-1].value), name))
        self.edits.append(wrap_statement(self._syntax, statements[-1], after=_record_defined(outputs)))
        for node in self._syntax.find("return_statement", block):
            if self._syntax.get_scope(node) == function:
                self.edits.append(wrap_statement(self._syntax, node, before=_record_defined(outputs)))
        self._visit_block(block, {})

    def _visit_block(self, block: Node, control: dict[str, Any]) -> None:
        for node in get_operands(block):
            if node.has_error or node.type in ("function_definition", "class_definition"):
                continue
            if node.type == "assignment":
                self._visit_assignment(node, control)
            elif node.type == "for_statement":
                self._visit_for(node, control)
            elif node.type in ("if_statement", "while_statement"):
                self._visit_condition(node, control)
            elif node.type in ("switch_statement", "try_statement"):
                self._visit_inner_blocks(node, control)
            elif name := get_root_name(node):
                self._add_site(self._classify_sink(node, name), node, name, node, **control)

    def _classify_sink(self, node: Node, name: str) -> SiteKind:
        arguments = get_arguments(node)
        has_file_id = name == "fprintf" and len(arguments) > 1 and arguments[0].type == "identifier"
        if has_file_id or name in list_functions("file_writer"):
            return SiteKind.FILE
        is_shown = name in PRINT_FUNCTIONS or (self._syntax.is_variable(name, node) and name not in GRAPHICS_FUNCTIONS)
        return SiteKind.OUTPUT if is_shown else SiteKind.FIGURE

    def _visit_inner_blocks(self, node: Node, control: dict[str, Any]) -> None:
        for child in node.named_children:
            if child.type == "block":
                self._visit_block(child, control)
            elif child.type in ("case_clause", "otherwise_clause", "catch_clause"):
                self._visit_inner_blocks(child, control)

    def _visit_assignment(self, node: Node, control: dict[str, Any]) -> None:
        left, value = node.child_by_field_name("left"), node.child_by_field_name("right")
        if not left or not value:
            return
        if value.type == "lambda":
            self._visit_lambda(node, get_text(left).rpartition(".")[2], value)
            return
        calls = []
        for target in list_targets(left):
            if name := get_root_name(target):
                is_update = target.type != "identifier"
                kind = SiteKind.UPDATE if is_update else SiteKind.ASSIGNMENT
                index = self._add_site(kind, node, name, value, **control)
                calls.append(f"pyport_trace_value({-index if is_update else index}, {name})")
                # `x(k) = []` deletes only when it is spelt so.
                if is_update and target == left and not re.fullmatch(r"""\[\s*\]|''|""|.*:\}""", get_text(value)):
                    self.edits.append(wrap_node(value, "pyport_trace_part("))
        self.edits.append(wrap_statement(self._syntax, node, after="; ".join(calls)))

    def _visit_lambda(self, statement: Node, name: str, function: Node) -> None:
        body = get_operands(function)[-1]
        parameters = [node for node in get_arguments(function) if node.type == "identifier"]
        indices = [self._add_site(SiteKind.PARAMETER, statement, get_text(p), None, scope=name) for p in parameters]
        indices.append(self._add_site(SiteKind.RETURN, statement, "0", body, scope=name))
        may_return_several = body.type == "function_call" and (
            get_root_name(body) == "deal"
            or any(a.output_index and get_root_name(a.value) == name for a in self._syntax.assignments)
        )
        if not may_return_several:
            arguments = "".join(f"{get_text(parameter)}, " for parameter in parameters)
            self.edits.append(wrap_node(body, f"pyport_trace_call({indices}, {arguments}"))

    def _visit_for(self, node: Node, control: dict[str, Any]) -> None:
        iterator = find_child(node, "iterator")
        if iterator and len(operands := get_operands(iterator)) == 2:
            name, values = get_text(operands[0]), operands[1]
            index = self._add_site(SiteKind.LOOP, iterator, name, values, **control)
            control = {"parent": self._sites[-1]}
            if "inf" not in get_text(values).lower():  # only a `for` accepts an infinite range
                self.edits.append(wrap_node(values, f"pyport_trace_range({index}, "))
            index = self._add_site(SiteKind.COUNTER, iterator, name, values, **control)
            if (block := find_child(node, "block")) and (statements := get_operands(block)):
                self.edits.append(wrap_statement(self._syntax, statements[0], f"pyport_trace_value({index}, {name})"))
        self._visit_inner_blocks(node, control)

    def _visit_condition(self, node: Node, control: dict[str, Any]) -> None:
        kind = SiteKind.WHILE if node.type == "while_statement" else SiteKind.BRANCH
        for clause in (node, *(child for child in node.named_children if child.type == "elseif_clause")):
            condition = get_operands(clause)[0]
            has_exit = any(find_child(find_child(clause, "block"), exit_type) for exit_type in _EXIT_TYPES)
            index = self._add_site(kind, condition, "", condition, has_exit=has_exit, **control)
            site = self._sites[-1]
            if not re.search(r"[^|]\|[^|]|[^&]&[^&]", get_text(condition)):  # these short-circuit only in a header
                self.edits.append(wrap_node(condition, f" pyport_trace_condition({index}, "))  # as in `if(x)`
            self._visit_inner_blocks(clause, {"parent": site})
            control = {"parent": site, "is_in_else": True}
        if else_clause := find_child(node, "else_clause"):
            self._visit_inner_blocks(else_clause, control)

    def _list_terms(self, node: Node, is_index: bool) -> Iterator[Term]:
        """Subscripts and ranges contribute only their variables, since a port counts from 0."""
        line, children = get_line(node), get_operands(node)
        if node.type == "identifier":
            is_variable = self._syntax.is_variable(get_text(node), node) or self._syntax.is_field_name(node)
            yield Term("variable" if is_variable else "function", normalize_name(get_text(node)), line)
        elif node.type == "string":
            yield Term("text", get_string_value(node), line)
        elif node.type == "number" and not is_index and re.fullmatch(r"[\d.]+([eE][-+]?\d+)?", get_text(node)):
            yield Term("number", repr(float(get_text(node))), line)
        elif node.type in _OPERATOR_TYPES and not is_index:
            operator = get_operator(node).type.lstrip(".")
            yield Term("operator", _OPERATOR_SPELLINGS.get(operator, operator), line)
        name = get_root_name(node) if node.type == "function_call" else ""
        is_subscript = self._syntax.is_variable(name, node) and name not in self._handle_names
        if name in list_functions("reduction") and not is_subscript:  # the further arguments select a dimension
            children = [children[0], *get_arguments(node)[:1]]
        is_index = is_index or is_subscript or node.type == "range" or name in SHAPE_FUNCTIONS
        for child in children[:200]:
            yield from self._list_terms(child, is_index)


def _record_defined(variables: list[tuple[int, str]]) -> str:
    return "; ".join(
        f"if builtin('exist', '{name}', 'var'), pyport_trace_value({index}, {name}); end"
        for index, name in variables
        if name.isidentifier()
    )


def list_sites(script: Script) -> list[Site]:
    sites: list[Site] = []
    SiteCollector(script, sites)
    return sites
