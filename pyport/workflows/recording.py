"""Record the golden of one pair of a project."""

from dataclasses import replace
from pathlib import Path

from pyport.config.project import Pair
from pyport.model.comparison import DifferenceKind, Finding
from pyport.model.errors import PyportError, abridge_list, format_count
from pyport.model.settings import EVERY_NAME, Settings
from pyport.model.snapshot import Snapshot
from pyport.storage.golden import read_golden, write_golden
from pyport.storage.manifest import GoldenError
from pyport.storage.staleness import open_golden
from pyport.workflows.comparing import compare_once
from pyport.workflows.running import load_snapshots
from pyport.workflows.sensitivity import make_script_rerun, measure_sensitivity


def record_pair(pair: Pair) -> str:
    """Write the pair's golden from its .m file, and describe what changed."""
    previous = read_previous_golden(pair.golden)
    (snapshot,) = load_snapshots([pair.require_file(pair.matlab)], pair.settings)
    if not (snapshot.variables or snapshot.figures or snapshot.output or snapshot.files):
        raise PyportError(
            f"{snapshot.label} leaves no variables, output, files or figures, so there is nothing to record."
        )
    snapshot = measure_sensitivity(snapshot, make_script_rerun(snapshot, pair.settings))
    write_golden(pair.golden, snapshot, pair.settings)
    assert snapshot.sensitivity
    reason = snapshot.sensitivity.failure_reason
    remark = f"; rounding noise gets no allowance, since {reason}" if reason else ""
    if previous is not None:
        return _describe_changes(previous, snapshot) + remark
    contents = f"{format_count(len(snapshot), 'variable')} and {format_count(len(snapshot.figures), 'figure')}"
    return f"recorded {contents} with {snapshot.engine}{remark}"


def read_previous_golden(directory: Path) -> Snapshot | None:
    """The golden that is about to be replaced. One from a newer pyport raises, and so is kept."""
    try:
        return read_golden(open_golden(directory))
    except GoldenError, FileNotFoundError:
        return None


def _has_changed(finding: Finding) -> bool:
    return finding.differs or any(difference.kind != DifferenceKind.UNREAD for difference in finding.differences)


def _describe_changes(old: Snapshot, new: Snapshot) -> str:
    comparison = compare_once(replace(old, script=None), replace(new, script=None), Settings(rtol={EVERY_NAME: 0}))
    added_names = [name for name in new if name not in old] + [name for name in new.files if name not in old.files]
    if new.output and not old.output:
        added_names.append("output")
    if new.figures and not old.figures:
        added_names.append("figures")
    changes = {
        "changed": [f.name for f in comparison.findings if _has_changed(f) and (f.name not in old or f.name in new)],
        "added": added_names,
        "removed": [name for name in old if name not in new],
    }
    parts = [f"{kind} {abridge_list(names, 8)}" for kind, names in changes.items() if names] or ["values unchanged"]
    if old.engine != new.engine:
        parts.append(f"now from {new.engine}")
    return "; ".join(parts)
