"""Propose other options for the library functions that a statement calls. A probe evaluates them in one run."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pyport.diagnosis.agreement import are_equal
from pyport.model.report import Fix, Location
from pyport.model.script import Script
from pyport.model.trace import CallOption, Site, Variant
from pyport.source.python.patterns import get_arguments, list_calls
from pyport.source.python.syntax import parse_python
from pyport.source.python.tracing import TRACER_NAME

_MAX_VARIANT_COUNT = 6  # of those whose value cannot be checked without a rerun


class KeywordSearch:
    def __init__(self, site: Site) -> None:
        self._script = site.script
        statements = (node for node in ast.walk(parse_python(site.script)) if getattr(node, "lineno", 0) == site.line)
        values = (getattr(node, "value", None) for node in statements if isinstance(node, ast.stmt))
        self._value: Any = next((value for value in values if value and list_calls(value)), None)

    def make_probe(self, execution_index: int) -> Script | None:
        """The port with a probe at the statement's execution `execution_index`, or None if it calls nothing."""
        if not (value := self._value):
            return None
        lines = [line.encode() for line in self._script.text.split("\n")]
        probe = f"({TRACER_NAME}.probe_options({ast.unparse(value)!r}, {execution_index}) or ("
        _replace_span(lines, value.end_lineno, value.end_col_offset, value.end_col_offset, "))")
        _replace_span(lines, value.lineno, value.col_offset, value.col_offset, probe)
        return replace(self._script, text=b"\n".join(lines).decode())

    def propose_fixes(self, variants: list[Variant], expected: Any) -> Iterator[Fix]:
        """Those of `variants` that give `expected`; or, if that is None, the first that change the value."""
        if expected is not None:
            selected = [variant for variant in variants[1:] if _contains_value(variant.value, expected)]
        else:
            selected = [variant for variant in variants[1:] if len(variant.options) == 1]
        for variant in selected[:_MAX_VARIANT_COUNT]:
            if fix := self._make_fix(variant.options):
                yield fix

    def _make_fix(self, options: tuple[CallOption, ...]) -> Fix | None:
        """The fix that sets `options`, or None if they span several lines."""
        edits = sorted((self._locate_option(option) for option in options), reverse=True)
        line_numbers = {number for edit in edits for number in edit[:2]}
        if len(line_numbers) > 1:
            return None
        lines = [line.encode() for line in self._script.text.split("\n")]
        for number, _, start, end, text in edits:
            _replace_span(lines, number, start, end, text)
        line = lines[number - 1].decode().replace("(, ", "(")
        return Fix(Location(self._script, number), line, "", "keyword")

    def _locate_option(self, option: CallOption) -> tuple[int, int, int, int, str]:
        """The first and the last line, and the first and the last column, of the text that sets `option`."""
        call: Any = list_calls(self._value)[option.call_index]
        arguments = get_arguments(call)
        if node := arguments.get(option.slot):
            return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset, option.literal
        line, column = call.end_lineno, call.end_col_offset - 1
        last: Any = max(arguments.values(), key=lambda node: (node.end_lineno, node.end_col_offset), default=None)
        if last and last.end_lineno < line:  # the closing parenthesis has a line of its own
            line, column = last.end_lineno, last.end_col_offset
        return line, line, column, column, f", {option.slot}={option.literal}"


def _replace_span(lines: list[bytes], number: int, start: int, end: int, text: str) -> None:
    line = lines[number - 1]
    lines[number - 1] = line[:start] + text.encode() + line[end:]


def _contains_value(value: Any, expected: Any) -> bool:
    """Whether `value` is `expected`, or a tuple that the statement may unpack into it."""
    items = value if isinstance(value, list) and len(value) < 10 else ()
    return any(are_equal(expected, item) for item in (value, *items))
