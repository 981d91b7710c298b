"""A report for the terminal."""

import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from pyport.model.call import CallSettings
from pyport.model.comparison import Comparison, Difference, Finding, Hint, Status, Verdict
from pyport.model.errors import abridge_list, format_count
from pyport.model.report import Fix, Location, Origin, ReportData
from pyport.model.settings import OUTPUT_NAME, SIGN_GROUP_SEPARATOR, Option
from pyport.model.snapshot import Snapshot

_MAX_FAILURE_COUNT = 12
MAX_DETAILED_COUNT = 4
_MAX_RANGE_LINE_COUNT = 8


def describe_provenance(snapshot: Snapshot) -> str:
    return snapshot.label + (f" ({snapshot.engine})" if snapshot.engine else "")


def describe_verdict(comparison: Comparison) -> str:
    """Return the first line of the report on `comparison`, which can be printed before the diagnosis."""
    return f"{comparison.status.upper()}  {comparison.port.label} against {describe_provenance(comparison.ref)}"


def render_text(report: ReportData) -> str:
    lines = [describe_verdict(report.comparison)]
    if not report.passed:
        lines.append(f"  {summarize_counts(report)}")
    if report.comparison.compared_nothing:
        lines.append("  Nothing was compared, so nothing is proven.")
    origin = get_leading_origin(report)
    if origin and report.status == Status.FAIL:
        lines += ["", *_describe_origin(report, origin), ""]
        if others := _list_other_failures(report, origin):
            lines += ["  Also failing:", *_format_rows([(f.name, summarize_finding(f)) for f in others]), ""]
    if report.review_items:
        rows = [(item.path, summarize_difference(item)) for item in report.review_items]
        lines += ["", "  To review:", *_format_rows(rows), ""]
    if origin and report.status == Status.REVIEW:
        lines += [*_describe_origin(report, origin), ""]
    if summary := summarize_matches(report):
        lines.append(f"  {summary}")
    if report.equivalences:
        lines.append(f"  Equivalent: {'; '.join(report.equivalences)}")
    if report.not_compared:
        lines.append(f"  Not compared: {'; '.join(report.not_compared)}")
    lines += [f"  Note: {note}" for note in report.notes]
    if report.needed_options:
        lines.append(f"  It passes with: {format_needed_options(report)}")
        if not isinstance(report.comparison.settings, CallSettings):
            lines.append("  If every item above is intended, --accept writes these options to pyproject.toml.")
    return "\n".join(lines).replace("\n\n\n", "\n\n").rstrip()


def format_needed_options(report: ReportData) -> str:
    """Return the options under which `report` passes: keywords for a function check, or else command-line words."""
    is_call = isinstance(report.comparison.settings, CallSettings)
    return format_keywords(report.needed_options) if is_call else shlex.join(report.suggested_options)


def format_keywords(options: list[Option]) -> str:
    """Return `options` as the keyword arguments of a function check, such as `zero_based=['index']`."""
    settings = CallSettings().add_options(options)
    values = {option.key: getattr(settings, option.key) for option in options}
    if "up_to_sign" in values:
        groups = (tuple(entry.split(SIGN_GROUP_SEPARATOR)) for entry in settings.up_to_sign)
        values["up_to_sign"] = [names if len(names) > 1 else names[0] for names in groups]
    return ", ".join(f"{key}={list(value) if isinstance(value, tuple) else value!r}" for key, value in values.items())


def count_results(report: ReportData) -> dict[str, int]:
    """Return how many variables, outputs, files and figures of `report` match and differ, and its review item count."""
    findings = report.comparison.findings
    return {
        "match": sum(finding.matched and finding.is_compared for finding in findings),
        "differ": sum(finding.differs for finding in findings),
        "review": len(report.review_items),
    }


def summarize_counts(report: ReportData) -> str:
    counts = count_results(report)
    return f"Values: {counts['match']:,} matching, {counts['differ']:,} different, {counts['review']:,} to review"


def summarize_matches(report: ReportData) -> str:
    """Return one line that counts the matching variables, output, files and figures of `report`."""
    comparison = report.comparison
    verdicts = Counter(finding.verdict for finding in comparison.variables.values())
    outputs = {name for name, f in comparison.outputs.items() if f.verdict in (Verdict.IDENTICAL, Verdict.ROUNDING)}
    parts = []
    if count := verdicts[Verdict.IDENTICAL]:
        parts.append(f"{format_count(count, 'variable')} identical")
    if count := verdicts[Verdict.ROUNDING]:
        parts.append(f"{format_count(count, 'variable')} equal to rounding")
        if noise_count := sum(finding.noise for finding in comparison.variables.values() if not finding.failed):
            parts[-1] += f" ({format_count(noise_count, 'element')} within measured noise)"
    if OUTPUT_NAME in outputs:
        parts.append("output equal")
    if count := len(outputs - {OUTPUT_NAME}):
        parts.append(f"{format_count(count, 'file')} equal")
    if count := sum(finding.matched for finding in comparison.figures.values()):
        parts.append(f"{format_count(count, 'figure')} equal")
    return ", ".join(parts)


