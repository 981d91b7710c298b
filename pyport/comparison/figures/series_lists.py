"""Pair the series of two panels, and compare their legend entries and styles."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pyport.comparison.figures.checker import Checker
from pyport.comparison.figures.matching import Matcher
from pyport.comparison.figures.regrouping import AUTOMATIC_LEGEND_LABEL, check_regrouping, get_regrouping_key
from pyport.comparison.figures.series import check_series, compute_checksum, get_family
from pyport.figures.labels import is_same_label
from pyport.model.blocks import is_integer_valued
from pyport.model.comparison import Difference, DifferenceKind
from pyport.model.errors import quote_text
from pyport.model.figure import Panel, Series

_RESAMPLED_KINDS = ("function", "histogram", "xline", "yline")  # their counterparts may have any checksum


def check_all_series(panel: Panel, port_panel: Panel, path: str, checker: Checker) -> list[Series]:
    """Check the series of `panel` other than texts, and return those of `port_panel` that have no counterpart."""
    expected = [series for series in panel.series if series.kind != "text"]
    actual = [series for series in port_panel.series if series.kind != "text"]
    if "c" not in (panel.limits or {}):
        actual = [_shift_class_values(series, expected) for series in actual]
    paths = [_format_series_path(path, series, number) for number, series in enumerate(expected, 1)]
    checksums = np.array([compute_checksum(series) for series in actual])

    def check_pair(index: int, port_index: int, trial: Checker) -> None:
        check_series(expected[index], actual[port_index], paths[index], trial)

    def list_candidates(index: int) -> list[int]:
        series = expected[index]
        is_likely = np.isclose(checksums, compute_checksum(series), rtol=1e-4, atol=0)
        is_likely |= (np.arange(len(actual)) == index) | (series.kind in _RESAMPLED_KINDS)

        def rank_candidate(other: int) -> tuple[bool, int, bool]:
            return actual[other].label != series.label, len(_list_other_styles(series, actual[other])), other != index

        return sorted(np.flatnonzero(is_likely).tolist(), key=rank_candidate)

    matcher = Matcher(len(expected), len(actual), check_pair, checker)
    matcher.pair_equal(list_candidates)
    _remove_regrouped_series(expected, actual, matcher, path, checker)
    if list(matcher.pairs.values()) != sorted(matcher.pairs.values()):
        checker.notes.append(f"{path}: another drawing order")
    matcher.pair_remaining()
    matcher.merge_trials()
    for index in sorted(matcher.unpaired):
        checker.add_review_item(DifferenceKind.MISSING, paths[index], "the port does not draw it")
    pairs = []
    for index, port_index in sorted(matcher.pairs.items()):
        pairs.append((expected[index], actual[port_index]))
        _check_legend_label(expected[index], actual[port_index], expected, paths[index], checker)
        _check_appearance(expected[index], actual[port_index], paths[index], checker)
    _check_swapped_styles(pairs, path, checker)
    _check_bar_groups(pairs, path, checker)
    return [actual[index] for index in sorted(matcher.unused)]


def _format_series_path(path: str, series: Series, number: int) -> str:
    return f"{path}, {series.kind} {number}" + (f" {quote_text(series.label)}" if series.label else "")


def _shift_class_values(series: Series, expected: list[Series]) -> Series:
    """`series` with its colour classes counted from 1, if one of `expected` has those classes.

    On an automatic colour scale, classes from 0 look the same.
    """
    if series.kind != "scatter" or "c" not in series.data or not is_integer_valued(series.data["c"]):
        return series
    classes = series.data["c"] + 1
    is_shifted = any(np.array_equal(other.data.get("c", ()), classes) for other in expected)
    return replace(series, data=series.data | {"c": classes}) if is_shifted else series


def _remove_regrouped_series(
    expected: list[Series], actual: list[Series], matcher: Matcher, path: str, checker: Checker
) -> None:
    """Remove from `matcher` the series that draw the same points with another grouping of calls."""
    unpaired = _group_by_regrouping_key(expected, matcher.unpaired)
    unused = _group_by_regrouping_key(actual, matcher.unused)
    paired = _group_by_regrouping_key(expected, matcher.pairs) if unpaired or unused else {}
    for key in unpaired | unused:
        # A line may have been paired with a series that also draws the line's markers.
        remaining = [*(expected[index] for index in unpaired[key]), *(actual[index] for index in unused[key])]
        checksums = list(map(compute_checksum, remaining))
        duplicated = [i for i in paired[key] if np.isclose(checksums, compute_checksum(expected[i]), atol=0).any()]
        for included in dict.fromkeys([tuple(duplicated), tuple(paired[key])]):
            indices = sorted([*unpaired[key], *included])
            port_indices = sorted([*unused[key], *(matcher.pairs[index] for index in included)])
            if not indices or not port_indices or len(indices) == len(port_indices) == 1:
                continue
            trial = checker.create_trial()
            if check_regrouping([expected[i] for i in indices], [actual[i] for i in port_indices], path, trial):
                checker.merge_trial(trial)
                matcher.remove_items(indices, port_indices)
                break


def _group_by_regrouping_key(all_series: list[Series], indices: Iterable[int]) -> dict[object, list[int]]:
    groups: dict[object, list[int]] = defaultdict(list)
    for index in sorted(indices):
        if key := get_regrouping_key(all_series[index]):
            groups[key].append(index)
    return groups


def _check_legend_label(
    expected: Series, actual: Series, all_series: list[Series], path: str, checker: Checker
) -> None:
    is_automatic = bool(re.fullmatch(AUTOMATIC_LEGEND_LABEL, expected.label))
    if expected.kind == actual.kind == "pie slice":
        # A slice's name may stand beside it or in the legend.
        port_names = [name for name in (actual.label, *actual.options.values()) if name] or [""]
        names = [expected.options["text"]] if is_automatic else [expected.options["text"], expected.label]
        for name in names:
            if name and not any(is_same_label(name, port_name) for port_name in port_names):
                checker.check_label(DifferenceKind.LEGEND, path, "label", name, port_names[0])
    elif is_same_label(expected.label, actual.label):
        return
    elif actual.label and any(is_same_label(other.label, actual.label) for other in all_series):
        problem = "the port's legend gives it the name of another series"
        difference = Difference(path, problem, ref_value=quote_text(expected.label), kind=DifferenceKind.LEGEND)
        checker.differences.append(replace(difference, port_value=quote_text(actual.label)))
    elif not is_automatic or (actual.label and expected.kind != "function"):
        checker.check_label(DifferenceKind.LEGEND, path, "legend label", expected.label, actual.label)


def _check_appearance(expected: Series, actual: Series, path: str, checker: Checker) -> None:
    if expected.options.get("bins"):
        checker.not_compared.append(f"{path}: the bin edges, which MATLAB chooses")
    if expected.options.get("colours") and not _has_same_colors(expected, actual):
        checker.add_color_item(path, [actual])
    # Octave gives a line of one point the marker '.', where MATLAB draws nothing.
    is_single_point = expected.style.get("marker") == "." and expected.data["x"].size == 1
    if _is_invisible(actual) and not (_is_invisible(expected) or is_single_point):
        checker.add_difference(path, "the port draws it with neither a line nor markers")
    elif expected.kind != actual.kind and get_family(expected) == get_family(actual) == "line":
        checker.notes.append(f"{path}: drawn as a {actual.kind}")
    elif keys := _list_other_styles(expected, actual):
        checker.notes.append(f"{path}: another {' and '.join(keys)}")


def _list_other_styles(expected: Series, actual: Series) -> list[str]:
    """The style keys under which `actual` differs from `expected`."""
    return [key for key in ("color", "width", "dash", "marker") if expected.style.get(key) != actual.style.get(key)]


def _has_same_colors(expected: Series, actual: Series) -> bool:
    """Whether `actual` has the RGB colours of `expected`. Without a checksum, only a run of the same script does."""
    key = "rgb" if "rgb" in expected.options else "colours"
    return expected.options[key] == actual.options.get(key)


def _check_swapped_styles(pairs: list[tuple[Series, Series]], path: str, checker: Checker) -> None:
    """Add a review item if `pairs` have no legend, and the port permutes the styles that alone identify them."""
    if any(series.label for series, _ in pairs):
        return
    for key in ("color", "dash", "marker"):
        styles = [series.style.get(key) for series, _ in pairs]
        port_styles = [series.style.get(key) for _, series in pairs]
        if styles != port_styles and Counter(styles) == Counter(port_styles):
            problem = f"the port swaps the {key} of series, and no legend tells them apart"
            checker.add_review_item(DifferenceKind.LEGEND, path, problem, port_styles)
            return


def _is_invisible(series: Series) -> bool:
    has_line = series.style.get("dash") != "none" and series.data.get("x", np.empty(0)).size != 1
    return series.kind == "line" and "marker" not in series.style and not has_line


def _check_bar_groups(pairs: list[tuple[Series, Series]], path: str, checker: Checker) -> None:
    grouped_bars = [port_series for series, port_series in pairs if series.is_grouped]
    if any(_do_bars_overlap(*bars) for bars in pairwise(grouped_bars)):
        checker.add_difference(path, "the reference's bars are side by side, and the port's hide each other")


def _do_bars_overlap(first: Series, second: Series) -> bool:
    is_bar = first.kind == second.kind and first.kind in ("bar", "barh")
    return is_bar and not second.is_grouped and np.array_equal(first.data["x"], second.data["x"])
