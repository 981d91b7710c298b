"""Order a Comparison's failures, and name the causes that account for the origin."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pyport.diagnosis.candidates import FaultCandidate
from pyport.diagnosis.hints import Mismatch, find_hint
from pyport.diagnosis.notes import describe_divergence, describe_foreign_random, describe_runtime, describe_sensitivity
from pyport.diagnosis.suggestions import list_open_functions
from pyport.model.comparison import Comparison, Difference, Status, Verdict
from pyport.model.facts import Facts
from pyport.model.report import Diagnosis, Fix, Origin
from pyport.model.script import Script
from pyport.model.trace import CONTROL_KINDS
from pyport.model.values import iterate_arrays

_MAX_DIAGNOSED_COUNT = 4  # of the differences in one value


def diagnose_comparison(comparison: Comparison, facts: Facts) -> Diagnosis:
    """The ordered failures and the notes of `comparison`, which need no rerun."""
    notes = [*describe_divergence(comparison.ref), *describe_runtime(comparison.ref)]
    variables = [finding for finding in comparison.variables.values() if finding.failed]
    others = [finding for finding in (*comparison.outputs.values(), *comparison.figures.values()) if finding.failed]
    if not variables and not others:
        return Diagnosis(notes=tuple(notes))
    variables.sort(key=lambda f: (f.verdict == Verdict.MISSING, f.line or f.port_line or math.inf))
    # An absent intermediate only fails because something that it flows into does.
    consequences = [f for f in variables if f.verdict == Verdict.MISSING and f.name in facts.consumed_names and others]
    failures = [*(finding for finding in variables if finding not in consequences), *others, *consequences]
    notes += [*describe_foreign_random(comparison), *describe_sensitivity(comparison)]
    if comparison.status == Status.FAIL:
        failures.sort(key=lambda finding: not finding.differs)
        if solver := next((name for name in list_open_functions(comparison, facts) if name.startswith("ode")), ""):
            advice = "Give both the same output times."
            notes.append(f"The .m file uses {solver}, whose steps differ from SciPy's. {advice}")
    return Diagnosis(tuple(failures), tuple(notes))


def add_origin(
    diagnosis: Diagnosis,
    comparison: Comparison,
    origin: Origin | None = None,
    candidates: Sequence[FaultCandidate] = (),
    fix: Fix | None = None,
    port_scripts: Iterable[Script] = (),
) -> Diagnosis:
    """`diagnosis` with the failure of `origin` first, and with the causes that its `candidates` can produce."""
    failures = sorted(diagnosis.failures, key=lambda f: (not origin or f.name != origin.variable, not f.differs))
    scripts = [*port_scripts] or [*filter(None, [comparison.port.script])]
    # A port that was not traced has lines that may or may not produce a symptom.
    if not comparison.is_excused and (origin or not scripts):
        code = "\n".join(candidate.site.code for candidate in candidates) if origin else None
        is_in_loop = any(item.site.loops or item.site.kind in CONTROL_KINDS for item in candidates)
        if origin:
            origin = replace(origin, differences=_add_hints(origin.differences, comparison, code, is_in_loop))
        if not origin or failures[0].name == origin.variable:
            first = failures[0]
            failures[0] = replace(first, differences=_add_hints(first.differences, comparison, code, is_in_loop))
    diagnosis = replace(diagnosis, failures=tuple(failures), origin=origin)
    return replace(diagnosis, partial_fix=fix) if fix and fix.next_origin else replace(diagnosis, fix=fix)


def list_symptoms(origin: Origin, comparison: Comparison) -> set[str]:
    """The kinds of mistake that fit the values of `origin`, whether or not its line can produce them."""
    differences = [*origin.differences[:1]]
    differences += [f.differences[0] for f in comparison.findings if f.name == origin.variable and f.differences]
    return {item.hint.kind for item in _add_hints(differences, comparison, "") if item.hint}


def _add_hints(
    differences: Sequence[Difference], comparison: Comparison, code: str | None, is_in_loop: bool = False
) -> tuple[Difference, ...]:
    arrays = iterate_arrays(comparison.ref.variables)
    lengths = frozenset(length for array in arrays for length in (*array.shape, array.size))

    def add_hint(difference: Difference) -> Difference:
        if difference.expected is None or difference.actual is None:
            return difference
        mismatch = Mismatch(difference.expected, difference.actual, code, lengths, is_in_loop)
        return replace(difference, hint=find_hint(mismatch))

    return (*map(add_hint, differences[:_MAX_DIAGNOSED_COUNT]), *differences[_MAX_DIAGNOSED_COUNT:])
