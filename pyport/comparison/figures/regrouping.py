"""Decide whether two lists of series draw the same markers and segments with another grouping of calls."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from pyport.comparison.figures.checker import Checker
from pyport.comparison.figures.series import get_family
from pyport.comparison.tolerance import DOUBLE_RTOL, SINGLE_RTOL
from pyport.figures.labels import is_same_label
from pyport.model.figure import Series
from pyport.model.snapshot import SIGMA_FACTOR
from pyport.model.values import Array, is_single

AUTOMATIC_LEGEND_LABEL = r"data\d+"  # MATLAB's name for an unnamed series

_KINDS = {"line", "scatter", "polar line", "polar scatter", "bar", "barh", "stem", "errorbar", "quiver"}
_ATTRIBUTES = ("c", "size")


@dataclass(frozen=True)
class _Primitives:
    """The markers, or the segments, that one series draws."""

    ids: Array
    style: object  # primitives with an equal id and style are indistinguishable when drawn
    classes: Array  # distinguishes the colours and sizes within the series


def get_regrouping_key(series: Series) -> tuple[str, str, tuple[str, ...]] | None:
    """A key that `series` shares with those that it may be merged with, or None if it may not be regrouped."""
    if series.kind not in _KINDS or series.is_grouped or len({array.shape for array in series.data.values()}) > 1:
        return None
    return get_family(series), series.y_axis, tuple(sorted(series.data.keys() - set(_ATTRIBUTES)))


def check_regrouping(expected: list[Series], actual: list[Series], path: str, checker: Checker) -> bool:
    """Whether `actual` draws what `expected` draws. Only then do the results in `checker` count."""
    keys = [key for key in expected[0].data if all(key in series.data for series in (*expected, *actual))]
    ids, port_ids = _identify_points(expected, actual, keys, checker)
    point_ids, port_point_ids = np.concatenate(ids), np.concatenate(port_ids)
    if not _have_same_points(point_ids, port_point_ids):
        return False
    attributes = [key for key in _ATTRIBUTES if key not in keys]
    if not _have_same_primitives(expected, actual, ids, port_ids, attributes):
        return False
    entries, port_entries = _list_legend_entries(expected, ids), _list_legend_entries(actual, port_ids)
    if not _contains_entries(entries, port_entries) or not _contains_entries(port_entries, entries):
        return False
    if not _check_values(expected, actual, keys, point_ids, port_point_ids, path, checker):
        return False
    compared_keys = []  # points that have a colour or a size in both runs keep it
    for key in attributes:
        group, group_ids = _select_by_attribute(key, expected, ids)
        port_group, port_group_ids = _select_by_attribute(key, actual, port_ids)
        if group and port_group and _have_same_points(group_ids, port_group_ids):
            if not _check_values(group, port_group, [key], group_ids, port_group_ids, path, checker):
                return False
            compared_keys.append(key)
    unchecked_keys = set(attributes) - set(compared_keys)
    if any(series.options.get("colours") for series in expected):
        checker.add_color_item(path, actual)
    elif any(unchecked_keys & series.data.keys() for series in expected):
        checker.not_compared.append(f"{path}: the colours and sizes of the regrouped points")
    checker.equivalences.append(
        f"{path}: the port draws the same points as {len(actual)} series in place of {len(expected)}"
    )
    return True


def _have_same_primitives(
    expected: list[Series], actual: list[Series], ids: list[Array], port_ids: list[Array], attributes: list[str]
) -> bool:
    """Whether both runs draw the same markers and segments, in groups that only split or merge."""
    has_attributes = any(key in series.data for series in expected for key in attributes)
    for extract in (_extract_markers, _extract_segments):
        primitives = [extract(*pair, attributes) for pair in zip(expected, ids, strict=True)]
        port_primitives = [extract(*pair, attributes) for pair in zip(actual, port_ids, strict=True)]
        if not _have_same_counts(primitives, port_primitives):
            return False
        groups, port_groups = _list_groups(primitives), _list_groups(port_primitives)
        if not _is_nested(groups, port_groups, True) or not _is_nested(port_groups, groups, not has_attributes):
            return False
    return True


def _have_same_points(ids: Array, port_ids: Array) -> bool:
    return np.array_equal(np.unique(ids[ids >= 0]), np.unique(port_ids[port_ids >= 0]))


def _select_by_attribute(key: str, run: list[Series], ids: list[Array]) -> tuple[list[Series], Array]:
    """Those of `run` that have data under `key`, and the ids of their points."""
    indices = [index for index, series in enumerate(run) if key in series.data]
    return [run[index] for index in indices], np.concatenate([np.empty(0, int), *(ids[index] for index in indices)])


def _identify_points(
    expected: list[Series], actual: list[Series], keys: list[str], checker: Checker
) -> tuple[list[Array], list[Array]]:
    """For each series, an id for each point, which points within tolerance share. -1 for a point that is not drawn."""
    all_series = [*expected, *actual]
    ids = np.zeros(sum(series.data["x"].size for series in all_series), dtype=np.int64)
    is_drawn = np.ones(ids.size, dtype=bool)
    for key in keys:
        values = np.concatenate([series.data[key] for series in all_series], dtype=float)
        is_drawn &= np.isfinite(values)
        tolerance = checker.find_tolerance(*(series.data[key] for series in expected))
        rtol = SINGLE_RTOL if any(is_single(series.data[key]) for series in expected) else DOUBLE_RTOL
        atol = tolerance.atol + SIGMA_FACTOR * (checker.get_max_sigma(expected, key) or 0)
        distinct, inverse = np.unique(np.where(np.isfinite(values), values, 0), return_inverse=True)
        is_new = np.diff(distinct) > max(rtol, tolerance.rtol or 0) * np.abs(distinct[1:]) + atol
        ids = np.unique(ids * distinct.size + np.r_[0, is_new.cumsum()][inverse], return_inverse=True)[1]
    ends = np.cumsum([series.data["x"].size for series in all_series])
    ids_by_series = np.split(np.where(is_drawn, ids, -1), ends[:-1])
    return ids_by_series[: len(expected)], ids_by_series[len(expected) :]


def _has_line(series: Series) -> bool:
    return series.kind.endswith("line") and series.style.get("dash") != "none" and series.data["x"].size > 1


def _get_style(series: Series) -> object:
    # Without an explicit colour, each series gets another one.
    return (series.label, *sorted(series.style.items())) if "color" in series.style else id(series)


def _extract_markers(series: Series, ids: Array, attributes: list[str]) -> _Primitives:
    is_drawn = (ids >= 0) & ("marker" in series.style or not series.kind.endswith("line") or ids.size == 1)
    columns = [np.zeros(ids.size), *(series.data[key] for key in attributes if key in series.data)]
    classes = np.unique(np.stack(columns), axis=1, return_inverse=True)[1] if columns[1:] else columns[0]
    # Adjacent segments that are drawn one by one repeat the marker between them.
    style = series.style.get("marker") if _has_line(series) else _get_style(series)
    return _Primitives(ids[is_drawn], style, classes.ravel()[is_drawn])


def _extract_segments(series: Series, ids: Array, attributes: list[str]) -> _Primitives:
    lower, upper = np.minimum(ids[:-1], ids[1:]), np.maximum(ids[:-1], ids[1:])
    segment_ids = (lower << 32 | upper)[(lower >= 0) & (lower != upper) & _has_line(series)]
    return _Primitives(segment_ids, _get_style(series), np.zeros(segment_ids.size))


def _have_same_counts(*runs: list[_Primitives]) -> bool:
    """Whether both `runs` draw each primitive equally often, apart from repeats in the same style."""
    ranges = []
    for run in runs:
        by_style = defaultdict(list)
        for primitives in run:
            by_style[primitives.style].append(primitives.ids)
        ids, max_counts = np.unique(np.concatenate([primitives.ids for primitives in run]), return_counts=True)
        distinct_ids = np.concatenate([np.unique(np.concatenate(arrays)) for arrays in by_style.values()])
        ranges.append((ids, np.unique(distinct_ids, return_counts=True)[1], max_counts))
    (ids, min_counts, max_counts), (port_ids, port_min_counts, port_max_counts) = ranges
    return np.array_equal(ids, port_ids) and bool(
        ((min_counts <= port_max_counts) & (port_min_counts <= max_counts)).all()
    )


def _list_groups(run: list[_Primitives]) -> list[set[int]]:
    groups: dict[tuple[int, float], set[int]] = defaultdict(set)
    for index, primitives in enumerate(run):
        for primitive_id, class_index in zip(primitives.ids.tolist(), primitives.classes.tolist(), strict=True):
            groups[index, class_index].add(primitive_id)
    return list(groups.values())


def _is_nested(groups: list[set[int]], other_groups: list[set[int]], may_be_union: bool) -> bool:
    """Whether each group is part of one other group, or a union of them. A point that changes its group is neither."""
    indices_by_id = defaultdict(list)
    for index, other in enumerate(other_groups):
        for primitive_id in other:
            indices_by_id[primitive_id].append(index)
    for group in groups:
        others = [other_groups[i] for i in {index for primitive_id in group for index in indices_by_id[primitive_id]}]
        is_part = any(group <= other for other in others)
        if not is_part and not (may_be_union and group == set().union(*(other for other in others if other <= group))):
            return False
    return True


def _list_legend_entries(run: list[Series], ids: list[Array]) -> list[tuple[str, set[int]]]:
    """Each label that the script gives to a series of `run`, with the ids of that series' points."""
    return [
        (series.label, set(series_ids.tolist()))
        for series, series_ids in zip(run, ids, strict=True)
        if series.label and not re.fullmatch(AUTOMATIC_LEGEND_LABEL, series.label)
    ]


