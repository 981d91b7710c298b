"""Trace a failed pair for the origin of its difference, and verify corrections there, within a time budget."""

import math
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from pyport.comparison.tokens import list_numbers
from pyport.diagnosis.alignment import TraceAlignment
from pyport.diagnosis.candidates import FaultCandidate
from pyport.diagnosis.corrections import Proposal, apply_fix, propose_fixes
from pyport.diagnosis.failures import add_origin, list_symptoms
from pyport.diagnosis.keywords import KeywordSearch
from pyport.diagnosis.origin import Analysis, analyze_traces, is_repaired
from pyport.diagnosis.verification import align_traces
from pyport.model import limits
from pyport.model.comparison import Comparison, Difference, DifferenceKind, Status, Verdict
from pyport.model.errors import PyportError, RunTimeoutError, format_count
from pyport.model.report import Diagnosis, Fix, Origin
from pyport.model.script import Script
from pyport.model.settings import OUTPUT_NAME, TraceLimits
from pyport.model.snapshot import Snapshot
from pyport.model.trace import SINK_KINDS, Trace
from pyport.model.transcript import Transcript
from pyport.model.values import iterate_arrays
from pyport.source.matlab.tracing import list_sites
from pyport.workflows.reruns import Reruns

# Most faults show in the first iterations, so a long trace is made only if a short one leaves a gap.
_TRACE_SIZES = ((200, 20_000), (25_000, 300_000))  # events for each site, and skipped executions in all
_MAX_CANDIDATE_COUNT = 6
_MAX_CLOSE_COUNT = 2  # of the candidates that also get the keyword search and the broad corrections
_MAX_BROAD_COUNT = 8
_MAX_ATTEMPT_COUNT = 32
_MAX_PARTIAL_COUNT = 6
# Each attempt costs a run and a comparison, so a port with more results than this gets few.
_LARGE_ELEMENT_COUNT, _LARGE_VARIABLE_COUNT, _LARGE_TEXT_LENGTH = 10**6, 500, 200_000
_MAX_LARGE_ATTEMPT_COUNT = 2
# As shares of the budget, and in addition to the time that the port takes.
_PROBE_SHARE = 0.2
_EDIT_SHARE = 0.05
_SAVE_SHARE = 0.1  # for a run to save its trace, after the tracer has stopped it
_MIN_SAVE_SECONDS = 2.0
_MAX_BUDGET_SECONDS = 86400


type PortComparer = Callable[[Snapshot, tuple[str, ...]], Comparison]


