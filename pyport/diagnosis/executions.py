"""Check each execution of the port's sites against the reference's values, and record the result in its History."""

import math
from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pyport.comparison.tolerance import Tolerance, get_tolerance
from pyport.diagnosis.agreement import Agreement, are_equal, classify_values, convert_to_array, get_size
from pyport.diagnosis.alignment import Divergence, TraceAlignment
from pyport.diagnosis.value_index import ValueIndex, is_distinctive
from pyport.model.blocks import find_max_magnitude
from pyport.model.errors import normalize_name
from pyport.model.trace import CONTROL_KINDS, SINK_KINDS, Event, Site, SiteKind
from pyport.model.values import Array, align_shapes, is_numeric

_MAX_SEARCHED_COUNT = 200  # of the reference's values, for one that may have been computed in another order
_ALLOCATING_FUNCTIONS = {"empty", "emptylike", "zeros", "zeroslike", "full", "fulllike"}


class _Check(NamedTuple):
    agreement: Agreement = Agreement.UNKNOWN
    expected: Any = None
    is_part: bool = False  # `expected` is what an update should have stored


class ExecutionChecker:
    def __init__(self, alignment: TraceAlignment) -> None:
        self._alignment, self._histories, self._pairs = alignment, alignment.histories, alignment.pairs
        self._counterparts = set(self._pairs.values())
        self._paired_names = {(site.scope, site.name) for site in self._pairs}
        self._paired_names |= {("", name) for name in alignment.names}
        self._unfinished_sites = _find_unfinished(alignment.reference_events, self._counterparts)
        self._unfinished_sites |= _find_unfinished(self._histories, self._pairs)
        self._result_names = {
            site: name for name in alignment.comparison.port_names for site in alignment.result_writers[name]
        }
        self._equal_variables: set[tuple[str, str]] = set()  # those that are the reference's at the moment
        self._callback_scopes: set[str] = set()  # functions whose calls do not correspond one to one
        self._last_writes = {(event.site.scope, event.site.name): event for event in alignment.flow.events}
        self._callers: dict[str, Site | None] = {}

    def check_all(self) -> None:
        counts: Counter[Site] = Counter()
        for time, event in enumerate(self._alignment.flow.events):
            self._add_event(time, event, counts[event.site])
            counts[event.site] += 1
        for site in list(self._histories):
            self._conclude_history(site)

    @cached_property
    def _value_index(self) -> ValueIndex:
        """The reference's traced and final values, and the numbers in its code."""
        reference = self._alignment.reference
        events = [event for event in reference.events if event.site.kind not in (*CONTROL_KINDS, SiteKind.COUNTER)]
        values = list(self._alignment.comparison.ref.variables.values())
        values += {float(term.text) for site in reference.sites for term in site.terms if term.category == "number"}
        return ValueIndex([*(Event(None, value) for value in values if get_size(value) < 10**5), *events])  # type: ignore[arg-type]

    def _add_event(self, time: int, event: Event, index: int) -> None:
        site, history = event.site, self._histories[event.site]
        if site.kind == SiteKind.PARAMETER and not event.mutation:
            self._callers[site.scope] = event.caller
        was_equal = (site.scope, site.name) in self._equal_variables
        self._equal_variables.discard((site.scope, site.name))
        if history.divergence:
            return
        check = self._check_event(event, index, was_equal)
        if check.agreement in (Agreement.EQUAL, Agreement.ROUNDING) and not check.is_part:
            self._equal_variables.add((site.scope, site.name))
        if check.agreement == Agreement.EQUAL:
            return
        actual = event.part if check.is_part else event.value
        divergence = Divergence(time, event, check.expected, actual, check.is_part)
        if check.agreement == Agreement.DIFFERENT:
            near = history.near_divergence  # an offset that does not last was no 0-based index
            history.divergence = near if near and near.time >= history.unverified_time else divergence
        elif check.agreement != Agreement.UNKNOWN:
            history.near_divergence = history.near_divergence or divergence
        is_index = site.kind == SiteKind.COUNTER or (site.scope, site.name) in self._alignment.flow.index_variables
        if check.agreement != Agreement.ROUNDING and not (check.agreement == Agreement.ONE_LOWER and is_index):
            history.unverified_time = min(history.unverified_time, time)

    def _check_event(self, event: Event, index: int, was_equal: bool) -> _Check:
        """The agreement of the site's execution `index`. `was_equal` says whether its variable agreed before."""
        site = event.site
        if event.mutation:
            return _Check(Agreement.DIFFERENT, event.part) if self._is_unintended_alias_write(event) else _Check()
        if site.kind == SiteKind.PARAMETER and site.scope == self._alignment.port.entry_scope and not index:
            return _Check(Agreement.EQUAL)
        if site.kind in SINK_KINDS or site.scope in self._callback_scopes:
            return _Check()
        events = self._alignment.reference_events.get(self._pairs.get(site), [])  # type: ignore[arg-type]
        other = events[index] if index < len(events) else None
        if _is_allocation(event) and not (other and are_equal(other.value, event.value)):
            self._histories[site].is_allocation = True
            if not other or get_size(other.value) != get_size(event.value) or not _has_content(other.value):
                return _Check()
        if not other:
            return self._check_unpaired(event, index)
        tolerance = get_tolerance(other.site.name, self._alignment.comparison.settings)
        if SiteKind.UPDATE in (site.kind, other.site.kind):
            return self._check_update(event, other, tolerance, was_equal)
        if site.kind in CONTROL_KINDS:
            return _Check(self._classify_control(event, other), other.value)
        agreement = self._classify_result(site, other.value, event.value, tolerance)
        if agreement == Agreement.DIFFERENT and not self._is_comparable(event, other, index):
            return _Check()
        return _Check(agreement, other.value)

    def _classify_result(self, site: Site, expected: Any, actual: Any, tolerance: Tolerance) -> Agreement:
        """As `classify_values`, with the noise that cancellation between the operands of `site` can leave."""
        agreement = classify_values(expected, actual, tolerance)
        may_cancel = any(term.category == "function" or term.text in "+-" for term in site.terms)
        if agreement != Agreement.DIFFERENT or not may_cancel:
            return agreement
        scale = 0.0
        for source in (site, *self._alignment.flow.dependencies.get(site, ())):
            array = convert_to_array(self._alignment.get_first_value(source))
            if array is not None and array.dtype.kind in "fc":
                scale = max(scale, find_max_magnitude(array))
        return classify_values(expected, actual, tolerance, scale)

    def _classify_control(self, event: Event, other: Event) -> Agreement:
        if event.value is None or other.value is None:
            return Agreement.UNKNOWN
        if event.value == other.value:
            return Agreement.EQUAL
        # The limit of a loop that ends early does not matter.
        counter = self._alignment.flow.counters.get(event.site)
        is_unreached = counter and len(self._histories[counter].times) < min(event.value, other.value)
        return Agreement.EQUAL if is_unreached and not self._alignment.is_saturated(counter) else Agreement.DIFFERENT  # type: ignore[arg-type]

    def _is_comparable(self, event: Event, other: Event, index: int) -> bool:
        """Whether a correct port would have the value of `other` at `event`, the execution `index` of its site."""
        site, settings = event.site, self._alignment.comparison.settings
        if site in self._unfinished_sites or other.site in self._unfinished_sites:
            return False
        if other.site.name in (*settings.sign_names, *settings.zero_based):
            return False
        if site.kind == SiteKind.COUNTER:  # the body may compensate for any offset
            return is_distinctive(event.value)
        if site.kind != SiteKind.PARAMETER:
            return True
        is_direct_call = event.caller and normalize_name(site.scope) in {term.text for term in event.caller.terms}
        has_other_size = get_size(other.value) != get_size(event.value)
        if has_other_size or (index and not is_direct_call) or self._is_reordered(event, other):
            self._callback_scopes.add(site.scope)
        return site.scope not in self._callback_scopes

    def _is_reordered(self, event: Event, other: Event) -> bool:
        """Whether the sites of `event` and `other` ran unequally often, and either has the other's value elsewhere."""
        events, times = self._alignment.reference_events[other.site], self._histories[event.site].times
        if len(events) == len(times):
            return False
        if any(are_equal(item.value, event.value) for item in events[:_MAX_SEARCHED_COUNT]):
            return True
        port_events = (self._alignment.flow.events[time] for time in times[:_MAX_SEARCHED_COUNT])
        return any(are_equal(other.value, item.value) for item in port_events)

    def _check_update(self, event: Event, other: Event, tolerance: Tolerance, was_equal: bool) -> _Check:
        """The agreement of `event` with `other`, as whole variables or else by the parts that they stored."""
        site = event.site
        whole = self._classify_result(site, other.value, event.value, tolerance)
        if whole in (Agreement.EQUAL, Agreement.ROUNDING):
            return _Check(whole, other.value)
        final_check = self._check_final_part(event)
        if final_check.agreement == Agreement.EQUAL and is_distinctive(event.part):
            return final_check  # even if the executions do not correspond
        is_aligned = was_equal and other.site not in self._unfinished_sites and site not in self._unfinished_sites
        if is_aligned and whole == Agreement.DIFFERENT and get_size(other.value) == get_size(event.value):
            return _Check(whole, other.value)
        part, port_part = _get_stored_part(other, event), _get_stored_part(event, other)
        if part is None or port_part is None or get_size(part) != get_size(port_part):
            return _Check()
        agreement = self._classify_result(site, part, port_part, tolerance)
        if agreement in (Agreement.EQUAL, Agreement.ROUNDING):  # which leaves open where it was stored
            if final_check.agreement == Agreement.DIFFERENT:
                return final_check
            is_last = event is self._last_writes[site.scope, site.name]
            is_misplaced = is_last and whole == Agreement.DIFFERENT and get_size(other.value) == get_size(event.value)
            return _Check() if is_misplaced else _Check(agreement, part, True)
        return _Check(agreement, other.value) if event.part is None else _Check(agreement, part, True)

    def _check_unpaired(self, event: Event, index: int) -> _Check:
        """The agreement of `event`, which has no counterpart: it is equal if the reference has its value anywhere."""
        site = event.site
        if site.kind == SiteKind.UPDATE:
            return self._check_final_part(event)
        if site.kind in CONTROL_KINDS or (index and self._histories[site].unverified_time < math.inf):
            return _Check()
        if self._is_in_reference(event):
            return _Check(Agreement.EQUAL)
        for other in self._value_index.find_events(event.value):
            if other.site and other.site not in self._counterparts and _is_permutation(other.value, event.value):
                self._pairs[site] = other.site
                return _Check(Agreement.DIFFERENT, other.value)
        return _Check()

    def _is_in_reference(self, event: Event) -> bool:
        """Whether the reference has the value of `event`, by more than chance or a copy of the wrong variable."""
        site = event.site
        others = [other for other in self._value_index.find_events(event.value) if are_equal(other.value, event.value)]
        if (site.scope, site.name) in self._paired_names:
            return any(other.site and normalize_name(other.site.name) == normalize_name(site.name) for other in others)
        if is_distinctive(event.value):
            return bool(others)
        is_literal = not site.reads
        return any(other.site not in self._counterparts if other.site else is_literal for other in others)

    def _check_final_part(self, event: Event) -> _Check:
        """The agreement of what the update `event` stored with the final value; unknown if the port overwrote it."""
        name = self._result_names.get(event.site)
        if name and event.subscript is not None and (arrays := self._get_final_arrays(name)):
            try:
                expected, actual = (array[event.subscript] for array in arrays)
            except IndexError:
                return _Check()
            if are_equal(actual, event.part):
                tolerance = get_tolerance(name, self._alignment.comparison.settings)
                return _Check(self._classify_result(event.site, expected, event.part, tolerance), expected, True)
        return _Check()

    def _get_final_arrays(self, name: str) -> tuple[Array, Array] | None:
        """The final values of both runs, with the port's axes."""
        expected = self._alignment.comparison.ref.variables[name]
        actual = self._alignment.comparison.port.variables[self._alignment.comparison.port_names[name]]
        if not is_numeric(expected) or not is_numeric(actual):
            return None
        view, port_view = align_shapes(expected, actual)
        if view.shape == port_view.shape:
            return view.reshape(actual.shape), actual
        return (view, actual) if view.ndim == actual.ndim else None  # a history of another length

    def _is_unintended_alias_write(self, event: Event) -> bool:
        """Whether the mutation `event` changes a variable that the reference has too. MATLAB has no aliases."""
        assert event.mutation
        changed, mutator = event.site, event.mutation.site
        if changed.name in self._alignment.comparison.port.modified_arguments:
            return True
        if event.mutation.alias_site.kind == SiteKind.PARAMETER:
            caller = self._callers.get(mutator.scope)
            if caller is None or caller.kind in SINK_KINDS or caller.name == changed.name:
                return False
        return {(site.scope, site.name) for site in (changed, mutator)} <= self._paired_names

    def _conclude_history(self, site: Site) -> None:
        history = self._histories[site]
        if not history.times or site.kind in SINK_KINDS:
            return
        if self._alignment.reference.is_complete and self._alignment.port.is_complete and site in self._pairs:
            history.has_other_count = len(history.times) != len(
                self._alignment.reference_events.get(self._pairs[site], ())
            )
        if self._alignment.is_saturated(site):
            history.unverified_time = min(history.unverified_time, history.times[-1] + 0.5)
        elif history.unverified_time < math.inf and not history.divergence and site not in self._pairs:
            # A loop of the port's may build step by step what the reference computes at once.
            last_event = self._alignment.get_event(site, -1)
            if is_distinctive(last_event.value) and self._is_in_reference(last_event):
                history.unverified_time = math.inf


