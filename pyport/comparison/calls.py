"""Compare two calls: their errors and arguments here, and everything else as for scripts."""

import re
from dataclasses import replace

from pyport.comparison.conventions import apply_conventions, combine_outputs
from pyport.comparison.snapshots import compare_snapshots
from pyport.model.call import CallSettings
from pyport.model.comparison import Comparison, Difference, DifferenceKind, Finding, Verdict, make_review_item
from pyport.model.errors import format_count
from pyport.model.facts import Facts
from pyport.model.settings import Option
from pyport.model.snapshot import Snapshot

ERROR_NAME = "error"
# These show that the port is broken, and not that it rejects the arguments.
_DEFECT = re.compile(
    r"""
    (Name|UnboundLocal|Attribute|Import|ModuleNotFound|Syntax|Memory|Recursion)Error:
    | NotImplementedError:\ (\n|$)  # a stub, which gives no reason
    | TypeError:\ .*(\(\)\ (takes|missing|got\ an\ unexpected|got\ multiple|got\ some)|not\ callable)
    """,
    re.VERBOSE,
)


def compare_calls(reference: Snapshot, port: Snapshot, settings: CallSettings, facts: Facts) -> Comparison:
    """`facts` describe the function's file."""
    if reference.error or port.error:
        comparison = _compare_errors(reference, port, settings)
    elif settings.compare_as:
        combined = compare_calls(*combine_outputs(reference, port, settings), facts)
        equivalences = [*combined.equivalences, f"{', '.join(reference)} (through compare_as)"]
        return replace(combined, ref=reference, port=port, settings=settings, equivalences=equivalences)
    else:
        comparison = _compare_results(reference, port, settings, facts)
    reason = "The port modifies this argument. A MATLAB function never changes its caller's values, so copy it first."
    modifications = {name: Finding(name, Verdict.DIFFERENT, reason) for name in port.modified_arguments}
    notes = list(comparison.notes)
    if not reference.script:
        notes.append(f"{reference.label} is not on matlab_path, so Octave's function was called.")
    if settings.raises and not reference.error:
        notes.append("raises=True does not apply, since the reference raises no error.")
    return replace(comparison, variables=comparison.variables | modifications, notes=notes)


def _compare_errors(reference: Snapshot, port: Snapshot, settings: CallSettings) -> Comparison:
    runs = (("reference", reference), ("port", port))
    notes = []
    if reference.error and port.error and not _DEFECT.match(port.error):
        finding = Finding(ERROR_NAME, Verdict.EQUIVALENT, "both raise an error")
        notes = [f"The {name} raises: {snapshot.error.splitlines()[0]}" for name, snapshot in runs]
        if not settings.raises:
            problem = "both raise an error, so no output was compared"
            item = Difference(ERROR_NAME, problem, kind=DifferenceKind.UNVERIFIED, option=Option("raises"))
            finding = Finding(ERROR_NAME, Verdict.REVIEW, differences=(item,))
    else:
        outcomes = [f"The {name} raises {snapshot.error or 'no error.'}" for name, snapshot in runs]
        finding = Finding(ERROR_NAME, Verdict.DIFFERENT, "\n".join(outcomes).replace("\n", "\n    "))
    has_effects = any(snapshot.output.strip() or snapshot.files or snapshot.figures for _, snapshot in runs)
    skipped = {name: Finding(name, Verdict.SKIPPED, "the port raises an error") for name in reference}
    return Comparison(
        reference,
        port,
        skipped | {ERROR_NAME: finding},
        figures={},
        outputs={},
        not_compared=["what was printed, plotted or written before the error"] if has_effects else [],
        equivalences=[finding.reason] if finding.matched else [],
        notes=notes,
        settings=settings,
        port_names={},
    )


def _compare_results(reference: Snapshot, port: Snapshot, settings: CallSettings, facts: Facts) -> Comparison:
    # Without data flow no output is an intermediate, so each one that the port lacks is a review item.
    field_facts = Facts(field_names=facts.field_names)
    comparison = compare_snapshots(*apply_conventions(reference, port, settings), field_facts, Facts())
    variables = dict(comparison.variables)
    problem = f"the port returns {format_count(len(port), 'output')}, and the reference {len(reference)}"
    for name, finding in comparison.variables.items():
        if name not in comparison.port_names and (finding.verdict != Verdict.SKIPPED or name == "ans"):
            item = make_review_item(DifferenceKind.MISSING, name, problem)
            variables[name] = replace(finding, verdict=Verdict.MISSING, differences=(item,))
    equivalences = [
        *comparison.equivalences,
        *(f"{name} (a 0-based index)" for name in settings.zero_based),
        *(f"{name} (normalized)" for name in settings.normalize),
    ]
    if not comparison.findings:
        variables[ERROR_NAME] = Finding(ERROR_NAME, Verdict.EQUIVALENT, "neither raises an error")
        equivalences.append("neither raises an error")
    extra_names = [name for name in port if name not in reference]
    not_compared = [f"{name} of the port (nargout is {len(reference)})" for name in extra_names]
    run_items = comparison.run_items
    if extra_names and settings.is_nargout_assumed:
        problem += f", since its varargout has no declared length. Pass nargout={len(port)} to compare them all"
        run_items = (*run_items, make_review_item(DifferenceKind.EXTRA, "outputs", problem))
    return replace(
        comparison,
        ref=reference,
        port=port,
        settings=settings,
        variables=variables,
        not_compared=comparison.not_compared + not_compared,
        run_items=run_items,
        equivalences=equivalences,
    )
