"""Whether the results that were compared account for a variable that the port lacks."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyport.comparison.expectations import Expectation
from pyport.comparison.outputs import OutputResult
from pyport.model.blocks import find_max_magnitude
from pyport.model.comparison import Finding, Section
from pyport.model.facts import CALL_SINK, FIGURE_SINK, Facts, name_field_node, name_line_sink
from pyport.model.snapshot import Snapshot
from pyport.model.transcript import OutputStatement
from pyport.model.values import Array, is_numeric, iterate_arrays, iterate_leaves

_SOLVER_OPTION_FUNCTIONS = ("odeset", "optimset", "optimoptions")
_MIN_TEXT_COUNT = 3
_ROUNDING_LEVEL = 1e-10
_MAX_RELATIVE_UNIT = 0.01  # of a printed number's last digit: three significant digits


class ResultEvidence:
    def __init__(
        self,
        reference: Snapshot,
        facts: Facts,
        findings: Mapping[str, Finding],
        outputs: OutputResult,
        figures: Section,
    ) -> None:
        self._reference, self._facts, self._findings = reference, facts, findings
        # What was compared at each sink: its numbers, or None for a figure or a file, which is evidence by itself.
        self._sink_numbers: dict[str, Array | None] = {}
        self._shown_counts: Counter[str] = Counter()
        self._text_sinks: set[str] = set()  # where computed words were compared
        self._differing_nodes = {name for name, finding in findings.items() if finding.differs}
        self.does_ans_differ = False
        self._add_statements(outputs)
        files = [finding for finding in outputs.section.findings.values() if finding.description != "text"]
        for sinks, compared in (((FIGURE_SINK, CALL_SINK), figures.findings.values()), ((CALL_SINK,), files)):
            if any(finding.differs for finding in compared):
                self._differing_nodes.update(sinks)
            elif compared and all(finding.is_complete for finding in compared):
                self._sink_numbers |= dict.fromkeys(sinks)

    def _add_statements(self, outputs: OutputResult) -> None:
        script_name = self._reference.script.path.name if self._reference.script else ""
        differing = (statement for statement in outputs.differing_statements if statement.file_name == script_name)
        for statement in differing:
            self._differing_nodes.add(name_line_sink(statement.line))
            self.does_ans_differ |= self._displays_ans(statement)
        for statement, group in outputs.shown.items():
            expectations = list(filter(_has_enough_digits, group))
            sink = name_line_sink(statement.line) if statement.file_name == script_name else CALL_SINK
            numbers = [item.token.value for item in expectations if item.token.value is not None]
            self._sink_numbers[sink] = np.append(self._sink_numbers.get(sink, []), numbers)  # type: ignore[arg-type]
            if any(item.token.value is None and item.field and item.field.variables for item in expectations):
                self._text_sinks.add(sink)
            if sink != CALL_SINK:
                self._count_shown_elements(statement.line, expectations)

    def _count_shown_elements(self, line: int, expectations: list[Expectation]) -> None:
        """Only a statement that shows a variable's final value counts."""
        fields = (item.field for item in expectations if item.field and item.field.is_verbatim)
        for name, count in Counter(name for field in fields for name in field.variables).items():
            root = name.partition(".")[0]
            if name_line_sink(line) in self._facts.flows.get(root, ()) or line == self._facts.get_last_line(root):
                self._shown_counts[name] += count

    def _displays_ans(self, statement: OutputStatement) -> bool:
        if [getattr(part, "kind", "") for part in statement.template] != ["display"] or not self._reference.script:
            return False
        is_assignment = any(w.position[0] == statement.line for writes in self._facts.writes.values() for w in writes)
        return not is_assignment and "disp" not in self._reference.script.text.split("\n")[statement.line - 1]

    def explain_absence(self, path: str, value: Any) -> str:
        """Why the port needs no counterpart of the variable or field `path`, or '' if it does."""
        if self._shown_counts[path] >= max(1, sum(array.size for array in iterate_arrays(value))):
            return "compared as printed or written"
        name, _, field_name = path.partition(".")
        reachable = self._facts.find_reachable(path)
        if field_name:
            reachable |= self._facts.find_reachable(name_field_node(name))
        if name not in self._facts.consumed_names or not reachable.isdisjoint(self._differing_nodes):
            return ""
        if name in self._facts.size_only_names and self._has_known_size(value):
            return ""
        scale = max(map(find_max_magnitude, iterate_arrays(value)), default=1.0)
        selects_words = is_numeric(value) and value.dtype != bool and not _has_fraction(value, 1.0)
        if (selects_words and reachable & self._text_sinks) or any(
            self._is_evidence(node, scale, isinstance(value, str)) for node in reachable - {name}
        ):
            return "an intermediate, all of whose results match"
        return ""

    def is_verified_solver_options(self, name: str) -> bool:
        """Whether the variable `name` holds the options of a solver, and is an intermediate as a whole.

        Its fields have no counterparts in a port, whose solver takes other options.
        """
        is_options = any(name in self._facts.flows.get(function, ()) for function in _SOLVER_OPTION_FUNCTIONS)
        return is_options and bool(self.explain_absence(name, self._reference.variables[name]))

    def _has_known_size(self, value: Any) -> bool:
        """Whether a compared variable has the size of `value`, which then says nothing about its elements."""
        others = (self._reference.variables[name] for name in self._findings)
        return is_numeric(value) and any(is_numeric(other) and other.size == value.size > 1 for other in others)

    def _is_evidence(self, node: str, scale: float, accepts_any: bool) -> bool:
        """Whether the variable or sink `node` matches and has a fractional value, or any value with `accepts_any`.

        A logical or a whole number verifies nothing: `std(z)` = 1 holds for any standardised data.
        """
        if node in self._sink_numbers:
            numbers = self._sink_numbers[node]
            return numbers is None or accepts_any or _has_fraction(numbers, scale)
        finding = self._findings.get(node)
        if not finding or not finding.is_complete:
            return False
        value = self._reference.variables[node]
        # One word may only say which branch ran.
        has_texts = len({leaf for leaf in iterate_leaves(value) if isinstance(leaf, str)}) >= _MIN_TEXT_COUNT
        return accepts_any or has_texts or any(_has_fraction(array, scale) for array in iterate_arrays(value))


def _has_enough_digits(expectation: Expectation) -> bool:
    """Whether `expectation` has enough digits to verify a value. Too many wrong values print as `3.1`."""
    token = expectation.token
    return not token.value or token.is_integer_literal or expectation.unit <= _MAX_RELATIVE_UNIT * abs(token.value)


def _has_fraction(values: Array, scale: float) -> bool:
    """Whether any of `values` is not a whole number. Beside `scale`, a tiny value counts as zero."""
    if values.dtype.kind not in "fc":
        return False
    level = 1e-4 if values.dtype.char in "fF" else _ROUNDING_LEVEL
    with np.errstate(invalid="ignore"):
        nearest = np.round(values)
        threshold = level * np.where(nearest == 0, min(scale, 1.0), np.abs(nearest))
        return bool(((np.abs(values - nearest) > threshold) | (np.isfinite(values) & (threshold > 0.25))).any())