def _contains_entries(entries: list[tuple[str, set[int]]], others: list[tuple[str, set[int]]]) -> bool:
    """Whether each label of `others` is in `entries`, for a subset or a superset of its points."""
    for label, points in others:
        point_sets = (ids for own_label, ids in entries if is_same_label(label, own_label))
        if not any(points <= ids or ids <= points for ids in point_sets):
            return False
    return True


def _match_indices(ids: Array, other_ids: Array) -> tuple[Array, Array]:
    """The indices of the drawn points in `ids`, and of a point in `other_ids` with the same id, in drawing order."""
    order, other_order = np.argsort(ids, kind="stable"), np.argsort(other_ids, kind="stable")
    order = order[ids[order] >= 0]
    ranks = np.arange(order.size) - np.searchsorted(ids[order], ids[order])
    starts = np.searchsorted(other_ids[other_order], ids[order])
    ends = np.searchsorted(other_ids[other_order], ids[order], side="right")
    return order, other_order[starts + ranks % (ends - starts)]


def _check_values(
    expected: list[Series],
    actual: list[Series],
    keys: list[str],
    ids: Array,
    port_ids: Array,
    path: str,
    checker: Checker,
) -> bool:
    """Whether the points that share an id have equal values under `keys`. A chain of close values shares one id."""
    forward, backward = _match_indices(ids, port_ids), _match_indices(port_ids, ids)
    pairs = np.unique(np.r_[forward[0] << 32 | forward[1], backward[1] << 32 | backward[0]])
    indices, port_indices = pairs >> 32, pairs & 0xFFFFFFFF
    port_data = {key: np.concatenate([series.data[key] for series in actual]) for key in keys}
    offset = 0
    for series in expected:
        selection = slice(*np.searchsorted(indices, [offset, offset + series.data["x"].size]))
        local_indices = indices[selection] - offset
        offset += series.data["x"].size
        for key in keys:
            sigma = checker.get_sigma(series, key)
            arrays = series.data[key][local_indices], port_data[key][port_indices[selection]]
            tolerance = checker.find_tolerance(series.data[key])
            if not checker.check_array(path, key, *arrays, tolerance, None if sigma is None else sigma[local_indices]):
                return False
    return True
