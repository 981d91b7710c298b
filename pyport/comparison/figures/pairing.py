"""Pair the figure states of the reference with those of the port.

Final states pair in order. A state that is saved and then redrawn pairs by content, because a port may open a new
figure where the reference clears one, or the reverse, and may save more or fewer times.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from pyport.comparison.figures.matching import Matcher
from pyport.comparison.figures.series import compute_checksum, list_series
from pyport.figures.states import is_identical
from pyport.model.figure import Figure, FigureState, Panel, Series

_CANDIDATE_COUNT = 6  # comparing every pair of states would cost the square of their number


def pair_states(expected: list[Figure], actual: list[Figure], matcher: Matcher) -> dict[int, int]:
    """Add the pairs to `matcher`. Returns, for each saved state left unpaired, the later state that contains it."""
    by_file_stem = _pair_by_file_stem(expected, actual)
    matcher.add_pairs(by_file_stem.keys(), by_file_stem.values())
    checksums = np.array([_compute_figure_checksum(figure) for figure in actual])

    def list_unpaired(*states: FigureState) -> list[int]:
        return [index for index in sorted(matcher.unpaired) if expected[index].state in states]

    def list_unused(*states: FigureState) -> list[int]:
        return [index for index in sorted(matcher.unused) if actual[index].state in states]

    def pair_by_content(index: int, candidates: list[int]) -> None:
        distances = np.abs(checksums[candidates] - _compute_figure_checksum(expected[index]))
        nearest = np.argsort(distances, kind="stable")[:_CANDIDATE_COUNT]
        positions = sorted({*range(min(len(candidates), _CANDIDATE_COUNT)), *nearest.tolist()})
        matcher.pair_first_equal(index, [candidates[position] for position in positions])

    final, saved, cleared = FigureState.FINAL, FigureState.SAVED, FigureState.CLEARED
    for index in list_unpaired(saved, cleared):
        has_spare_final = len(list_unused(final)) > len(list_unpaired(final))
        spare_finals = list_unused(final) if has_spare_final else []
        pair_by_content(index, [*list_unused(saved, cleared), *spare_finals, *matcher.pairs.values()])
    if len(list_unpaired(final)) != len(list_unused(final)):
        for index in list_unpaired(final):
            pair_by_content(index, list_unused(final) + list_unused(saved))
    if len(list_unpaired(final)) == len(list_unused(final)):
        matcher.add_pairs(list_unpaired(final), list_unused(final))

    supersets = {}
    if not list_unused(saved, final):
        supersets = {index: later for index in list_unpaired(saved) if (later := _find_superset(expected, index))}
        matcher.remove_items(supersets, [])
    # What remains differs. It is paired in order, so that the report can show the differences.
    remaining, candidates = list_unpaired(saved, final), list_unused(final)
    candidates += list_unused(saved)[: max(0, len(remaining) - len(candidates))]
    matcher.add_pairs(remaining, sorted(candidates))
    matcher.add_pairs(list_unpaired(saved), list_unused(cleared))
    return supersets


def _pair_by_file_stem(expected: list[Figure], actual: list[Figure]) -> dict[int, int]:
    """The index in `actual` of the state that is saved to the same file, if both runs save the same files."""
    counts = [Counter(stem for figure in figures for stem in set(figure.file_stems)) for figures in (expected, actual)]
    if counts[0] != counts[1]:
        return {}
    port_indices = {stem: index for index, figure in enumerate(actual) for stem in figure.file_stems}
    pairs = {}
    for index, figure in enumerate(expected):
        for stem in figure.file_stems:
            # A final state has its own counterpart if the port's figure changes after it is saved.
            if counts[0][stem] == 1 and figure.state in (FigureState.SAVED, actual[port_indices[stem]].state):
                pairs[index] = port_indices[stem]
    return pairs


def _compute_figure_checksum(figure: Figure) -> float:
    return sum(compute_checksum(series) for series in list_series(figure.panels))


def _find_superset(figures: list[Figure], index: int) -> int | None:
    """The next state of the same figure, if it only adds to this one."""
    figure, later = figures[index], figures[min(index + 1, len(figures) - 1)]
    if later is figure or later.number != figure.number or figure.title not in ("", later.title):
        return None
    is_contained = all(any(_contains_panel(other, panel) for other in later.panels) for panel in figure.panels)
    return index + 1 if is_contained else None


def _contains_panel(later: Panel, panel: Panel) -> bool:
    limits = {axis: ends for axis, ends in (panel.limits or {}).items() if np.isfinite(ends).any()}
    return (
        panel.labels.items() <= later.labels.items()
        and panel.scales == later.scales
        and all(is_identical(ends, (later.limits or {}).get(axis)) for axis, ends in limits.items())
        and all(_contains_series(later, series) for series in panel.series)
    )


def _contains_series(panel: Panel, series: Series) -> bool:
    """Whether `panel` has `series`, which may have got its legend entry since."""
    return any(is_identical(replace(series, label=series.label or other.label), other) for other in panel.series)
