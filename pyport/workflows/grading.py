"""Compare many ports with one reference."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyport.config.project import Project
from pyport.model.errors import PyportError
from pyport.model.script import PYTHON_SUFFIXES, format_path
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.reporting.report import Report
from pyport.workflows.comparing import build_report, compare_once, decide_status, resolve_comparison
from pyport.workflows.diagnosing import Budget, read_budget_seconds
from pyport.workflows.running import load_snapshot
from pyport.workflows.sensitivity import make_script_rerun, measure_sensitivity

_BUDGET_SHARE = 0.4  # of the time for the diagnosis of a single port


@dataclass(frozen=True)
class Grader:
    reference: Snapshot
    settings: Settings

    def grade_port(self, name: str) -> Report:
        path = Path(name).absolute()
        if path.suffix.lower() not in PYTHON_SUFFIXES:
            raise PyportError(f"{format_path(path)} is not a {' or a '.join(PYTHON_SUFFIXES)} file.")
        budget = Budget(_BUDGET_SHARE * read_budget_seconds(), searches_fix=False)
        return build_report(decide_status(self.reference, load_snapshot(path, self.settings), self.settings), budget)


def prepare_grader(name: str, options: Mapping[str, Any], project: Project) -> Grader:
    """Raises for whatever would fail every port alike, such as a stale golden or a mistyped option."""
    reference_input, _, settings = resolve_comparison(name, {}, options, project)
    reference = load_snapshot(reference_input, settings)
    if reference.is_live:
        reference = measure_sensitivity(reference, make_script_rerun(reference, settings))
    compare_once(reference, reference, settings)
    return Grader(reference, settings)