def _find_unfinished(sites: Iterable[Site], paired_sites: Container[Site]) -> set[Site]:
    """Those of `sites` that a statement without a counterpart continues, as `x(k) = 0` continues `x = 1:n`."""
    unfinished = set()
    last_writes: dict[tuple[str, str], Site] = {}
    for site in sites:
        previous = last_writes.get((site.scope, site.name))
        reads_itself = any(term.text == normalize_name(site.name) for term in site.terms)
        is_continuation = site not in paired_sites and (site.kind == SiteKind.UPDATE or reads_itself)
        if is_continuation and previous and previous.kind != SiteKind.PARAMETER:
            unfinished.add(previous)
        last_writes[site.scope, site.name] = site
    return unfinished


def _is_allocation(event: Event) -> bool:
    """Whether `event` only creates a container or an array, without values."""
    if event.site.kind != SiteKind.ASSIGNMENT:
        return False
    if event.value is None or (isinstance(event.value, list | dict) and not event.value):
        return event.value is not None or event.site.code.endswith("None")
    terms = event.site.terms
    is_call = bool(terms) and terms[0].text in _ALLOCATING_FUNCTIONS
    return is_call and (terms[0].text.startswith("empty") or not _has_content(event.value))


def _has_content(value: Any) -> bool:
    array = convert_to_array(value)
    return array is not None and bool(np.nan_to_num(array).any())


def _is_permutation(expected: Any, actual: Any) -> bool:
    """Whether two distinctive arrays of one shape hold the same elements."""
    if not is_numeric(expected) or not is_numeric(actual) or np.squeeze(expected).shape != np.squeeze(actual).shape:
        return False
    return np.unique(actual).size > 3 and are_equal(np.sort(expected, axis=None), np.sort(actual, axis=None))


def _get_stored_part(event: Event, other: Event) -> Any:
    """What `event` stored. For `history = [history, x]`, whose counterpart `other` stores x, it is the value's end."""
    array = convert_to_array(event.value)
    if event.site.kind == SiteKind.UPDATE or array is None or not array.size:
        return event.part
    ends = [array.flat[-1], array[-1], array[..., -1]] if array.ndim > 1 else [array.flat[-1]]
    ends = [end for end in ends if np.size(end) == get_size(other.part)]
    return max(ends, key=lambda end: are_equal(end, other.part), default=None)
