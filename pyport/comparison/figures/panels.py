"""Compare the panels of two figures: their series, texts, labels, scales and limits."""

from collections.abc import Iterable

from pyport.comparison.figures.checker import Checker
from pyport.comparison.figures.limits import check_limits
from pyport.comparison.figures.matching import Matcher
from pyport.comparison.figures.origins import find_zero_based_axes, shift_indexed_series, shift_panel
from pyport.comparison.figures.series import list_series, summarize_series
from pyport.comparison.figures.series_lists import check_all_series
from pyport.comparison.figures.texts import check_texts, list_texts
from pyport.comparison.figures.ticks import check_ticks
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import format_count
from pyport.model.figure import HELD_SCALE, Figure, Panel, Series

_TEXT_KINDS = ("text", "annotation")  # a port may add these
_LABEL_KINDS = {
    "title": DifferenceKind.TITLE,
    "x label": DifferenceKind.X_LABEL,
    "z label": DifferenceKind.Z_LABEL,
}


def check_figure(expected: Figure, actual: Figure, checker: Checker) -> None:
    name, first_panel = checker.name, expected.panels[0]
    if all(map(_is_chart, expected.panels)):
        kinds = [kind for panel in expected.panels for kind in panel.unreadable_kinds]
        _add_unread_item(kinds, first_panel, actual.panels, name, checker)
        return
    paths = [f"{name}, panel {index + 1}" for index in range(len(expected.panels))] if expected.panels[1:] else [name]
    # An annotation is stored in the first panel. It belongs to the figure, so the port may draw it in any panel.
    texts = [list_texts(panel) for panel in expected.panels]
    annotations = [text for text in texts[0] if text.options["units"] == "figure"]
    texts[0] = [text for text in texts[0] if text.options["units"] != "figure"]

    def check_pair(index: int, port_index: int, trial: Checker) -> None:
        _check_from_either_origin(expected.panels[index], actual.panels[port_index], texts[index], paths[index], trial)

    matcher = Matcher(len(expected.panels), len(actual.panels), check_pair, checker)
    matcher.pair_equal(lambda index: sorted(matcher.unused, key=lambda other: (other != index, other)))
    matcher.pair_remaining()
    matcher.merge_trials()
    for index in sorted(matcher.unpaired):
        checker.add_review_item(DifferenceKind.MISSING, paths[index], "the port does not draw this panel")
    _check_layout(expected, actual, matcher, checker)
    if extra_texts := check_texts(annotations, checker.extra_texts, first_panel, paths[0], checker):
        checker.not_compared.append(f"{name}: {format_count(len(extra_texts), 'text')} that only the port draws")
    checker.check_label(DifferenceKind.FIGURE_TITLE, name, "overall title", expected.title, actual.title)


def _check_layout(expected: Figure, actual: Figure, matcher: Matcher, checker: Checker) -> None:
    paired_panels = [actual.panels[port_index] for _, port_index in sorted(matcher.pairs.items())]
    layout = [(panel.row, panel.column) for panel in paired_panels]
    if matcher.unused:
        problem = f"the reference has {len(expected.panels)} panels, and the port {len(actual.panels)}"
        summary = summarize_series(list_series(actual.panels[index] for index in sorted(matcher.unused)))
        checker.add_review_item(DifferenceKind.EXTRA, checker.name, problem, summary)
    elif not matcher.unpaired and len(layout) > 1 and layout != [(item.row, item.column) for item in expected.panels]:
        checker.add_review_item(DifferenceKind.PANELS, checker.name, "the port arranges the panels differently", layout)