def get_leading_origin(report: ReportData) -> Origin | None:
    """Return the traced origin of `report`, or else its first failure with the lines that last assign that variable.

    A review has an origin only if a verified fix removes the review item.
    """
    if report.status == Status.REVIEW:
        return report.origin if report.fix else None
    if report.origin or not report.failures:
        return report.origin
    first = report.failures[0]
    location, port_location = (
        Location(snapshot.script, line) if snapshot.script and line else None
        for snapshot, line in ((report.ref, first.line), (report.port, first.port_line))
    )
    return Origin(first.name, location, port_location, first.differences, remark=first.reason)


def _list_other_failures(report: ReportData, origin: Origin) -> list[Finding]:
    """Return the failures of `report` that `origin` does not already describe in full."""
    return [
        f for f in report.failures if f.differs and (f.name != origin.variable or f.reason not in ("", origin.remark))
    ]


def describe_iterations(origin: Origin) -> str:
    return "".join(f", in iteration {count:,} of the loop at line {line}" for line, count in origin.iterations)


def describe_range(origin: Origin) -> str:
    """Return the sentence that introduces `origin.port_range`."""
    spans = []
    for script, locations in groupby(origin.port_range, key=lambda location: location.script):
        lines = [location.line for location in locations]
        spans.append(" to ".join(map(script.format_location, sorted({lines[0], lines[-1]}))))
    return f"No single line is shown to be at fault. The range to check is {' and '.join(spans)}:"


def find_cause(report: ReportData, origin: Origin) -> Hint | None:
    """Return the first hint among the differences of `origin`, or None if `report` has a fix, with its own reason."""
    if report.fix or report.diagnosis.partial_fix:
        return None
    differences = (*origin.differences, *report.failures[0].differences)
    return next((difference.hint for difference in differences if difference.hint), None)


def describe_fix(fix: Fix) -> str:
    location = fix.location.script.format_location(fix.port_line)
    if not (next_origin := fix.next_origin):
        outcome = "no value differs" if fix.leaves_review else "the comparison passes"
        return f"Verified fix at {location}, with which {outcome}:"
    line = f" at line {next_origin.port_line}" if next_origin.port_line else ""
    return f"This repairs {location}, but a later fault remains, in {next_origin.variable}{line}:"


def _describe_origin(report: ReportData, origin: Origin) -> Iterator[str]:
    yield f"  {'Origin' if report.origin else 'First failure'}: {origin.variable}{describe_iterations(origin)}"
    for location in filter(None, (origin.location, origin.port_location)):
        yield f"    {_quote_location(location)}"
    for difference in origin.differences[:MAX_DETAILED_COUNT]:
        yield from (f"    {line}" for line in _describe_difference(difference))
    if (omitted_count := len(origin.differences) - MAX_DETAILED_COUNT) > 0:
        yield f"    and {format_count(omitted_count, 'more difference')} (--json has them)"
    if origin.port_range:
        yield f"    {describe_range(origin)}"
        yield from (f"      {_quote_location(location)}" for location in origin.port_range[:_MAX_RANGE_LINE_COUNT])
        if omitted := origin.port_range[_MAX_RANGE_LINE_COUNT:]:
            yield f"      and {format_count(len(omitted), 'more line')} (--json has them)"
    if origin.remark:
        yield f"    {origin.remark}"
    if hint := find_cause(report, origin):
        yield from (f"    Cause: {hint.cause}", f"    Try:   {hint.fix}")
    if fix := report.fix or report.diagnosis.partial_fix:
        yield from ("", f"  {describe_fix(fix)}")
        yield from (f"    - {fix.original.strip()}", f"    + {fix.replacement.strip()}")
        if fix.reason:
            yield f"    {fix.reason}"


def _quote_location(location: Location) -> str:
    return location.script.quote_line(location.line).replace("\n    ", "   ")


def _describe_difference(difference: Difference) -> Iterator[str]:
    yield f"{difference.path}: {difference.problem}"
    if difference.element and difference.element != difference.path:
        yield f"  first at {difference.element}, in Python {difference.python_element}"
    if difference.ref_value:
        yield f"  reference  {difference.ref_value}"
    if difference.port_value:
        yield f"  port       {difference.port_value}"


def summarize_difference(difference: Difference) -> str:
    parts = [difference.problem]
    if difference.element not in ("", difference.path):
        parts.append(f"first at {difference.element}")
    values = {"reference": difference.ref_value, "port": difference.port_value}
    parts.append(", ".join(f"{label} {value}" for label, value in values.items() if value))
    return "; ".join(filter(None, parts))


def summarize_finding(finding: Finding) -> str:
    if not finding.differences:
        return finding.reason
    first, other_count = finding.differences[0], len(finding.differences) - 1
    summary = summarize_difference(first)
    if first.path != finding.name:
        summary = f"{first.path}: {summary}"
    return f"{summary}; and {other_count} more" if other_count else summary


def _format_rows(rows: list[tuple[str, str]]) -> Iterator[str]:
    """Yield a line for each (name, description) of `rows`. Rows beyond `_MAX_FAILURE_COUNT` are only named."""
    listed, omitted = rows[:_MAX_FAILURE_COUNT], rows[_MAX_FAILURE_COUNT:]
    width = min(24, max(len(name) for name, _ in listed))
    yield from (f"    {name:{width}}  {description}" for name, description in listed)
    if omitted:
        yield f"    and {abridge_list([name for name, _ in omitted], 20)} (--json has them all)"