def read_budget_seconds() -> float:
    """The value of PYPORT_DIAGNOSIS_SECONDS, or the default."""
    text = os.environ.get("PYPORT_DIAGNOSIS_SECONDS")
    try:
        seconds = float(text or limits.DIAGNOSIS_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds <= _MAX_BUDGET_SECONDS:
        raise PyportError(f"PYPORT_DIAGNOSIS_SECONDS is {text!r}. Give a number above 0, up to {_MAX_BUDGET_SECONDS}.")
    return seconds


@dataclass(frozen=True)
class Budget:
    seconds: float = field(default_factory=read_budget_seconds)
    searches_fix: bool = True
    show_progress: Callable[[str], None] = field(default=lambda _: None)


class DiagnosisRunner:
    def __init__(self, comparison: Comparison, reruns: Reruns, compare_port: PortComparer, budget: Budget) -> None:
        """`compare_port` compares another run of the port with the same reference, in the named findings or all."""
        self._comparison, self._reruns, self._compare_port, self._budget = comparison, reruns, compare_port, budget
        self._deadline = time.monotonic() + budget.seconds
        self._save_seconds = max(_MIN_SAVE_SECONDS, _SAVE_SHARE * budget.seconds)
        self._notes: list[str] = []
        self._is_repeatable = True
        self._port_seconds = 0.0
        self._port_scripts: list[Script] = []

    def _get_remaining_seconds(self) -> float:
        return self._deadline - time.monotonic()

    def _get_edit_timeout(self) -> float:
        return _EDIT_SHARE * self._budget.seconds + 5 * self._port_seconds

    def extend_diagnosis(self, diagnosis: Diagnosis) -> Diagnosis:
        origin, candidates, fix = None, [], None
        try:
            if analysis := self._locate_origin():
                origin, candidates = analysis.build_origin(), analysis.list_named_candidates()
                if self._budget.searches_fix and self._is_repeatable and (proposal := self._find_fix(analysis, origin)):
                    candidate, fix = proposal
                    origin = analysis.build_line_origin(candidate, fix.port_line)
        except Exception as error:  # a trace can hold any value, and the verdict must not be lost over one
            self._notes.append(f"The diagnosis stopped on an internal error, which leaves the verdict valid: {error!r}")
        self._budget.show_progress("")
        diagnosis = replace(diagnosis, notes=(*diagnosis.notes, *self._notes))
        return add_origin(diagnosis, self._comparison, origin, candidates, fix, self._port_scripts)

    def _locate_origin(self) -> Analysis | None:
        reference, port = self._comparison.ref, self._comparison.port
        reason = "started a process or wrote outside its directory, so it is not repeated"
        if not port.is_repeatable:
            self._notes.append(f"The origin was not traced: the port {reason}.")
            return None
        if self._reruns.has_live_reference and not reference.is_repeatable:
            self._notes.append(f"The origin rests on final values alone: the reference {reason}.")
        analysis = None
        for event_count, skipped_count in _TRACE_SIZES:
            self._budget.show_progress(f"Tracing the first {event_count:,} executions of each statement")
            # Analysing a long trace takes about as long as recording it, and the fix needs time too.
            seconds = self._get_remaining_seconds() / 4
            alignment = self._run_traces(TraceLimits(event_count, skipped_count, limits.TRACE_BYTES, seconds))
            if alignment is None:
                break
            analysis = analyze_traces(alignment) or analysis
            is_cut = not alignment.port.is_complete and not port.error
            has_gap = analysis.has_gap if analysis else is_cut
            if not has_gap or is_cut or not self._is_repeatable or self._get_remaining_seconds() < 1:
                break
        if alignment and has_gap:
            self._notes.append(_describe_gap(alignment, self._budget.seconds))
        return analysis

    def _run_traces(self, trace_limits: TraceLimits) -> TraceAlignment | None:
        timeout, start = trace_limits.seconds + self._save_seconds, time.monotonic()
        with ThreadPoolExecutor(1) as executor:
            # A function's port runs in a fork, which must not happen beside a thread that holds a lock.
            is_concurrent = self._comparison.port.script is not None
            future = executor.submit(self._trace_reference, trace_limits, timeout) if is_concurrent else None
            try:
                port = self._reruns.run_port(timeout, limits=trace_limits)
            except PyportError as error:
                self._notes.append(f"The port was not traced, since {self._describe_error(error)}.")
                return None
            self._port_seconds = self._port_seconds or time.monotonic() - start
            reference = future.result() if future else self._trace_reference(trace_limits, timeout)
        assert port.trace
        self._is_repeatable = port.is_repeatable
        self._port_scripts = list(dict.fromkeys(site.script for site in port.trace.sites))
        return align_traces(self._comparison, reference, port.trace)

    def _trace_reference(self, trace_limits: TraceLimits, timeout: float) -> Trace:
        """The reference's trace, or else only its sites."""
        reference = self._comparison.ref
        if self._reruns.has_live_reference and reference.is_repeatable:
            try:
                trace = self._reruns.trace_reference(trace_limits, timeout)
                if trace and (trace.events or trace.is_complete):
                    return trace
                problem = "a traced run records nothing"
            except PyportError as error:
                problem = self._describe_error(error)
            note = f"The origin rests on final values alone, since for the reference {problem}."
            if note not in self._notes:
                self._notes.append(note)
        script = reference.script
        return Trace(list_sites(script) if script and script.is_matlab else [])

    def _describe_error(self, error: PyportError) -> str:
        if isinstance(error, RunTimeoutError):
            return f"a traced run does not fit into the diagnosis budget of {self._budget.seconds:g} s"
        return "a traced run fails: " + str(error).split("\n")[0].rstrip(".")

    def _find_fix(self, analysis: Analysis, origin: Origin) -> Proposal | None:
        """The first fix with which nothing differs, or else one that repairs the origin."""
        is_large = has_large_results(self._comparison.port)
        partial_fixes = []
        attempt_count = _MAX_LARGE_ATTEMPT_COUNT if is_large else _MAX_ATTEMPT_COUNT
        for index, (candidate, fix) in enumerate(islice(self._propose_fixes(analysis, origin), attempt_count)):
            if self._get_remaining_seconds() < self._port_seconds:
                attempts = format_count(index, "possible correction")
                self._notes.append(f"The diagnosis budget of {self._budget.seconds:g} s ran out after {attempts}.")
                return None
            self._budget.show_progress(f"Trying correction {index + 1}")
            port = self._run_edited_port(apply_fix(fix))
            if port is None or (is_large and not self._may_repair_origin(port, origin)):
                continue
            comparison = self._compare_edited_port(port)
            if comparison is None or not _keeps_results(self._comparison, comparison):
                continue
            if _is_fixed(self._comparison, comparison):
                needs_shared_draws = any(item.kind == DifferenceKind.RANDOM for item in self._comparison.run_items)
                return candidate, replace(fix, leaves_review=needs_shared_draws or not comparison.passed)
            if _list_failed(comparison) <= _list_failed(self._comparison):
                partial_fixes.append((candidate, fix, comparison))
        partial_fixes.sort(key=lambda item: len(_list_failed(item[2])))
        for candidate, fix, comparison in partial_fixes[: 1 if is_large else _MAX_PARTIAL_COUNT]:
            if partial_fix := self._verify_partial_fix(fix, comparison, analysis):
                return candidate, partial_fix
        return None

    def _propose_fixes(self, analysis: Analysis, origin: Origin) -> Iterator[Proposal]:
        """Each distinct edit: the specific corrections, other keyword arguments, and then the broad corrections."""
        candidates = analysis.candidates[:_MAX_CANDIDATE_COUNT]
        symptoms = list_symptoms(origin, self._comparison) | {candidates[0].mismatch_kind}
        seen = set()
        for candidate, fix in chain(
            propose_fixes(candidates, symptoms, is_broad=False),
            chain.from_iterable(self._search_keywords(item, analysis) for item in candidates[:_MAX_CLOSE_COUNT]),
            propose_fixes(candidates[:_MAX_CLOSE_COUNT], symptoms, is_broad=True)[:_MAX_BROAD_COUNT],
        ):
            if fix.replacement != fix.original and (key := (fix.location, fix.replacement)) not in seen:
                seen.add(key)
                yield candidate, fix

    def _search_keywords(self, candidate: FaultCandidate, analysis: Analysis) -> Iterator[Proposal]:
        if candidate.site.kind in SINK_KINDS or has_large_results(self._comparison.port):
            return
        search, (execution_index, expected) = KeywordSearch(candidate.site), analysis.get_expected_value(candidate)
        if not (probe := search.make_probe(execution_index)):
            return
        self._budget.show_progress("Trying other keyword arguments")
        seconds = min(self._get_remaining_seconds() / 2, _PROBE_SHARE * self._budget.seconds + self._port_seconds)
        port = self._run_edited_port(probe, TraceLimits(1, 0, limits.TRACE_BYTES, seconds))
        if port is not None and port.trace:
            yield from ((candidate, fix) for fix in search.propose_fixes(port.trace.variants, expected))

    def _run_edited_port(self, edit: Script, trace_limits: TraceLimits | None = None) -> Snapshot | None:
        """The Snapshot of the port with `edit`, or None if it then raises an error or times out."""
        seconds = trace_limits.seconds + self._save_seconds if trace_limits else self._get_edit_timeout()
        timeout = min(self._get_remaining_seconds(), seconds)
        try:
            return self._reruns.run_port(timeout, edit, trace_limits) if timeout > 0 else None
        except PyportError:
            return None

    def _may_repair_origin(self, port: Snapshot, origin: Origin) -> bool:
        """Whether the edited `port` may have the correct value for `origin`. This costs far less than a comparison."""
        failures = [finding for finding in self._comparison.findings if finding.differs and finding.differences]
        if not failures:
            return True
        finding = next((item for item in failures if item.name == origin.variable), failures[0])
        if finding.differences[0].printed_numbers:
            text, edited_text = (_get_text(item, finding.name) for item in (self._comparison.port, port))
            return not text or _has_nearer_number(finding.differences[0], text, edited_text)
        # The original script has been analysed already.
        comparison = self._compare_edited_port(replace(port, script=self._comparison.port.script), (finding.name,))
        return comparison is None or not any(item.differs for item in comparison.findings)

    def _compare_edited_port(self, port: Snapshot, names: tuple[str, ...] = ()) -> Comparison | None:
        try:
            return self._compare_port(port, names)
        except PyportError:  # an option names something that the edited port lacks
            return None

    def _verify_partial_fix(self, fix: Fix, comparison: Comparison, analysis: Analysis) -> Fix | None:
        """The fix, if it repairs the diverging statement although a later one still fails."""
        trace_limits = TraceLimits(analysis.alignment.port.event_limit, 0, limits.TRACE_BYTES, self._get_edit_timeout())
        port = self._run_edited_port(apply_fix(fix), trace_limits)
        if port is None or not port.trace or not port.trace.is_complete:
            return None
        alignment = align_traces(comparison, analysis.alignment.reference, port.trace)
        if not is_repaired(analysis.divergence, alignment):
            return None
        remainder = analyze_traces(alignment)
        name = next(finding.name for finding in comparison.findings if finding.failed)
        return replace(fix, next_origin=remainder.build_origin() if remainder else Origin(name, None, None))


def _keeps_results(original: Comparison, edited: Comparison) -> bool:
    """Whether `edited` compares every result that `original` does. An edit must not pass by removing one."""
    if not original.port_names.keys() <= edited.port_names.keys():
        return False
    return _list_skipped(edited) <= _list_skipped(original) and len(edited.not_compared) <= len(original.not_compared)


def _is_fixed(original: Comparison, edited: Comparison) -> bool:
    """Whether `edited` passes, or has only review items that `original` has besides its differing values."""
    if edited.passed:
        return True
    items, edited_items = ({item.option for item in comparison.review_items} for comparison in (original, edited))
    return (original.status, edited.status) == (Status.FAIL, Status.REVIEW) and edited_items <= items


def has_large_results(snapshot: Snapshot) -> bool:
    """Whether `snapshot` has so many variables, elements or characters that a rerun of it is slow."""
    return (
        len(snapshot.variables) > _LARGE_VARIABLE_COUNT
        or sum(array.size for array in iterate_arrays(snapshot.variables)) > _LARGE_ELEMENT_COUNT
        or sum(len(_get_text(snapshot, name)) for name in (OUTPUT_NAME, *snapshot.files)) > _LARGE_TEXT_LENGTH
    )


def _get_text(snapshot: Snapshot, name: str) -> str:
    """The printed output or the text file `name` of `snapshot`, or '' if it has none."""
    content = snapshot.transcript if name == OUTPUT_NAME else snapshot.files.get(name)
    return content.text if isinstance(content, Transcript) else ""


def _has_nearer_number(difference: Difference, text: str, edited_text: str) -> bool:
    """Whether, in the line of `difference`, `edited_text` has a number nearer to the expected one than `text` has."""
    numbers, line_index = difference.printed_numbers, text.count("\n", 0, difference.port_offset)
    assert numbers
    line = "".join(edited_text.split("\n")[line_index : line_index + 1])
    error = abs(numbers.actual - numbers.expected)
    if not math.isfinite(error):
        return True
    values = list_numbers(line) + list_numbers(line.replace(",", ""))  # a comma may separate digits
    return any(abs(value - numbers.expected) < error for value in values)


def _list_failed(comparison: Comparison) -> set[str]:
    return {finding.name for finding in comparison.findings if finding.failed}


def _list_skipped(comparison: Comparison) -> set[str]:
    return {finding.name for finding in comparison.findings if finding.verdict == Verdict.SKIPPED}


def _describe_gap(alignment: TraceAlignment, seconds: float) -> str:
    traces = [trace for trace in (alignment.reference, alignment.port) if trace.events and not trace.is_complete]
    ends = [trace.events[-1].site for trace in traces]
    stops = " and ".join(f"{site.script.path.name} at line {site.line}" for site in ends)
    ending = f", and stops in {stops}" if stops else ""
    if not alignment.port.events:
        return f"The origin was not traced: no statement ends within the diagnosis budget of {seconds:g} s."
    return (
        f"Within the diagnosis budget of {seconds:g} s, the trace covers at most the first "
        f"{alignment.port.event_limit:,} executions of each statement{ending}. "
        "The difference may start in a later one."
    )
