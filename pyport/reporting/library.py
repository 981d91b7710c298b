"""The status of a library's functions, as text and as JSON."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pyport.model.errors import abridge_list, format_count
from pyport.model.library import FunctionResult, FunctionStatus
from pyport.model.values import describe_value
from pyport.reporting.json_report import serialize_report
from pyport.reporting.text import format_keywords, render_text

type Results = Mapping[str, FunctionResult]


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """Return `rows` as lines of left-aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def summarize_result(result: FunctionResult) -> str:
    """Return the remarks on `result` for the last column of the status table."""
    remarks = [result.reason] if result.reason else []
    if result.status == FunctionStatus.REVIEW:
        options = dict.fromkeys(option for report in result.reports for option in report.needed_options)
        remarks.append(f"passes with {format_keywords(list(options))}")
    elif result.status == FunctionStatus.FAIL:
        remarks += [f"first at {report.first}" for report in result.reports]
        remarks.append("look here" if result.is_origin else "a function that it calls fails too")
    elif result.is_next:
        remarks.append("port next")
    if result.not_compared:
        remarks.append(f"not compared: {abridge_list(result.not_compared, 3)}")
    if result.is_required and result.fails_run:
        remarks.append("required")
    return "; ".join(remarks)


def describe_result(result: FunctionResult) -> str:
    """Return the report of the first call in `result` that does not pass, or else the summary of `result`."""
    if not result.reports:
        return summarize_result(result)
    lines = [render_text(result.reports[0])]
    if result.arguments:
        lines.append(f"  The port's arguments: {', '.join(map(_describe_argument, result.arguments))}")
    return "\n".join(lines)


def _describe_argument(value: Any) -> str:
    if getattr(value, "ndim", 0) or isinstance(value, dict | list):
        return describe_value(value)
    return repr(value[:40]) if isinstance(value, str) else str(value)


def summarize_statuses(results: Results) -> str:
    counts = Counter(result.status for result in results.values())
    parts = [f"{counts[status]} {status.label}" for status in FunctionStatus if counts[status]]
    summary = f"{format_count(len(results), 'function')}: {', '.join(parts)}."
    next_names = [name for name, result in results.items() if result.is_next]
    return f"{summary} Port next: {abridge_list(next_names, 8)}." if next_names else summary


def render_results(results: Results) -> str:
    """Return the reports of the failures in `results` whose callees do not fail, followed by the status table."""
    details = [describe_result(result) for result in results.values() if result.reports and result.is_origin]
    rows = [("function", "status", "calls", "")]
    for name, result in results.items():
        rows.append((name, result.status.label, str(result.call_count or ""), summarize_result(result)))
    return "\n\n".join([*details, format_table(rows), summarize_statuses(results)])


def serialize_result(result: FunctionResult) -> dict[str, Any]:
    return {
        "status": result.status,
        "passed": result.status == FunctionStatus.PASS,
        "reason": result.reason,
        "call_count": result.call_count,
        "look_here": result.is_origin,
        "port_next": result.is_next,
        "not_compared": result.not_compared,
        "reports": [serialize_report(report) for report in result.reports],
    }
