"""Compare every observable of a reference with the port's."""

from collections.abc import Iterable
from dataclasses import replace

from pyport.comparison.coverage import Coverage
from pyport.comparison.figures import compare_figures
from pyport.comparison.intermediates import ResultEvidence
from pyport.comparison.option_names import validate_option_names
from pyport.comparison.outputs import compare_outputs
from pyport.comparison.signs import apply_joint_signs
from pyport.comparison.unmatched import UnmatchedResolver
from pyport.comparison.variables import VariableComparer
from pyport.model.comparison import Comparison, Finding, Verdict
from pyport.model.errors import group_by_reason
from pyport.model.facts import Facts
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot


def compare_snapshots(
    reference: Snapshot, port: Snapshot, settings: Settings, facts: Facts, port_facts: Facts
) -> Comparison:
    """`facts` and `port_facts` describe the two scripts, and are empty where there is none."""
    aligned_port, aligned_settings = apply_joint_signs(reference, port, settings)
    validate_option_names(reference, port, aligned_settings)
    comparer = VariableComparer(reference, aligned_port, aligned_settings, facts, port_facts)
    present, port_names = comparer.compare_all(), comparer.port_names
    coverage = Coverage(reference, present.findings, settings)
    outputs = compare_outputs(reference, port, coverage, settings, port_facts)
    figures = compare_figures(reference, port, settings)
    evidence = ResultEvidence(reference, facts, present.findings, outputs, figures)
    findings = present.findings | UnmatchedResolver(comparer, evidence).resolve_all()
    variables = {name: _add_lines(findings[name], facts, port_facts, port_names.get(name, name)) for name in reference}
    sections = present, outputs.section, figures
    all_findings = [*variables.values(), *outputs.section.findings.values(), *figures.findings.values()]
    not_compared = _list_by_reason(all_findings, Verdict.SKIPPED)
    equivalences = _list_by_reason(all_findings, Verdict.EQUIVALENT)
    for section in sections:
        not_compared += section.not_compared
        equivalences += section.equivalences
    sign_groups = [entry for entry in settings.up_to_sign if entry not in aligned_settings.up_to_sign]
    equivalences += [f"{entry} (up to shared signs)" for entry in sign_groups]
    return Comparison(
        reference,
        port,
        variables,
        figures.findings,
        outputs.section.findings,
        not_compared=not_compared,
        equivalences=equivalences,
        notes=list(dict.fromkeys((*reference.notes, *port.notes, *figures.notes))),
        settings=settings,
        port_names=port_names,
    )


def _add_lines(finding: Finding, facts: Facts, port_facts: Facts, port_name: str) -> Finding:
    return replace(finding, line=facts.get_last_line(finding.name), port_line=port_facts.get_last_line(port_name))


def _list_by_reason(findings: Iterable[Finding], verdict: Verdict) -> list[str]:
    return group_by_reason({finding.name: finding.reason for finding in findings if finding.verdict == verdict})
