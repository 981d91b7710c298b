"""Find the plot, print or write call behind a differing figure, output or file."""

from typing import Any

import numpy as np

from pyport.diagnosis.agreement import convert_to_array, get_size
from pyport.diagnosis.alignment import Divergence, TraceAlignment
from pyport.model.comparison import Difference, DifferenceKind, Finding
from pyport.model.settings import OUTPUT_NAME
from pyport.model.trace import Event, SiteKind
from pyport.model.values import iterate_leaves

# The matplotlib functions that set each property of a figure, without the prefix `set_`.
_FUNCTIONS_BY_KIND = {
    DifferenceKind.FIGURE_TITLE: {"suptitle"},
    DifferenceKind.TITLE: {"title"},
    DifferenceKind.X_LABEL: {"xlabel"},
    DifferenceKind.Y_LABEL: {"ylabel"},
    DifferenceKind.Z_LABEL: {"zlabel"},
    DifferenceKind.LEGEND: {"legend"},
    DifferenceKind.X_LIMITS: {"xlim", "axis"},
    DifferenceKind.Y_LIMITS: {"ylim", "axis"},
    DifferenceKind.Z_LIMITS: {"zlim"},
    DifferenceKind.COLOR_LIMITS: {"clim", "imshow", "pcolormesh"},
    DifferenceKind.SCALE: {"xscale", "yscale", "semilogx", "semilogy", "loglog", "plot", "imshow"},
    DifferenceKind.TICKS: {"xticks", "yticks", "xticklabels", "yticklabels"},
    DifferenceKind.TEXT: {"text", "annotate"},
}


def find_sink_divergence(finding: Finding, alignment: TraceAlignment) -> Divergence | None:
    """The call that produced the difference in `finding`, or None if the port made no such call."""
    if not finding.differences:
        return None
    difference = min(finding.differences, key=lambda difference: difference.option is not None)
    events = alignment.flow.events
    if finding.name == OUTPUT_NAME:
        times = _find_prints(difference, alignment)
    elif finding.name in alignment.comparison.figures:
        times = _find_plots(finding, difference, events)
    else:
        times = _find_writes(finding, events)
    if not times:
        return None
    alternatives = tuple(dict.fromkeys(events[time].site for time in times[1:]))
    return Divergence(times[0], events[times[0]], finding=finding, alternatives=alternatives)


def _find_prints(difference: Difference, alignment: TraceAlignment) -> list[int]:
    """The time of the call that printed `difference`, or of those whose later executions were not recorded."""
    events = alignment.flow.events
    times = [time for time, event in enumerate(events) if event.site.kind == SiteKind.OUTPUT]
    if difference.port_offset is None:
        return times if difference.port_value else []
    if exact := [time for time in times if difference.port_offset in events[time].part]:
        return exact
    last_times = {events[time].site: time for time in times}
    return [
        time
        for site, time in last_times.items()
        if alignment.is_saturated(site) and events[time].part.stop <= difference.port_offset
    ]


def _find_writes(finding: Finding, events: list[Event]) -> list[int]:
    """The times of the calls that name the file of `finding`, or else of those that name none."""
    times = [time for time, event in enumerate(events) if event.site.kind == SiteKind.FILE]
    named = [time for time in times if any(text.endswith(finding.name) for text in _list_texts(events[time]))]
    return named or times


def _list_texts(event: Event) -> list[str]:
    """The strings among the arguments of the call `event`."""
    return [leaf for leaf in iterate_leaves(event.value) if isinstance(leaf, str)]


def _find_plots(finding: Finding, difference: Difference, events: list[Event]) -> list[int]:
    """The times of the calls that can have drawn what `difference` describes."""
    figure = finding.figures[1]
    if figure is None:
        return []
    calls = {t: event for t, event in enumerate(events) if event.site.kind == SiteKind.FIGURE}
    calls = {time: event for time, event in calls.items() if event.part == figure.number}
    functions = _FUNCTIONS_BY_KIND.get(difference.kind, ())
    if functions or difference.actual is None:
        setters = [time for time, event in calls.items() if event.site.name.removeprefix("set_") in functions]
        showing = [time for time, event in calls.items() if difference.port_value in map(repr, _list_texts(event))]
        return [time for time in setters if time in showing] or showing or setters
    # Any array of the differing series identifies its call, such as the y of a series whose x was left out.
    arrays = [difference.actual]
    for panel in figure.panels:
        for series in panel.series:
            if any(_contains_array(array, difference.actual) for array in series.data.values()):
                arrays += series.data.values()
    counts = {}
    for time, event in calls.items():
        count = sum(_contains_array(value, array) for value in event.value for array in arrays)
        if count or any(get_size(value) > 1 for value in event.value):
            counts[time] = count
    return [time for time, count in counts.items() if count == max(counts.values())]


def _contains_array(argument: Any, values: Any) -> bool:
    """Whether `values` is `argument`, or one of its columns."""
    array = convert_to_array(argument)
    if array is None or not array.size:
        return False
    columns = array.T[:100] if array.ndim == 2 else ()
    return any(np.array_equal(item.ravel(), values.ravel(), equal_nan=True) for item in (array, *columns))
