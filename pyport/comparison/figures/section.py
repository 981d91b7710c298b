"""Give a verdict on each figure state of the reference, and on each extra figure of the port."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pyport.comparison.figures.checker import EVERY_FIGURE, Checker
from pyport.comparison.figures.matching import Matcher
from pyport.comparison.figures.pairing import pair_states
from pyport.comparison.figures.panels import check_figure
from pyport.comparison.figures.series import list_series, summarize_series
from pyport.model.comparison import DifferenceKind, Finding, Section, Verdict, make_review_item
from pyport.model.errors import abridge_list
from pyport.model.figure import Figure, FigureState
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array

_MAX_ENTRY_COUNT = 20


def list_figure_names(figures: Iterable[Figure]) -> list[str]:
    """The name of each of `figures`: 'figure 2', or 'figure 2 (3)' for the third state with that number."""
    counts: Counter[int] = Counter()
    names = []
    for figure in figures:
        counts[figure.number] += 1
        suffix = f" ({counts[figure.number]})" if counts[figure.number] > 1 else ""
        names.append(f"figure {figure.number}{suffix}")
    return names


def compare_figures(reference: Snapshot, port: Snapshot, settings: Settings) -> Section:
    port_count = sum(figure.state != FigureState.CLEARED for figure in port.figures)
    if not reference.figures:
        if not port_count and not reference.label.endswith(".mat"):
            return Section()
        reason = "the reference draws none" if reference.engine else "the reference holds only variables"
        return Section(not_compared=(f"the port's figures ({reason})" if port_count else f"figures ({reason})",))
    return _FigureComparer(reference, port, settings).compare_all()


class _FigureComparer:
    def __init__(self, reference: Snapshot, port: Snapshot, settings: Settings) -> None:
        self._figures, self._port_figures, self._settings = reference.figures, port.figures, settings
        self._names = list_figure_names(reference.figures)
        self._total = Checker("", reference, settings, _index_sigmas(reference))
        self._blank_stems = _list_blank_stems(port.figures)
        self._matcher = Matcher(len(reference.figures), len(port.figures), self._check_pair, self._total)
        self._superset_indices = pair_states(reference.figures, port.figures, self._matcher)

    def compare_all(self) -> Section:
        findings = {name: self._compare_state(index) for index, name in enumerate(self._names)}
        unused_figures = (self._port_figures[index] for index in sorted(self._matcher.unused))
        extra_figures = [figure for figure in unused_figures if figure.state == FigureState.FINAL]
        for port_name, figure in zip(list_figure_names(extra_figures), extra_figures, strict=True):
            name = f"{port_name} of the port"
            finding = Finding(
                name, Verdict.SKIPPED, self._get_skip_reason(name), figures=(None, figure), has_port_value=False
            )
            if not finding.reason:
                problem = "the reference has no such figure"
                item = make_review_item(
                    DifferenceKind.EXTRA, name, problem, summarize_series(list_series(figure.panels))
                )
                finding = replace(finding, verdict=Verdict.REVIEW, differences=(item,))
            findings[name] = finding
        total = self._total
        is_format_1 = self._figures[0].panels[0].limits is None
        if self._settings.figures and is_format_1 and _has_limits_or_states(self._port_figures):
            total.not_compared.append("axis limits and saved states of figures (the golden did not record them)")
        return Section(
            findings,
            not_compared=_abridge_entries(total.not_compared, "parts of figures"),
            notes=(f"Only the style differs in {abridge_list(total.notes, 3)}.",) if total.notes else (),
            equivalences=_abridge_entries(total.equivalences, "equivalences in figures"),
        )

    def _get_skip_reason(self, name: str) -> str:
        return self._settings.get_skip_reason(name, EVERY_FIGURE) if self._settings.figures else "--no-figures"

    def _check_pair(self, index: int, port_index: int, trial: Checker) -> None:
        trial.name = self._names[index]
        check_figure(self._figures[index], self._port_figures[port_index], trial)

    def _compare_state(self, index: int) -> Finding:
        name, figure, port_index = self._names[index], self._figures[index], self._matcher.pairs.get(index)
        figures = (figure, None if port_index is None else self._port_figures[port_index])
        if reason := self._get_skip_reason(name):
            return Finding(name, Verdict.SKIPPED, reason, figures=figures)
        if port_index is not None:
            checker = self._matcher.get_trial(index, port_index)
            for stem in sorted(self._blank_stems.intersection(figure.file_stems)):
                checker.add_difference(name, f"the port saves an empty figure as {stem}")
            self._total.merge_trial(checker)
            return _build_finding(checker, figures)
        if later := self._superset_indices.get(index):
            reason = f"the port does not save this state, all of which {self._names[later]} shows"
            return Finding(name, Verdict.EQUIVALENT, reason, figures=figures)
        problem = "the port does not draw it"
        if figure.state == FigureState.SAVED:
            problem = "the reference saves this state before it redraws, and the port does not"
        item = make_review_item(DifferenceKind.MISSING, name, problem)
        return Finding(name, Verdict.MISSING, differences=(item,), figures=figures)


def _list_blank_stems(figures: list[Figure]) -> set[str]:
    """The files that only ever get an empty figure, as from `savefig` after `close`."""
    stems = {stem for figure in figures for stem in figure.file_stems}
    for figure in figures:
        if not all(panel.is_blank for panel in figure.panels):
            stems.difference_update(figure.file_stems)
    return stems


def _index_sigmas(reference: Snapshot) -> dict[int, dict[str, Array]]:
    """The σ of each series of `reference`, by the id of that series."""
    sigma_figures = reference.sensitivity.figures if reference.sensitivity else None
    sigmas = list_series(panel for figure in sigma_figures or () for panel in figure.panels)
    all_series = list_series(panel for figure in reference.figures for panel in figure.panels)
    return {id(series): sigma.data for series, sigma in zip(all_series, sigmas, strict=False)}


def _build_finding(checker: Checker, figures: tuple[Figure, Figure | None]) -> Finding:
    wrong = [difference for difference in checker.differences if not difference.option]
    items = [difference for difference in checker.differences if difference.option]
    if checker.differences:
        verdict = Verdict.DIFFERENT if wrong else Verdict.REVIEW
    else:
        verdict = Verdict.IDENTICAL if checker.is_identical else Verdict.ROUNDING
    omitted_count = len(wrong) - _MAX_ENTRY_COUNT
    return Finding(
        checker.name,
        verdict,
        f"{omitted_count:,} more differences are not listed." if omitted_count > 0 else "",
        (*wrong[:_MAX_ENTRY_COUNT], *items),
        noise=checker.noise_count,
        figures=figures,
        has_port_value=bool(wrong) or checker.array_count > 0,
    )


def _has_limits_or_states(figures: list[Figure]) -> bool:
    return any(figure.state == FigureState.SAVED or any(panel.limits for panel in figure.panels) for figure in figures)


def _abridge_entries(entries: list[str], description: str) -> tuple[str, ...]:
    if len(entries) <= _MAX_ENTRY_COUNT + 1:
        return tuple(entries)
    return (*entries[:_MAX_ENTRY_COUNT], f"{len(entries) - _MAX_ENTRY_COUNT:,} more {description} are not listed")
