"""The argument of a lesson's `compute(lab)`: it runs the port and collects numbers, plots and exercises."""

import difflib
import shlex
from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure as Canvas

from pyport.api import compare
from pyport.config.options import apply_options
from pyport.model.errors import PyportError
from pyport.model.figure import Panel
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.reporting.report import Report
from pyport.source.overrides import format_matlab_literal
from pyport.source.sections import cut_before_section
from pyport.workflows.comparing import compare_sources
from pyport.workflows.running import run_script

# Light enough that a dark path stays visible in greyscale.
_SURFACE_COLOURS = LinearSegmentedColormap.from_list("surface", ["#fffbe6", "#f0a04b"])


class Lab:
    def __init__(self, name: str, report: Report, words: dict[str, Any], directory: Path) -> None:
        self.name = name
        self.directory = directory
        self.report = report
        self.words = words
        self.numbers: dict[str, Any] = {}
        self.exercises: dict[str, dict[str, Any]] = {}
        self.repair_exercise: dict[str, str] | None = None
        self.plots: dict[str, Canvas] = {}

    def run(self, seed: int | None = None, **params: Any) -> Any:
        """Return the port's variables at `seed` and `params`. The run stops at its Plot section, to save time."""
        port, settings = self.report.port, self.report.comparison.settings
        assert port.script
        script = replace(port.script, text=cut_before_section(port.script.text, "Plot"))
        snapshot = run_script(RunRequest(script, apply_options(settings, {"seed": seed, "params": params})))
        return SimpleNamespace(**{name: _unwrap_scalar(value) for name, value in snapshot.variables.items()})

    def exercise(self, key: str, seed: int | None = None, **params: Any) -> tuple[Any, dict[str, Any]]:
        """Define `#exercise(key, …)`. Return the run's variables, and the dict for the numbers of its answer."""
        command = ["pyport", "run", self.name]
        if seed is not None:
            command += ["--seed", str(seed)]
        for name, value in params.items():
            command += ["--set", f"{name}={format_matlab_literal(value).replace(' ', '')}"]
        answer: dict[str, Any] = {}
        self.exercises[key] = {"command": _format_command(command), "answer": answer}
        return self.run(seed, **params), answer

    def add_repair_exercise(self, *names: str) -> None:
        """Define `#repair`: the variables `names` must fail in starter.py and pass in solution.py."""
        if not names:
            raise PyportError("add_repair_exercise needs the name of at least one variable to compare.")
        starter, solution = self.directory / "starter.py", self.directory / "solution.py"
        if compare_sources(self.report.ref, starter, {"only": names}).passed:
            raise PyportError("starter.py already passes, so there is nothing to repair.")
        if not (report := compare(self.report.ref, solution, only=list(names))).passed:
            raise PyportError(f"solution.py does not pass.\n{report}")
        file_name = f"my_{self.name}.py"
        command = ["pyport", "compare", self.name, file_name, *(word for name in names for word in ("--only", name))]
        starter_code, solution_code = (file.read_text("utf-8-sig") for file in (starter, solution))
        changes = difflib.ndiff(starter_code.splitlines(), solution_code.splitlines())
        self.repair_exercise = {
            "file_name": file_name,
            "command": _format_command(command),
            "starter": starter_code,
            "changes": "\n".join(line for line in changes if line.startswith(("-", "+"))),
        }

    def panels(self, key: str, count: int, height: float = 2.1, surface: bool = False) -> Any:
        """Return `count` axes in one page-wide row, for `#plot(key)`. With `surface`, the first axes is 3-D."""
        canvas = self.plots[key] = Canvas(figsize=(7, height), layout="constrained")
        panels = [
            canvas.add_subplot(1, count, index + 1, projection="3d" if surface and index == 0 else None)
            for index in range(count)
        ]
        for axes in panels:
            axes.locator_params(axis="x", nbins=5)
        return np.array(panels)

    def plot_surface(self, axes: Any, cost: Callable[[Any, Any], Any], limits: Any, path: Any) -> None:
        """Draw `cost(w1, w2)` within `limits`, a (min, max) for each weight, with the 2×n `path` on it."""
        w1, w2 = np.meshgrid(*(np.linspace(minimum, maximum, 50) for minimum, maximum in limits))
        axes.computed_zorder = False  # otherwise the surface hides the path
        axes.plot_surface(w1, w2, cost(w1, w2), cmap=_SURFACE_COLOURS, shade=False, edgecolor="0.5", lw=0.1)
        axes.plot(*path, cost(*path), "o-", color="C0", linewidth=1.6, markersize=4, markevery=[0], zorder=3)
        axes.set_box_aspect((4, 4, 2.8), zoom=1.08)
        axes.grid(False)
        axes.locator_params(nbins=4)
        axes.tick_params(pad=-2)
        for axis in (axes.xaxis, axes.yaxis, axes.zaxis):
            axis.labelpad = -4
            axis.set_pane_color("white")

    def plot_both_sides(self, key: str, *y_labels: str) -> Any:
        """Plot each panel of the script's figures: the port's curves as lines, samples of the reference's as circles.

        `y_labels` replace the script's own y labels, in order.
        """
        reference_panels, port_panels = map(_get_panels, (self.report.ref, self.report.port))
        if not 0 < len(reference_panels) == len(port_panels) >= len(y_labels):
            raise PyportError(
                f"plot_both_sides got {len(y_labels)} y labels, for {len(reference_panels)} panels in the "
                f"reference and {len(port_panels)} in the port."
            )
        panels = self.panels(key, len(port_panels))
        for axes, reference_panel, port_panel, y_label in zip_longest(panels, reference_panels, port_panels, y_labels):
            _plot_curves(axes, reference_panel, port_panel)
            axes.set_xlabel(port_panel.labels.get("x label") or self.words["step"])
            axes.set_ylabel(y_label or port_panel.labels.get("y label", ""))
        return panels


def _format_command(words: list[str]) -> str:
    """Return `words` as a command line, with double quotes because Windows shells accept no others."""
    return shlex.join(words).replace("'", '"')


def _get_panels(snapshot: Snapshot) -> list[Panel]:
    figures = sorted(snapshot.figures, key=lambda figure: figure.number)
    return [panel for figure in figures for panel in figure.panels]


def _plot_curves(axes: Any, reference_panel: Panel, port_panel: Panel) -> None:
    for reference, port in zip(reference_panel.series, port_panel.series, strict=True):
        if port.kind != "line" or "z" in port.data:
            raise PyportError(f"plot_both_sides draws only 2-D lines, not this {port.kind}. Use lab.panels instead.")
        (line,) = axes.plot(port.data["x"], port.data["y"], label=port.label or None)
        samples = slice(None, None, max(1, reference.data["x"].size // 12))
        x, y = reference.data["x"][samples], reference.data["y"][samples]
        axes.scatter(x, y, 14, "white", edgecolors=line.get_color(), lw=0.7, zorder=3)
    for axis_name in ("x", "y"):
        scale = port_panel.scales.get(axis_name, "")
        if "log" in scale:
            axes.set(**{f"{axis_name}scale": "log"})
        getattr(axes, f"{axis_name}axis").set_inverted("reversed" in scale)
    if any(series.label for series in port_panel.series):
        axes.legend(ncols=2 if len(port_panel.series) > 2 else 1)


def _unwrap_scalar(value: Any) -> Any:
    """Return a 0-D `value` as a scalar. A float stays a NumPy float, which overflows to Inf as MATLAB's does."""
    if not isinstance(value, np.ndarray) or value.ndim:
        return value
    return value[()] if value.dtype.kind in "fc" else value.item()
