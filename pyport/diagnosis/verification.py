"""Decide which of the port's sites are verified: by their executions, by final values, and by what they lead to."""

import math
from collections import defaultdict

from pyport.diagnosis.agreement import get_size
from pyport.diagnosis.alignment import Divergence, TraceAlignment
from pyport.diagnosis.executions import ExecutionChecker
from pyport.diagnosis.value_index import is_distinctive
from pyport.model.comparison import Comparison, Finding
from pyport.model.trace import CONTROL_KINDS, Site, SiteKind, Trace


def align_traces(comparison: Comparison, reference: Trace, port: Trace) -> TraceAlignment:
    """The alignment of the traces `reference` and `port`, whose histories say until when each site agrees."""
    alignment = TraceAlignment(comparison, reference, port)
    ExecutionChecker(alignment).check_all()
    if port.is_complete:
        # One `return` can give several outputs, and then a failure decides.
        for finding in sorted(comparison.variables.values(), key=lambda finding: finding.failed):
            _add_final_verdict(alignment, finding)
    _verify_by_results(alignment)
    _verify_controls(alignment)
    return alignment


def _add_final_verdict(alignment: TraceAlignment, finding: Finding) -> None:
    sites = [site for site in alignment.result_writers[finding.name] if site.kind not in CONTROL_KINDS]
    histories = [alignment.histories[site] for site in sites]
    if finding.matched and not finding.noise:  # a gradient is zero at any minimum, also at a wrong one
        for site in sites:
            _accept_final_value(alignment, site)
    elif finding.failed and sites and not any(history.divergence for history in histories):
        near = next((h.near_divergence for h in histories if h.near_divergence and not h.has_other_count), None)
        unverified = [history for history in histories if history.unverified_time < math.inf]
        history = alignment.histories[near.event.site] if near else (unverified or histories)[-1]
        time = int(near.time) if near else history.times[-1]
        is_omission = not near and all(history.is_allocation for history in unverified)
        history.divergence = Divergence(
            time + 0.75, alignment.flow.events[time], finding=finding, is_omission=is_omission
        )
        if near:
            history.unverified_time = min(history.unverified_time, time)


def _accept_final_value(alignment: TraceAlignment, site: Site) -> None:
    """Verify the executions of `site` that a matching final value was computed from."""
    history = alignment.histories[site]
    if len(history.times) == 1 and not history.has_other_count:
        history.divergence, history.unverified_time = None, math.inf
    elif not history.divergence and history.unverified_time < math.inf:
        history.has_right_final_value = True
        inputs = alignment.flow.dependencies.get(site, ())
        if site.kind != SiteKind.ASSIGNMENT or site in alignment.flow.find_slice(inputs, lambda s: bool(s.loops)):
            history.unverified_time = math.inf


def _verify_by_results(alignment: TraceAlignment) -> None:
    """Verify each temporary that a verified statement reads, if that statement's result is at least as large."""
    for site, history in reversed(list(alignment.histories.items())):
        if not history.times or not history.is_verified:
            continue
        for source in alignment.flow.dependencies.get(site, ()):
            if alignment.histories[source].unverified_time < math.inf and _is_confirmed(alignment, source, site):
                alignment.histories[source].unverified_time = math.inf


def _verify_controls(alignment: TraceAlignment) -> None:
    """Verify each loop or condition without a counterpart, if all the values that it controls are verified."""
    failed_writers = set(alignment.list_failed_writers())
    results: dict[Site, list[bool]] = defaultdict(list)
    for site, history in alignment.histories.items():
        if history.times and site.kind in (SiteKind.ASSIGNMENT, SiteKind.UPDATE):
            for control in site.iterate_controls():
                results[control].append(history.is_verified and not history.has_other_count)
    for control, are_verified in results.items():
        if all(are_verified) and control not in alignment.pairs and control not in failed_writers:
            for site in (control, alignment.flow.counters.get(control, control)):
                alignment.histories[site].unverified_time = math.inf


def _is_confirmed(alignment: TraceAlignment, source: Site, reader: Site) -> bool:
    """Whether the verified result of `reader` shows that the temporary `source` is correct."""
    history, reader_times = alignment.histories[source], alignment.histories[reader].times
    if source in alignment.pairs or source.kind != SiteKind.ASSIGNMENT or history.divergence:
        return False
    if len(history.times) > len(reader_times) or history.times[0] >= reader_times[0]:
        return False
    result = alignment.get_event(reader, -1).value
    return is_distinctive(result) and get_size(alignment.get_event(source, -1).value) <= get_size(result)
