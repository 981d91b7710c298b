"""A report as plain data. docs/reference.md describes the keys."""

from typing import Any

from pyport.model.comparison import Difference, Finding
from pyport.model.report import Fix, Origin, ReportData
from pyport.model.script import format_path
from pyport.model.snapshot import Snapshot
from pyport.reporting.text import count_results


def serialize_report(report: ReportData) -> dict[str, Any]:
    return {
        "status": report.status.value,
        "passed": report.passed,
        "counts": count_results(report),
        "first": report.first,
        "origin": _serialize_origin(report.origin),
        "fix": _serialize_fix(report.fix),
        "partial_fix": _serialize_fix(report.diagnosis.partial_fix),
        "review_items": [_serialize_difference(item) for item in report.review_items],
        "suggested_options": report.suggested_options,
        "variables": _serialize_findings(report.variables),
        "outputs": _serialize_findings(report.outputs),
        "figures": _serialize_findings(report.figures),
        "not_compared": report.not_compared,
        "equivalences": report.equivalences,
        "notes": report.notes,
        "reference": _serialize_provenance(report.ref),
        "port": _serialize_provenance(report.port),
    }


def serialize_error(error: Exception) -> dict[str, Any]:
    """Return the entry of a pair that `error` kept from being compared."""
    return {
        "status": "error",
        "passed": False,
        "first": None,
        "origin": None,
        "fix": None,
        "variables": {},
        "error": str(error),
    }


def _serialize_origin(origin: Origin | None) -> dict[str, Any] | None:
    if origin is None:
        return None
    return {
        "variable": origin.variable,
        "line": origin.line,
        "port_line": origin.port_line,
        "file": origin.location and format_path(origin.location.script.path),
        "port_file": origin.port_location and format_path(origin.port_location.script.path),
        "port_range": [
            {"port_file": format_path(location.script.path), "port_line": location.line}
            for location in origin.port_range
        ],
        "iterations": [{"port_line": line, "iteration": count} for line, count in origin.iterations],
        "differences": [_serialize_difference(difference) for difference in origin.differences],
        "remark": origin.remark,
    }


def _serialize_fix(fix: Fix | None) -> dict[str, Any] | None:
    if fix is None:
        return None
    return {
        "port_line": fix.port_line,
        "replacement": fix.replacement,
        "port_file": format_path(fix.location.script.path),
        "reason": fix.reason,
    } | _drop_empty(next_origin=_serialize_origin(fix.next_origin))


def _serialize_provenance(snapshot: Snapshot) -> dict[str, Any]:
    return {"source": snapshot.label, "engine": snapshot.engine, "seed": snapshot.seed}


def _serialize_findings(findings: dict[str, Finding]) -> dict[str, Any]:
    return {
        name: _drop_empty(
            verdict=finding.verdict.value,
            reason=finding.reason,
            line=finding.line,
            port_line=finding.port_line,
            noise=finding.noise,
            differences=[_serialize_difference(difference) for difference in finding.differences],
        )
        for name, finding in findings.items()
    }


def _serialize_difference(difference: Difference) -> dict[str, Any]:
    hint = difference.hint
    return _drop_empty(
        path=difference.path,
        kind=difference.kind.value,
        problem=difference.problem,
        element=difference.element,
        python_element=difference.python_element,
        ref_value=difference.ref_value,
        port_value=difference.port_value,
        count=difference.count,
        step=difference.step,
        option=difference.option and difference.option.list_words(),
        hint=hint and {"kind": hint.kind, "cause": hint.cause, "fix": hint.fix},
    )


def _drop_empty(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}
