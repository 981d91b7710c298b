"""Remove the review items that the settings accept, and report the options that no longer apply."""

from collections.abc import Iterator
from dataclasses import replace

from pyport.comparison.deletions import list_unmatched_deletions
from pyport.model.comparison import Comparison, Difference, DifferenceKind, Finding, Verdict
from pyport.model.errors import abridge_list
from pyport.model.settings import LIST_OPTION_KEYS, Option


def apply_accepted_items(comparison: Comparison) -> Comparison:
    """`comparison` without the review items that its settings list, and with a note on entries that match none."""
    settings = comparison.settings
    run_items = (*comparison.run_items, *_list_unverified_calls(comparison), *list_unmatched_deletions(comparison))
    comparison = replace(comparison, run_items=run_items)
    comparison = replace(comparison, notes=[*comparison.notes, *_describe_unused_options(comparison)])
    accepted = {Option(key, name) for key in LIST_OPTION_KEYS for name in getattr(settings, key)}
    if not accepted:
        return comparison
    used = {item.option.name for item in comparison.review_items if item.option and item.option in accepted}
    notes = list(comparison.notes)
    if used:
        notes.append(f"Accepted: {abridge_list(sorted(used), 12)}.")
    if unused := [name for name in (*settings.allow, *settings.trust) if name not in used]:
        notes.append(f"Accepted earlier, and no longer applies: {abridge_list(unused, 100)}.")

    def select_open(differences: tuple[Difference, ...]) -> tuple[Difference, ...]:
        return tuple(difference for difference in differences if difference.option not in accepted)

    def update_finding(finding: Finding) -> Finding:
        differences = select_open(finding.differences)
        if differences or not finding.differences:
            return replace(finding, differences=differences)
        verdict = Verdict.EQUIVALENT if finding.is_compared else Verdict.SKIPPED
        return replace(finding, verdict=verdict, reason="accepted", differences=())

    variables, figures, outputs = (
        {name: update_finding(finding) for name, finding in findings.items()}
        for findings in (comparison.variables, comparison.figures, comparison.outputs)
    )
    run_items = select_open(comparison.run_items)
    return replace(comparison, variables=variables, figures=figures, outputs=outputs, notes=notes, run_items=run_items)


def _list_unverified_calls(comparison: Comparison) -> Iterator[Difference]:
    for name, form in comparison.ref.unverified_calls.items():
        problem = f"{form} is not verified against MATLAB, so the reference itself may be wrong"
        yield Difference(name, problem, kind=DifferenceKind.UNVERIFIED, option=Option("trust", name))


def _describe_unused_options(comparison: Comparison) -> Iterator[str]:
    for key in ("up_to_sign", "rtol", "atol"):
        findings = (comparison.variables.get(name) for name in getattr(comparison.settings, key))
        unused_verdicts = (Verdict.IDENTICAL, Verdict.ROUNDING) if key == "up_to_sign" else (Verdict.IDENTICAL,)
        if names := [finding.name for finding in findings if finding and finding.verdict in unused_verdicts]:
            yield f"{key} no longer applies to {abridge_list(names, 12)}."
