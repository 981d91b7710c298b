"""Decide on the variables that have no counterpart in the port."""

import math
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any

from pyport.comparison.intermediates import ResultEvidence
from pyport.comparison.names import get_python_name
from pyport.comparison.value_matching import pair_by_value
from pyport.comparison.variables import VariableComparer
from pyport.model.comparison import Difference, DifferenceKind, Finding, Verdict, make_review_item
from pyport.model.errors import abridge_list, find_nearest_name
from pyport.model.facts import CALL_SINK, Facts
from pyport.model.settings import Option
from pyport.model.values import Instance, Opaque, describe_value, iterate_leaves

_MAX_FIELD_COUNT = 200  # a larger struct is data, and stays whole
_MAX_DETAILED_COUNT = 50  # of the candidates for one variable, and of the variables that are compared with one


class UnmatchedResolver:
    """The fields of an unmatched struct count one by one, as `name.field`, on both sides."""

    def __init__(self, variables: VariableComparer, evidence: ResultEvidence) -> None:
        self._variables, self._evidence = variables, evidence
        self._absent, extra = variables.list_unmatched()
        self._parts = {name: _split_fields(name, value) for name, value in self._absent.items()}
        parts, port_parts = {}, {}
        for group in self._parts.values():
            parts.update(group)
        for name, value in extra.items():
            port_parts.update(_split_fields(name, value))

        def is_equal(path: str, port_path: str) -> bool:
            return variables.compare_values(path, parts[path], port_path, port_parts[port_path]).matched

        self._pairs = pair_by_value(parts, port_parts, is_equal)
        # Each of these may be a wrong version of something that the reference has.
        self._candidates = {
            path: value
            for path, value in port_parts.items()
            if path not in self._pairs.equal_port_names and not variables.port_facts.is_counter(path)
        }
        self._detailed_count = 0

    def resolve_all(self) -> dict[str, Finding]:
        return {name: self._resolve_variable(name, value) for name, value in self._absent.items()}

    def _resolve_variable(self, name: str, value: Any) -> Finding:
        settings = self._variables.settings
        finding = Finding(name, Verdict.MISSING, description=describe_value(value), has_port_value=False)
        if name in settings.rename or name in settings.only:
            return replace(finding, reason=f"The port has no variable {settings.rename.get(name, name)}.")
        if name == "ans" and self._evidence.does_ans_differ:
            return replace(finding, reason="The .m file displays this unnamed result, and the port prints another.")
        if name == "ans":
            return replace(finding, verdict=Verdict.SKIPPED, reason="MATLAB's unnamed result")
        if self._evidence.is_verified_solver_options(name):
            return replace(finding, verdict=Verdict.EQUIVALENT, reason="the options of a solver whose results match")
        parts = self._parts[name].items()
        outcomes = [self._resolve_part(path, part) for path, part in parts if path not in settings.ignore]
        if items := tuple(outcome for outcome in outcomes if isinstance(outcome, Difference)):
            return replace(finding, differences=items)
        reason = "; ".join(dict.fromkeys(map(str, outcomes))) or "none of its fields is a result"
        return replace(finding, verdict=Verdict.EQUIVALENT, reason=reason)

    def _resolve_part(self, path: str, value: Any) -> str | Difference:
        """Why the variable or field `path` is accounted for, or else its review item."""
        if path in self._pairs.evident:
            return "its value has another name"
        reason = self._evidence.explain_absence(path, value)
        problem = f"the port has no {get_python_name(path)}"
        if port_path := self._pairs.plausible.get(path):
            problem += f"; its {port_path} has that value"
            item = make_review_item(DifferenceKind.MISSING, path, problem, port_path)
            if "." not in path + port_path:
                item = replace(item, option=Option("rename", path, port_path))
            return reason or item
        if candidates := self._list_candidates(path, value, is_accounted_for=bool(reason)):
            problem += f"; its {abridge_list(candidates, 4)} may be a wrong version of it"
            item = make_review_item(DifferenceKind.MISSING, path, problem, candidates)
            return self._add_first_mismatch(item, value, candidates)
        return reason or make_review_item(DifferenceKind.MISSING, path, f"{problem}, and no result verifies it")

    def _list_candidates(self, path: str, value: Any, is_accounted_for: bool) -> list[str]:
        """The port's unmatched variables that lead to the same result as `path`, or are results of the same size."""
        facts, port_names = self._variables.facts, self._variables.port_names
        results = {port_names.get(name, name) for name in _find_results(facts, path, port_names)}
        size = _count_elements(value)
        names = []
        for port_path, (port_size, port_results) in self._candidate_roles.items():
            if (size == 1) != (port_size == 1):
                continue
            # A number that the port only stores is too common to be a candidate for a verified intermediate.
            may_be_result = not is_accounted_for or (size > 1 and not port_results)
            if not results.isdisjoint(port_results) or (size == port_size and may_be_result):
                names.append(port_path)
                if len(names) == _MAX_DETAILED_COUNT:
                    break
        return sorted(names)

    @cached_property
    def _candidate_roles(self) -> dict[str, tuple[int, set[str]]]:
        """The element count of each candidate, and the results that it leads to."""
        matched_names = set(self._variables.port_names.values())
        return {
            path: (_count_elements(value), _find_results(self._variables.port_facts, path, matched_names))
            for path, value in self._candidates.items()
        }

    def _add_first_mismatch(self, item: Difference, value: Any, candidates: list[str]) -> Difference:
        """`item` with the values that differ from the likeliest candidate's, which a measured σ may yet excuse."""
        self._detailed_count += 1
        if self._detailed_count > _MAX_DETAILED_COUNT:
            return item
        same_size = [name for name in candidates if self._candidate_roles[name][0] == _count_elements(value)]
        names = same_size or candidates
        port_path = find_nearest_name(item.path, names) or names[0]
        finding = self._variables.compare_values(item.path, value, port_path, self._candidates[port_path])
        if not finding.differences:
            return item
        mismatch = finding.differences[0]
        problem = f"{item.problem} (in {port_path}, {mismatch.problem})"
        return replace(mismatch, path=item.path, problem=problem, kind=item.kind, option=item.option)


def _split_fields(name: str, value: Any) -> dict[str, Any]:
    if type(value) not in (dict, Instance) or not 0 < len(value) <= _MAX_FIELD_COUNT:
        return {name: value}
    results = {key: item for key, item in value.items() if not isinstance(item, Opaque) or item.is_unread}
    return {f"{name}.{key}": item for key, item in results.items()}


def _count_elements(value: Any) -> int:
    return sum(math.prod(getattr(leaf, "shape", ())) for leaf in iterate_leaves(value))


def _find_results(facts: Facts, path: str, matched_names: Collection[str]) -> set[str]:
    """The first matched variables that `path` flows into, and CALL_SINK if it is printed, plotted or written."""
    name = path.partition(".")[0]
    results, visited, pending = set(), {name}, [name]
    while pending:
        for target in facts.flows.get(pending.pop(), set()) - visited:
            visited.add(target)
            if target in matched_names:
                results.add(target)
            elif target.startswith("<"):
                results.add(CALL_SINK)
            else:
                pending.append(target)
    return results
