"""Compare the tick labels that a script sets."""

import numpy as np

from pyport.comparison.figures.checker import Checker
from pyport.figures.labels import is_same_label
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import quote_text
from pyport.model.figure import Panel


def check_ticks(expected: Panel, actual: Panel, path: str, checker: Checker) -> None:
    for axis, ticks in expected.tick_labels.items():
        port_ticks = actual.tick_labels.get(axis, "")
        labels_bars = any(series.kind == {"x": "bar", "y": "barh"}.get(axis) for series in expected.series)
        if is_same_label(ticks, port_ticks):
            if not labels_bars and _are_ticks_shifted(expected, actual, axis):
                problem = f"the port has the {axis} tick labels at other data points"
                checker.add_difference(path, problem, DifferenceKind.TICKS)
        elif sorted(ticks.split(", ")) == sorted(port_ticks.split(", ")):
            checker.add_difference(path, f"the port has the {axis} tick labels in another order", DifferenceKind.TICKS)
        elif labels_bars and port_ticks:
            checker.check_label(DifferenceKind.TICKS, path, f"text of the {axis} tick labels", ticks, port_ticks)
        elif port_ticks:
            problem = f"the {axis} tick labels are {quote_text(ticks)}, and the port's {quote_text(port_ticks)}"
            checker.add_review_item(DifferenceKind.TICKS, path, problem, port_ticks)
        else:
            checker.notes.append(f"{path}: numbers in place of the {axis} tick labels {quote_text(ticks)}")


def _are_ticks_shifted(expected: Panel, actual: Panel, axis: str) -> bool:
    """Whether a tick label of `actual` is nearer to its neighbour's position in `expected` than to its own."""
    positions, port_positions = (panel.tick_positions.get(axis, np.empty(0)) for panel in (expected, actual))
    if positions.size < 2 or positions.shape != port_positions.shape:
        return False
    return bool(np.abs(port_positions - positions).max() > 0.75 * np.abs(np.diff(positions)).min())
