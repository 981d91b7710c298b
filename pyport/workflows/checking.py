"""Check one pair of a project against its golden."""

from dataclasses import replace

from pyport.config.project import Pair
from pyport.model.comparison import DifferenceKind, Finding, Status, Verdict
from pyport.model.settings import Settings
from pyport.reporting.report import Report
from pyport.workflows.comparing import build_report, compare_measuring_noise, compare_once, decide_status
from pyport.workflows.inputs import open_pair_golden
from pyport.workflows.running import load_snapshots


def check_pair(pair: Pair, is_live: bool = False) -> Report:
    """With `is_live`, the port and the golden must also match a new run of the .m file."""
    port_path, settings = pair.require_file(pair.port), pair.settings
    live_inputs = [pair.matlab] if is_live else []
    golden, port, *live = load_snapshots([open_pair_golden(pair), port_path, *live_inputs], settings)
    against_golden = decide_status(golden, port, settings)
    if not live:
        return build_report(against_golden)
    drift_settings = Settings(
        rtol=settings.rtol,
        atol=settings.atol,
        ignore=settings.ignore,
        only=settings.only,
        up_to_sign=settings.up_to_sign,
        figures=settings.figures,
    )
    # The golden is the reference here, since it may have recorded fewer observables than a run has today.
    drift = compare_once(golden, live[0], drift_settings)
    if any(map(_is_drift, drift.findings)) and not golden.sensitivity:
        drift = compare_measuring_noise(live[0], golden, replace(settings, rename={}, zero_based=(), allow=()))
    if any(map(_is_drift, drift.findings)):
        note = (
            "This compares the golden with a new run of the .m file, and they no longer match. "
            f"If the new result is right, run `pyport record {pair.name}`."
        )
        variables, outputs, figures = map(_mark_drift, (drift.variables, drift.outputs, drift.figures))
        notes = [*drift.notes, note]
        return build_report(replace(drift, variables=variables, outputs=outputs, figures=figures, notes=notes))
    against_live = decide_status(live[0], port, settings)
    return build_report(max(against_live, against_golden, key=lambda result: list(Status).index(result.status)))


def _is_drift(finding: Finding) -> bool:
    """What cannot be read, and what σ excuses, is the same in any two runs."""
    kinds = {difference.kind for difference in finding.differences if difference.option}
    return finding.differs or bool(kinds - {DifferenceKind.UNREAD, DifferenceKind.ROUNDING})


def _mark_drift(findings: dict[str, Finding]) -> dict[str, Finding]:
    """`findings` with each change as a failure, since no option of the port's accepts a change in the reference."""
    return {name: replace(f, verdict=Verdict.DIFFERENT) if _is_drift(f) else f for name, f in findings.items()}
