"""Record a port's figures when they are saved or cleared and at the end, without displaying or writing them."""

import functools
import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import matplotlib
from matplotlib._pylab_helpers import Gcf

from pyport.engines.python.patching import patch_attribute
from pyport.figures.from_matplotlib import read_figure
from pyport.figures.matplotlib_calls import install_call_recording
from pyport.figures.states import order_states
from pyport.model.figure import Figure, FigureState, Panel

# An animation clears thousands of states. They matter only if the reference saves them and the port does not.
_MAX_CLEARED_STATE_COUNT = 1_000
_MAX_CLEARED_BYTES = 50 * 10**6


class FigureRecorder:
    def __init__(self) -> None:
        self.histories: dict[Any, list[Figure]] = {}  # by matplotlib figure
        self.cleared_state_count = 0
        self.cleared_bytes = 0
        self.is_clearing = False

    def record_save(self, figure: Any, file_stems: tuple[str, ...]) -> None:
        if figure in self.histories:
            state = replace(read_figure(figure), state=FigureState.SAVED, file_stems=file_stems)
            # A state without panels would be dropped, and saving an empty figure is a mistake to report.
            self.histories[figure].append(state if state.panels else replace(state, panels=(Panel(),)))

    def record_clear(self, figure: Any) -> None:
        is_within_limits = (
            self.cleared_state_count < _MAX_CLEARED_STATE_COUNT and self.cleared_bytes < _MAX_CLEARED_BYTES
        )
        if figure in self.histories and is_within_limits and not self.is_clearing:
            state = replace(read_figure(figure), state=FigureState.CLEARED)
            self.histories[figure].append(state)
            self.cleared_state_count += 1
            for series in (series for panel in state.panels for series in panel.series):
                self.cleared_bytes += sum(array.nbytes for array in series.data.values())

    def read_figures(self) -> list[Figure]:
        return order_states([*history, read_figure(figure)] for figure, history in self.histories.items())


def _hide_open_figures(stack: ExitStack, pyplot: Any) -> None:
    """A function's port runs in the caller's process, whose figures, style and backend must survive it."""
    managers, backend = Gcf.figs.copy(), matplotlib.get_backend(auto_select=False)
    stack.enter_context(matplotlib.rc_context())
    if backend and backend.lower() != "agg":
        stack.callback(pyplot.switch_backend, backend)
    stack.callback(Gcf.figs.update, managers)
    stack.callback(Gcf.figs.clear)
    Gcf.figs.clear()
    pyplot.switch_backend("agg")


def install_recorder(stack: ExitStack, pyplot: Any) -> FigureRecorder:
    """Record the figures of `pyplot` until `stack` closes."""
    recorder, patch = FigureRecorder(), functools.partial(patch_attribute, stack)
    _hide_open_figures(stack, pyplot)
    install_call_recording(patch)
    create_manager, save_figure = pyplot.new_figure_manager, pyplot.Figure.savefig
    clear_figure, clear_axes = pyplot.Figure.clear, pyplot.Axes.clear

    def create_and_register_manager(number: int, *args: Any, **kwargs: Any) -> Any:
        manager = create_manager(number, *args, **kwargs)
        manager.canvas.figure.pyport_number = number
        recorder.histories[manager.canvas.figure] = []
        return manager

    def show_figures(*, block: bool | None = None) -> None:
        # A blocking show returns once the user has closed every window.
        if block or (block is None and not pyplot.isinteractive()):
            pyplot.close("all")

    @functools.wraps(save_figure)
    def record_and_save_figure(figure: Any, fname: Any, **kwargs: Any) -> None:
        if isinstance(fname, str | os.PathLike):
            recorder.record_save(figure, (PurePath(fname).stem,))
        else:
            recorder.record_save(figure, ())
            save_figure(figure, fname, **kwargs)

    @functools.wraps(clear_figure)
    def record_and_clear_figure(figure: Any, *args: Any, **kwargs: Any) -> None:
        recorder.record_clear(figure)
        recorder.is_clearing = True
        try:
            clear_figure(figure, *args, **kwargs)
        finally:
            recorder.is_clearing = False

    @functools.wraps(clear_axes)
    def record_and_clear_axes(axes: Any) -> None:
        figure = axes.get_figure(root=True)
        if axes in figure.axes and axes.has_data():  # the constructor calls `clear` too
            recorder.record_clear(figure)
        clear_axes(axes)

    def do_nothing(*_: object, **__: object) -> None:
        pass

    patch(pyplot, "new_figure_manager", create_and_register_manager)
    patch(pyplot, "show", show_figures)
    patch(pyplot.Figure, "savefig", record_and_save_figure)
    patch(pyplot.Figure, "clear", record_and_clear_figure)
    patch(pyplot.Axes, "clear", record_and_clear_axes)
    # Nothing is rendered, so there is no need to lay out or wait.
    for owner, names in (
        (matplotlib, ["use"]),
        (pyplot, ["switch_backend", "pause", "draw"]),
        (pyplot.Figure, ["tight_layout", "show", "waitforbuttonpress"]),
        (pyplot.FigureCanvasBase, ["draw_idle"]),
    ):
        for name in names:
            patch(owner, name, do_nothing)
    return recorder