def _check_from_either_origin(expected: Panel, actual: Panel, texts: list[Series], path: str, checker: Checker) -> None:
    """Check a panel whose bars or pixels may be numbered from 0, either alone or with all that is drawn over them."""
    if not (axes := find_zero_based_axes(expected, actual)):
        _check_panel(expected, actual, texts, path, checker)
        return
    whole, indexed = checker.create_trial(), checker.create_trial()
    _check_panel(expected, shift_panel(actual, axes), texts, path, whole)
    if not whole.differences:
        checker.merge_trial(whole)
        return
    whole.equivalences.append(f"{path}: the port counts {' and '.join(sorted(axes))} from 0, so 1 is added to it")
    _check_panel(expected, shift_indexed_series(actual, axes), texts, path, indexed)
    if not any(series.kind == "image" for series in expected.series):  # an offset of one pixel is invisible
        problem = "the port numbers its bars from 0, and positions the rest of the panel as if they started at 1"
        indexed.add_review_item(DifferenceKind.LAYOUT, path, problem)
    checker.merge_trial(min(indexed, whole, key=lambda trial: (trial.differs, len(trial.differences))))


def _check_panel(expected: Panel, actual: Panel, texts: list[Series], path: str, checker: Checker) -> None:
    """`texts` are those of `expected` that the port must draw in `actual`."""
    if _is_chart(expected):
        _add_unread_item(expected.unreadable_kinds, expected, [actual], path, checker)
    else:
        _check_unpaired_shapes(expected, actual, check_all_series(expected, actual, path, checker), path, checker)
        _check_labels(expected, actual, path, checker)
        check_ticks(expected, actual, path, checker)
        check_limits(expected, actual, path, checker)
    checker.extra_texts += check_texts(texts, list_texts(actual), expected, path, checker)


def _is_chart(panel: Panel) -> bool:
    """Whether `panel` holds only a chart, such as that of `bode`, whose points and labels MATLAB chooses."""
    return not panel.series and any(kind.startswith("the chart of ") for kind in panel.unreadable_kinds)


def _check_unpaired_shapes(expected: Panel, actual: Panel, unused: list[Series], path: str, checker: Checker) -> None:
    """`unused` are the port's series that have no counterpart. One may stand for each shape that cannot be read."""
    shapes = [kind for kind in expected.unreadable_kinds if kind not in _TEXT_KINDS]
    port_shapes = [kind for kind in actual.unreadable_kinds if kind not in _TEXT_KINDS]
    if len(unused) > len(shapes):
        problem = f"the port draws {len(unused) - len(shapes)} more series than the reference"
        checker.add_review_item(DifferenceKind.EXTRA, path, problem, summarize_series(unused))
    if kinds := [*expected.unreadable_kinds, *port_shapes]:
        _add_unread_item(kinds, expected, [actual], path, checker)


def _add_unread_item(
    kinds: Iterable[str], expected: Panel, port_panels: Iterable[Panel], path: str, checker: Checker
) -> None:
    description = ", ".join(sorted(set(kinds)))
    if expected.limits is None:  # golden format 1 recorded few kinds
        checker.not_compared.append(f"{path}: {description}")
    else:
        port_shapes = [len(panel.series) + len(panel.unreadable_kinds) for panel in port_panels]
        checker.add_review_item(DifferenceKind.UNREAD, path, f"pyport cannot compare {description}", port_shapes)


def _check_labels(expected: Panel, actual: Panel, path: str, checker: Checker) -> None:
    # ezplot adds a title and axis labels of its own, which a port may reproduce.
    has_automatic_labels = any(series.options.get("labels") == "automatic" for series in expected.series)
    keys = expected.labels if has_automatic_labels else expected.labels | actual.labels
    for key in keys:
        labels = expected.labels.get(key, ""), actual.labels.get(key, "")
        checker.check_label(_LABEL_KINDS.get(key, DifferenceKind.Y_LABEL), path, key, *labels)
    for axis in expected.scales | actual.scales:
        scales = [panel.scales.get(axis, "linear") for panel in (expected, actual)]
        if HELD_SCALE in scales[0]:
            checker.not_compared.append(f"{path}: the {axis} scale, which MATLAB leaves linear after `hold on`")
            scales = ["reversed" if "reversed" in scale else "linear" for scale in scales]
        checker.check_label(DifferenceKind.SCALE, path, f"{axis} scale", *scales)
