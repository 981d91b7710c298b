"""Pair the variables of the reference with those of the port, by name and then by value, and compare each pair."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyport.comparison.arrays import ValuePath
from pyport.comparison.conventions import shift_indices
from pyport.comparison.equivalences import has_same_members, is_vectorised_temporary
from pyport.comparison.names import get_python_name, match_names, pair_by_unique_key
from pyport.comparison.value_matching import pair_by_value
from pyport.comparison.values import ValueComparer, make_unread_item
from pyport.model.blocks import is_integer_valued
from pyport.model.comparison import Difference, DifferenceKind, Finding, Section, Verdict
from pyport.model.errors import group_by_reason, normalize_name
from pyport.model.facts import Facts
from pyport.model.settings import Option, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Opaque, describe_value, is_numeric


class VariableComparer:
    def __init__(
        self, reference: Snapshot, port: Snapshot, settings: Settings, facts: Facts, port_facts: Facts
    ) -> None:
        self.reference, self.port, self.settings = reference, port, settings
        self.facts, self.port_facts = facts, port_facts
        self.port_names: dict[str, str] = {}  # for each variable of the reference that has a counterpart
        self.findings: dict[str, Finding] = {}  # comparison/unmatched.py decides on the other variables
        self._sigmas = reference.sensitivity.variables if reference.sensitivity else {}
        self._equivalences: list[str] = []
        self._skipped_parts: dict[str, str] = {}

    def compare_all(self) -> Section:
        self.port_names = self._pair_by_name()
        for name, value in self.reference.variables.items():
            if finding := self._find_exclusion(name, value):
                self.findings[name] = finding
            elif name in self.port_names:
                self._add_pair(name, self.port_names[name])
        absent, extra = self.list_unmatched()
        absent = {name: value for name, value in absent.items() if name not in (*self.settings.rename, "ans")}

        def is_equal(name: str, port_name: str) -> bool:
            finding = self.compare_values(name, absent[name], port_name, extra[port_name])
            return finding.is_compared and not finding.differs

        for name, port_name in pair_by_value(absent, extra, is_equal).evident.items():
            self._add_pair(name, port_name)
        # Two structs that alone have one set of several fields are counterparts, whatever their values.
        for name, port_name in pair_by_unique_key(*map(_list_field_sets, self.list_unmatched())).items():
            self._add_pair(name, port_name)
        return Section(
            self.findings, tuple(group_by_reason(self._skipped_parts)), equivalences=tuple(self._equivalences)
        )

    def list_unmatched(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The variables of the reference that have no finding, and those of the port that have no counterpart."""
        claimed = set(self.port_names.values())
        absent = {name: value for name, value in self.reference.variables.items() if name not in self.findings}
        extra = {name: value for name, value in self.port.variables.items() if name not in claimed}
        return absent, {name: value for name, value in extra.items() if not isinstance(value, Opaque)}

    def _pair_by_name(self) -> dict[str, str]:
        renames = self.settings.rename
        renamed = {name: renames[name] for name in self.reference if renames.get(name, "") in self.port}
        port_names = [
            name
            for name, value in self.port.variables.items()
            if name not in renamed.values() and (name in self.reference or not isinstance(value, Opaque))
        ]
        return match_names({name: None for name in self.reference if name not in renames}, port_names) | renamed

    def _find_exclusion(self, name: str, value: Any) -> Finding | None:
        """The finding on a variable that is not compared, or None for one that is."""
        finding = Finding(name, Verdict.SKIPPED, description=describe_value(value), has_port_value=False)
        if reason := self.settings.get_skip_reason(name):
            return replace(finding, reason=reason)
        if isinstance(value, Opaque) and value.is_unread:
            return replace(finding, verdict=Verdict.REVIEW, differences=(make_unread_item(name, value.description),))
        if isinstance(value, Opaque):
            return replace(finding, reason=value.description)
        is_unused = self.facts.is_counter(name) and is_numeric(value) and not value.size  # its loop did not run
        if (is_unused or self.facts.is_dead_counter(name)) and name not in self.settings.only:
            if port_name := self.port_names.get(name):
                compared = self._compare(name, value, port_name, self.port.variables[port_name])[0]
                if compared.matched:
                    return replace(compared, has_port_value=False)
            return replace(finding, verdict=Verdict.EQUIVALENT, reason="a loop counter")
        return None

    def _add_pair(self, name: str, port_name: str) -> None:
        value, port_value = self.reference.variables[name], self.port.variables[port_name]
        finding, comparer = self._compare(name, value, port_name, port_value)
        finding = self._find_equivalence(finding, value, port_name, port_value)
        is_renamed = port_name not in (name, get_python_name(name), self.settings.rename.get(name))
        if finding.differs and is_renamed and len(name) == 1 and normalize_name(name) == port_name.lower():
            del self.port_names[name]  # `N` and `n` are two quantities
            return
        self.findings[name], self.port_names[name] = finding, port_name
        if not finding.differs:
            renamed = ({name: port_name} if is_renamed else {}) | comparer.renamed_fields
            self._equivalences += [f"{path} (as {new_name})" for path, new_name in renamed.items()]
            self._equivalences += [f"{path} (a 0-based index)" for path in self._list_stated_indices(name)]
        for part, reason in comparer.skipped_parts.items():
            self._skipped_parts[f"part of {part}" if part == name else part] = reason

    def compare_values(self, name: str, value: Any, port_name: str, port_value: Any) -> Finding:
        """The finding if `port_value` were the counterpart of `value`. Nothing is recorded."""
        finding = self._compare(name, value, port_name, port_value)[0]
        return self._find_equivalence(finding, value, port_name, port_value)

    def _list_stated_indices(self, name: str) -> tuple[str, ...]:
        return tuple(path for path in self.settings.zero_based if path.partition(".")[0] == name)

    def _compare(
        self, name: str, value: Any, port_name: str, port_value: Any, index_paths: tuple[str, ...] = ()
    ) -> tuple[Finding, ValueComparer]:
        port_value = shift_indices({name: port_value}, (*self._list_stated_indices(name), *index_paths))[name]
        comparer = ValueComparer(self.settings, self.reference.timings, self.facts.field_names)
        return comparer.compare(value, port_value, ValuePath(name, port_name, name), self._sigmas.get(name)), comparer

    def _find_equivalence(self, finding: Finding, value: Any, port_name: str, port_value: Any) -> Finding:
        """`finding`, unless a Python idiom accounts for its differences."""
        if not finding.failed:
            return finding
        name = finding.name
        equivalent = replace(finding, verdict=Verdict.EQUIVALENT, differences=())
        if name in self.facts.consumed_names and has_same_members(value, port_value):
            return replace(equivalent, reason="a set with the same members")
        if is_vectorised_temporary(name, value, port_name, port_value, self.facts, self.port_facts):
            last_parts = (np.asarray(part) for part in (port_value.flat[-1], port_value[-1], port_value[..., -1]))
            if any(self._compare(name, value, port_name, part)[0].matched for part in last_parts):
                return replace(equivalent, reason="a loop temporary that the port has vectorised")
        lower = {item.option_name: item for item in finding.differences if _is_one_lower(item)}
        if not lower or lower.keys() & set(self.settings.zero_based):
            return finding
        shifted = self._compare(name, value, port_name, port_value, tuple(lower))[0]
        if shifted.differs:
            return finding
        if shifted.matched and self._is_index(name, port_name):
            return replace(equivalent, reason="a 0-based index")
        problem = "the port's value is one lower, which is right only for an index from 0"
        items = [
            replace(item, problem=problem, kind=DifferenceKind.INDEX, option=Option("zero_based", path))
            for path, item in lower.items()
        ]
        return replace(shifted, verdict=Verdict.REVIEW, differences=(*items, *shifted.differences))

    def _is_index(self, name: str, port_name: str) -> bool:
        if not self.reference.script:  # saved values show no loops
            return self.port_facts.is_counter(port_name)
        writes = self.port_facts.writes.get(port_name)
        if writes and writes[-1].is_update and not writes[-1].in_loop:  # as `k += 1`, after the subscripts
            return False
        return name in self.facts.index_names and port_name in self.port_facts.subscript_names


def _is_one_lower(difference: Difference) -> bool:
    """Whether every element of the port's array in `difference` is the reference's index minus 1."""
    expected, actual = difference.expected, difference.actual
    if expected is None or actual is None or expected.shape != actual.shape or difference.count != expected.size:
        return False
    if expected.dtype.kind in "bc" or actual.dtype.kind not in ("iu" if actual.size == 1 else "iuf"):
        return False
    if expected.flat[0] != actual.flat[0] + 1.0:
        return False
    # In an array, 0 and -1 stand for no index.
    is_in_range = expected.min() >= 0 and expected.max() >= 1
    return bool(is_in_range) and is_integer_valued(expected) and np.array_equal(expected, actual + 1.0)


def _list_field_sets(variables: dict[str, Any]) -> dict[str, frozenset[str]]:
    """The normalized field names of each struct in `variables` that has several."""
    structs = {name: value for name, value in variables.items() if isinstance(value, dict) and len(value) > 1}
    return {name: frozenset(map(normalize_name, value)) for name, value in structs.items()}
