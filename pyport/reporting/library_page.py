"""The call graph of a library, coloured by status, as one web page."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from pyport.model.library import Library
from pyport.reporting.library import Results, describe_result, summarize_result, summarize_statuses
from pyport.reporting.templates import render_template

# In pixels.
_ROW_HEIGHT, _COLUMN_GAP, _CHARACTER_WIDTH, _PADDING = 44, 64, 8, 20
_MIN_CHARACTER_COUNT = 15  # for the status below the name


@dataclass(frozen=True)
class _Box:
    x: int
    y: int
    width: int


def _compute_mean_y(names: list[str], boxes: dict[str, _Box]) -> float:
    """Return the mean y of those `names` that have a box in `boxes`, or 0 if none has."""
    ys = [boxes[name].y for name in names if name in boxes]
    return fmean(ys) if ys else 0


def _lay_out_graph(library: Library, names: list[str]) -> dict[str, _Box]:
    """Return a box for each of `names`, to the right of its callers and near them. `names` has callees first."""
    depths = dict.fromkeys(reversed(names), 0)
    callers: dict[str, list[str]] = defaultdict(list)
    columns: dict[int, list[str]] = defaultdict(list)
    for name in depths:
        depths[name] = max((depths[caller] + 1 for caller in callers[name]), default=0)
        columns[depths[name]].append(name)
        for callee in library[name].calls:
            callers[callee].append(name)
    boxes: dict[str, _Box] = {}
    x = 0
    for _, column in sorted(columns.items()):
        width = _PADDING + _CHARACTER_WIDTH * max(_MIN_CHARACTER_COUNT, *map(len, column))
        caller_ys = {name: _compute_mean_y(callers[name], boxes) for name in column}
        y = 0
        for name in sorted(column, key=caller_ys.__getitem__):
            boxes[name] = _Box(x, max(y, int(caller_ys[name]) - _ROW_HEIGHT), width)
            y = boxes[name].y + _ROW_HEIGHT
        x += width + _COLUMN_GAP
    return boxes


def render_library_page(library: Library, results: Results) -> str:
    boxes = _lay_out_graph(library, list(results))
    return render_template(
        "library_page.html",
        results=results,
        boxes=boxes,
        edges=[(boxes[name], boxes[callee]) for name in boxes for callee in library[name].calls if callee in boxes],
        width=max(box.x + box.width for box in boxes.values()),
        height=max(box.y for box in boxes.values()) + _ROW_HEIGHT,
        summary=summarize_statuses(results),
        summarize_result=summarize_result,
        describe_result=describe_result,
    )
