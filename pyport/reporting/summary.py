"""One Snapshot for the terminal, as `pyport run` prints it."""

from collections.abc import Iterable
from typing import Any

from pyport.comparison.figures import list_figure_names
from pyport.model.errors import abridge_list, format_count, quote_text
from pyport.model.snapshot import Snapshot
from pyport.model.values import describe_value, format_number, is_numeric, is_vector
from pyport.reporting.text import describe_provenance

_MAX_OUTPUT_LINES = 500


def summarize_snapshot(snapshot: Snapshot, extra_notes: Iterable[str]) -> str:
    output = snapshot.output.splitlines()
    omitted_count = len(output) - _MAX_OUTPUT_LINES
    lines = []
    if omitted_count > 0:
        lines.append(f"| … {format_count(omitted_count, 'earlier line')}")
    lines += [f"| {line}" for line in output[-_MAX_OUTPUT_LINES:]]
    lines.append(f"{describe_provenance(snapshot)} left {format_count(len(snapshot), 'variable')}:")
    width = min(24, max(map(len, snapshot), default=0))
    lines += [f"  {name:{width}}  {_preview_value(snapshot.variables[name])}" for name in sorted(snapshot)]
    for name, figure in zip(list_figure_names(snapshot.figures), snapshot.figures, strict=True):
        labels = [series.label or series.kind for panel in figure.panels for series in panel.series]
        title = figure.title or figure.panels[0].labels.get("title")
        heading = f"{name} {quote_text(title)}" if title else name
        lines.append(f"{heading}: {abridge_list(labels, 12)}")
    if snapshot.files:
        lines.append(f"files: {abridge_list(list(snapshot.files), 12)}")
    return "\n".join(lines + [f"Note: {note}" for note in (*snapshot.notes, *extra_notes)])


def _preview_value(value: Any) -> str:
    """Return `value` in one line: a scalar in full, and an array by its size and its first and last elements."""
    if isinstance(value, str):
        return quote_text(value)
    if not is_numeric(value) or not value.size:
        return describe_value(value)
    if value.size == 1:
        return format_number(value.flat[0])
    if is_vector(value.shape) or value.ndim > 2 or min(value.shape) > 4:
        items = [f"{item:.6g}" for item in (*value.flat[:3], *value.flat[max(3, value.size - 2) :])]
        if value.size > 5:
            items.insert(3, "…")
        return f"{describe_value(value)}: {', '.join(items)}"
    # A narrow matrix is usually a history, whose last row or column is the result.
    table, part = (value.T, "column") if value.shape[1] >= value.shape[0] else (value, "row")
    return f"{describe_value(value)}, last {part}: " + ", ".join(f"{item:.6g}" for item in table[-1])
