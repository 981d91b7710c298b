"""Choose the divergence that a report leads with, and describe it as one line or as a range of lines."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pyport.comparison.arrays import ValuePath
from pyport.comparison.values import ValueComparer
from pyport.conversion.workspace import convert_workspace
from pyport.diagnosis.agreement import convert_to_array, get_size
from pyport.diagnosis.alignment import Divergence, TraceAlignment
from pyport.diagnosis.candidates import FaultCandidate, count_terms, find_unverified_slice, list_candidates
from pyport.diagnosis.sinks import find_sink_divergence
from pyport.model.comparison import Difference, DifferenceKind
from pyport.model.report import Location, Origin
from pyport.model.settings import OUTPUT_NAME
from pyport.model.trace import CONTROL_KINDS, SINK_KINDS, Sample, Site, SiteKind
from pyport.model.values import is_single

_VARIABLE_KINDS = (SiteKind.ASSIGNMENT, SiteKind.UPDATE, SiteKind.COUNTER)
_MAX_SINK_COUNT = 5


def analyze_traces(alignment: TraceAlignment) -> Analysis | None:
    """The analysis of the failures in `alignment`, or None if no statement of the port leads to one."""
    findings = alignment.comparison.findings
    # A differing value comes before a review item.
    failures = [finding for finding in findings if finding.differs] or [f for f in findings if f.failed]
    sink_failures = [finding for finding in failures if finding.name not in alignment.comparison.variables]
    sink_divergences = (find_sink_divergence(finding, alignment) for finding in sink_failures[:_MAX_SINK_COUNT])
    divergences = list(filter(None, sink_divergences))
    roots = [divergence.event.site for divergence in divergences]
    roots += [site for finding in failures for site in alignment.result_writers.get(finding.name, ())]
    histories = alignment.histories
    if not alignment.port.is_complete:  # the trace lacks the statements that lead to the results
        roots += histories
    sites = alignment.flow.find_slice(
        roots, lambda site: not histories[site].is_verified or histories[site].has_other_count
    )
    divergences += filter(None, (histories[site].divergence for site in sites))
    if not divergences:
        return None
    divergences.sort(key=lambda divergence: divergence.time)
    return Analysis(alignment, _choose_divergence(alignment, divergences), divergences)


def _choose_divergence(alignment: TraceAlignment, divergences: list[Divergence]) -> Divergence:
    """The earliest of `divergences` that follows from no other. A wrong value that is used comes first."""
    read_names = {name for site in alignment.port.sites for name in site.reads}

    def rank_divergence(divergence: Divergence) -> tuple[bool, ...]:
        site, finding = divergence.event.site, divergence.finding
        is_other_class = bool(finding and all(item.kind == DifferenceKind.CLASS for item in finding.differences))
        is_unused = site.kind in _VARIABLE_KINDS and not site.scope and site.name not in read_names
        return is_other_class, divergence.is_omission, is_unused or site.kind in SINK_KINDS

    chosen = min(divergences, key=rank_divergence)
    visited = {chosen.event.site}
    while True:
        sites = set(find_unverified_slice(alignment, chosen)) - visited
        cause = next((divergence for divergence in divergences if divergence.event.site in sites), None)
        if cause is None or (cause.time > chosen.time and not chosen.finding):
            return chosen
        chosen = cause
        visited.add(chosen.event.site)


def is_repaired(divergence: Divergence, alignment: TraceAlignment) -> bool:
    """Whether the statement of `divergence` has the reference's values in `alignment`, which is an edited port's."""
    site = divergence.event.site
    if divergence.finding:
        return any(f.name == divergence.finding.name and f.matched for f in alignment.comparison.findings)
    histories = []
    for other, history in alignment.histories.items():
        is_same_line = (other.script.path, other.line) == (site.script.path, site.line)
        if is_same_line and (other.kind, other.name) == (site.kind, site.name) and history.times:
            histories.append(history)
    if divergence.event.mutation:
        return not histories
    return bool(histories) and all(history.unverified_time > history.times[-1] for history in histories)


@dataclass
class Analysis:
    alignment: TraceAlignment
    divergence: Divergence
    _divergences: list[Divergence]  # all that lead to a failure, the earliest first

    def __post_init__(self) -> None:
        self._site = self.divergence.event.site
        self._observed = self._explain_mutation() or self._explain_dtype()
        self.candidates = [*self._observed, *list_candidates(self.alignment, self.divergence)]

    @property
    def has_gap(self) -> bool:
        """Whether executions that were not recorded may hold an earlier divergence."""
        alignment, divergence = self.alignment, self.divergence
        sites = []
        for candidate in self.candidates:
            times = alignment.histories[candidate.site].times
            if not times or times[-1] < divergence.time:
                sites.append(candidate.site)
        if divergence.finding and self._site.kind not in SINK_KINDS:  # a history may show when it went wrong
            sites += [site for site in alignment.list_failed_writers() if site.kind == SiteKind.UPDATE]
        return any(
            site.kind == SiteKind.UPDATE or (site in alignment.pairs and alignment.reference.events)
            for site in filter(alignment.is_saturated, sites)
        )

    def list_named_candidates(self) -> list[FaultCandidate]:
        """The candidates of the origin, and the diverging statement."""
        return [item for item in self.candidates if item.is_in_range or item.site == self._site]

    def get_expected_value(self, candidate: FaultCandidate) -> tuple[int, Any]:
        """The index of an execution of `candidate`, and the value that it should give then, or None if unknown."""
        divergence, times = self.divergence, self.alignment.histories[candidate.site].times
        if candidate.site != self._site or (self._site.kind == SiteKind.UPDATE and not divergence.is_part):
            return 0, None
        expected = divergence.expected
        if divergence.finding:
            expected = self.alignment.comparison.ref.variables.get(divergence.finding.name)
        return times.index(int(divergence.time)), expected

    def build_origin(self) -> Origin:
        """The origin as far as the traces show it: one line, or a range."""
        in_range = self._observed[:1] or [candidate for candidate in self.candidates if candidate.is_in_range]
        locations = {Location(candidate.site.script, candidate.site.line) for candidate in in_range}
        if len(locations) == 1 or (not locations and not self.divergence.is_omission):
            return self.build_line_origin((in_range or self.candidates)[0])
        origin = self.build_line_origin(FaultCandidate(self._site, self.alignment.pairs.get(self._site), True))
        remark = "" if locations else "That line agrees with the reference, so a later statement may be missing."
        locations = locations or {Location(self._site.script, self._site.line)}
        port_range = tuple(sorted(locations, key=lambda location: (location.script.path, location.line)))
        return replace(origin, port_location=None, port_range=port_range, remark=remark)

    def build_line_origin(self, candidate: FaultCandidate, line: int | None = None) -> Origin:
        """The origin if `candidate` is at fault, in its `line` if that is known."""
        site, reference_site, finding = candidate.site, candidate.reference_site, self.divergence.finding
        location = Location(reference_site.script, reference_site.line) if reference_site else None
        script = self.alignment.comparison.ref.script
        if script and finding and finding.line and (not location or site.kind == SiteKind.OUTPUT):
            location = Location(script, finding.line)
        remark = candidate.remark
        is_elsewhere = (site.script, site.line) != (self._site.script, self._site.line)
        if not remark and is_elsewhere and not self.divergence.is_omission:
            remark = f"The difference first shows at {self._site.script.format_location(self._site.line)}."
        port_location = Location(site.script, line or _find_differing_line(candidate))
        variable = self._name_variable(site)
        return Origin(variable, location, port_location, self._list_differences(), self._list_iterations(), remark)

    def _name_variable(self, site: Site) -> str:
        """A name that the reference has: that of `site`, or of the first differing value that depends on it."""
        alignment = self.alignment
        if site.kind == SiteKind.RETURN and site.scope in alignment.comparison.variables:
            return site.scope  # a function handle
        if self.divergence.event.mutation:
            return alignment.names.get(self._site.name, self._site.name)
        later = [divergence for divergence in self._divergences if divergence.time >= self.divergence.time]
        later.sort(key=lambda d: (d.event.site.script, d.event.site.line) != (site.script, site.line))
        for other, finding in ((site, None), *((d.event.site, d.finding) for d in later)):
            if finding:  # a result that the .m file displays without a name fails as both `ans` and output
                unnamed = alignment.comparison.variables.get("ans")
                return "ans" if finding.name == OUTPUT_NAME and unnamed and unnamed.failed else finding.name
            if other.kind in _VARIABLE_KINDS and other in alignment.pairs:
                return alignment.pairs[other].name
            if other.kind in _VARIABLE_KINDS and not other.scope and other.name in alignment.names:
                return alignment.names[other.name]
        return next(finding.name for finding in alignment.comparison.findings if finding.failed)

    def _make_candidate(self, site: Site, mismatch_kind: str, remark: str) -> FaultCandidate:
        pairs = self.alignment.pairs
        return FaultCandidate(site, pairs.get(site) or pairs.get(self._site), True, mismatch_kind, remark)

    def _explain_mutation(self) -> list[FaultCandidate]:
        if not (mutation := self.divergence.event.mutation):
            return []
        mutator, alias_site = mutation
        remark = (
            f"Line {mutator.line} changes `{mutator.name}` in place, and with it `{self._site.name}`, which shares "
            f"its memory since line {alias_site.line}. In MATLAB each variable has a copy of its own."
        )
        # `w -= step` can simply create a new array. `w[k] = x` cannot, so there the copy is what is missing.
        is_copy_missing = mutator.kind == SiteKind.UPDATE and alias_site.kind != SiteKind.PARAMETER
        sites = (alias_site, mutator) if is_copy_missing else (mutator, alias_site)
        return [self._make_candidate(site, "alias", remark) for site in sites]

    def _explain_dtype(self) -> list[FaultCandidate]:
        """The earliest statement with the dtype that cannot hold the diverging value, if that is the cause."""
        flow, divergence = self.alignment.flow, self.divergence
        source: Difference | Divergence = divergence
        if divergence.finding and divergence.finding.differences:
            source = divergence.finding.differences[0]
        expected, actual = convert_to_array(source.expected), convert_to_array(source.actual)
        if expected is None or actual is None or not _is_cast(expected, actual, self._site.kind == SiteKind.UPDATE):
            return []
        sites = [self._site]
        for site in sites:
            inputs = filter(None, (flow.definitions.get(site), *flow.dependencies.get(site, ())))
            sites += [other for other in inputs if other not in sites and self._get_dtype(other) == actual.dtype][:1]
        if len(sites) == 1:
            return []
        remark = f"This line makes `{site.name}` {actual.dtype}, which cannot hold the value of line {self._site.line}."
        return [self._make_candidate(site, "dtype", remark)]

    def _get_dtype(self, site: Site) -> Any:
        value = self.alignment.get_first_value(site)
        return getattr(value.values if isinstance(value, Sample) else value, "dtype", "")

    def _list_differences(self) -> tuple[Difference, ...]:
        divergence, site = self.divergence, self._site
        expected, actual = divergence.expected, divergence.actual
        if divergence.finding:
            return tuple(sorted(divergence.finding.differences, key=lambda difference: difference.option is not None))
        if site.kind == SiteKind.LOOP:
            return (Difference("the loop", "the iteration counts differ", "", "", f"{expected:g}", str(actual)),)
        if site.kind in CONTROL_KINDS:
            outcome, port_outcome = (str(bool(value)).lower() for value in (expected, actual))
            return (Difference("the condition", "the outcomes differ", "", "", outcome, port_outcome),)
        name = self.alignment.pairs.get(site, site).name
        path = ValuePath(name, site.name, name)
        if site.kind == SiteKind.RETURN:
            path = ValuePath(f"{site.scope}(…)", f"{site.scope}(…)", site.scope)
        elif divergence.is_part:
            path = ValuePath(f"{name}(…)", f"{site.name}[…]", name)
        if isinstance(expected, Sample) or isinstance(actual, Sample):
            if get_size(expected) != get_size(actual):
                sizes = f"the reference has {get_size(expected):,} elements, and the port {get_size(actual):,}"
                return (Difference(path.matlab, sizes),)
            expected, actual = convert_to_array(expected), convert_to_array(actual)
            path = ValuePath(f"sample({name})", f"sample({site.name})", name)
        expected, actual = convert_workspace({"expected": expected, "actual": actual}).values()
        settings = replace(self.alignment.comparison.settings, ignore=())
        return ValueComparer(settings).compare(expected, actual, path).differences

    def _list_iterations(self) -> tuple[tuple[int, int], ...]:
        """The line and the current iteration of each loop around the divergence, where the trace shows them."""
        divergence, alignment = self.divergence, self.alignment
        if divergence.finding and (self._site.kind not in SINK_KINDS or divergence.alternatives):
            return ()  # a final value does not tell when it went wrong
        events = alignment.flow.events[: int(divergence.time) + 1]
        site: Site | None = self._site
        loops = [self._site] if self._site.kind == SiteKind.WHILE else []
        scopes = set()
        while site and site.scope not in scopes:
            loops += site.loops
            scopes.add(site.scope)
            site = next((e.caller for e in reversed(events) if e.site.scope == site.scope and e.caller), None)
        iterations = []
        for loop in reversed(loops):
            counter = alignment.flow.counters.get(loop, loop)
            count = total_count = 0
            for event in events:
                if event.site == counter and not event.mutation:
                    count, total_count = count + 1, total_count + 1
                if event.site == loop and (loop.kind == SiteKind.LOOP or not event.value) and event is not events[-1]:
                    count = 0
            if total_count < alignment.port.event_limit:
                iterations.append((loop.line, count))
        return tuple(iterations)


def _is_cast(expected: Any, actual: Any, is_update: bool) -> bool:
    """Whether `actual` is what the dtype of `actual` leaves of `expected`."""
    if expected.size != actual.size or not expected.size or expected.dtype == actual.dtype:
        return False
    dtype, expected = actual.dtype, expected.reshape(actual.shape)
    with np.errstate(all="ignore"):
        if is_single(actual):
            return np.allclose(actual, expected, 1e-3, 1e-5 * np.abs(expected).max(), equal_nan=True)
        if dtype.kind in "iu" and ((expected.real > np.iinfo(dtype).max) | (expected.real < np.iinfo(dtype).min)).any():
            return True
        return is_update and np.array_equal(expected.real.astype(dtype), actual)


def _find_differing_line(candidate: FaultCandidate) -> int:
    """The line of `candidate` that alone has terms which its reference site lacks, or else its first line."""
    site = candidate.site
    if not candidate.reference_site:
        return site.line
    excess = count_terms(site.terms) - count_terms(candidate.reference_site.terms)
    lines = {term.line for term in site.terms if term[:2] in excess}
    return max(site.line, lines.pop()) if len(lines) == 1 else site.line
