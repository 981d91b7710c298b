"""The statements that can have caused a divergence: it, and the unverified statements that it depends on."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pyport.diagnosis.alignment import Divergence, TraceAlignment
from pyport.model.errors import normalize_name
from pyport.model.trace import CONTROL_KINDS, SINK_KINDS, Site, SiteKind, Term

# These have one name and one meaning in both languages.
_SHARED_FUNCTIONS = frozenset(
    """
    sin cos tan asin acos atan sinh cosh tanh exp log log2 log10 sqrt abs sign floor ceil fix round min max sum prod
    mean median std var cumsum cumprod diff real imag any all ones zeros triu tril fft ifft fliplr flipud
    """.split()  # noqa: SIM905
)
# These pass on a value, or its size, unchanged.
_NEUTRAL_FUNCTIONS = frozenset("array asarray copy float float64 list tuple squeeze len print savetxt".split())  # noqa: SIM905


@dataclass(frozen=True)
class FaultCandidate:
    site: Site
    reference_site: Site | None  # its counterpart, or else that of the diverging statement
    is_in_range: bool  # False if it only passes a value on, so that it is named only by a verified fix
    mismatch_kind: str = ""  # 'alias' or 'dtype' if the trace shows that
    remark: str = ""


def count_terms(terms: Iterable[Term], variable_names: frozenset[str] = frozenset()) -> Counter[tuple[str, str]]:
    """Those of `terms` that a faithful translation keeps."""
    return Counter(
        (category, text)
        for category, text, _ in terms
        if category in ("number", "operator")
        or text in (_SHARED_FUNCTIONS if category == "function" else variable_names)
    )


def find_unverified_slice(alignment: TraceAlignment, divergence: Divergence) -> list[Site]:
    """The sites between `divergence` and the last values that agree, the nearest to it first."""
    site, finding = divergence.event.site, divergence.finding

    def is_unverified(other: Site) -> bool:
        history = alignment.histories[other]
        if history.is_allocation or not history.times:
            return False
        is_in_same_loop = bool(other.loops) and other.loops[0] in site.loops
        has_ended = history.times[-1] < divergence.time and not is_in_same_loop
        if has_ended and (history.is_incomplete or history.has_right_final_value):
            return not history.has_right_final_value
        return history.unverified_time < divergence.time

    roots = [site, *divergence.alternatives]
    if finding and site.kind not in SINK_KINDS:  # a statement that did not run can matter too
        for writer in alignment.result_writers[finding.name]:
            history = alignment.histories[writer]
            if history.unverified_time < math.inf:
                roots.append(writer)
    if divergence.is_omission:  # its inputs do not matter, since its own value agrees
        controls = [root for root in roots if root.kind in CONTROL_KINDS]
        return list(dict.fromkeys((*roots, *alignment.flow.find_slice(controls, is_unverified))))
    return alignment.flow.find_slice(roots, is_unverified)


def list_candidates(alignment: TraceAlignment, divergence: Divergence) -> list[FaultCandidate]:
    """The candidates for `divergence`, in the order in which their corrections should be tried."""
    sites, histories = find_unverified_slice(alignment, divergence), alignment.histories
    diverging_site = divergence.event.site
    if _is_literal_label(divergence):
        sites = [diverging_site]
    neutral_names = _NEUTRAL_FUNCTIONS | {normalize_name(site.scope) for site in alignment.port.sites}
    # One execution's wrong value is no fault of its loop, if the executions of both runs correspond.
    is_final = divergence.finding is not None and diverging_site.kind not in SINK_KINDS
    depends_on_counts = is_final or any(histories[site].has_other_count for site in sites)
    differences = divergence.finding.differences if divergence.finding else ()
    has_other_shape = any(np.shape(item.expected) != np.shape(item.actual) for item in differences)  # type: ignore[arg-type]

    def is_in_range(site: Site) -> bool:
        if histories[site].unverified_time == math.inf:
            return False
        if histories[site].is_allocation and not (site == diverging_site and not is_final):
            return has_other_shape
        if site.kind in (*CONTROL_KINDS, SiteKind.COUNTER):
            return depends_on_counts or site == diverging_site
        has_operation = any(
            category in ("operator", "number") or (category == "function" and text not in neutral_names)
            for category, text, _ in site.terms
        )
        return has_operation or "[" in site.code

    candidates: dict[Site, FaultCandidate] = {}
    for site in sites:
        statement = site
        if site.kind == SiteKind.PARAMETER and histories[site].times:  # the caller passed the value
            event = divergence.event if site == diverging_site else alignment.get_event(site, 0)
            statement = event.caller or site
        reference_site = alignment.pairs.get(statement) or alignment.pairs.get(diverging_site)
        if statement not in candidates:
            is_argument = site == diverging_site != statement
            candidates[statement] = FaultCandidate(statement, reference_site, is_argument or is_in_range(site))
    return sorted(candidates.values(), key=lambda candidate: _rank_candidate(candidate, alignment))


def _is_literal_label(divergence: Divergence) -> bool:
    """Whether the wrong text of a figure stands in the code of the only call that draws it."""
    site, finding = divergence.event.site, divergence.finding
    if not finding or site.kind != SiteKind.FIGURE or divergence.alternatives:
        return False
    difference = finding.differences[0]
    text = difference.port_value[1:-1]  # without its quotes
    return difference.actual is None and bool(text) and text in site.code


def _rank_candidate(candidate: FaultCandidate, alignment: TraceAlignment) -> tuple[bool, bool, bool]:
    """The sort key of `candidate`: whether it is in the range, substitutes a term, and has other terms at all."""
    reference_terms = candidate.reference_site.terms if candidate.reference_site else ()
    expected, actual = count_terms(reference_terms), count_terms(candidate.site.terms)
    is_substituted = {category for category, _ in expected - actual} & {category for category, _ in actual - expected}
    differs = candidate.site in alignment.pairs and expected != actual
    return not candidate.is_in_range, not is_substituted, not differs
