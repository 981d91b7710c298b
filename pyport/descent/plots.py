"""Plots of a descent. Each takes a result or one history, draws on `axes` or a new figure, and returns the axes."""

from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from pyport.descent.gradients import Function
from pyport.descent.optimiser import BatchDescent, Descent

_GRID_SIZE = 80
_MAX_LABELLED_RUNS = 10  # the length of matplotlib's colour cycle
_LINE_STYLES = ("-", "--", ":", "-.")


def plot_cost(descent: Descent | ArrayLike, axes: Axes | None = None) -> Axes:
    """Plot the cost against the step, with one curve for each run."""
    costs = np.asarray(descent.cost_history if isinstance(descent, Descent) else descent, float)
    if costs.ndim == 2 and costs.shape[1] == 1 and not isinstance(descent, Descent):
        costs = costs.ravel()  # a cost of shape (1,) gives a column
    if costs.ndim not in (1, 2):
        raise ValueError(f"cost_history must have shape (steps,) or (runs, steps), not {costs.shape}")
    axes = axes or plt.subplots()[1]
    lines = axes.plot(costs.T)
    if labels := _get_run_labels(descent, len(lines)):
        for line, label in zip(lines, labels, strict=True):
            line.set_label(label)
        axes.legend()
    axes.set(xlabel="step", ylabel="cost")
    return axes


def plot_weights(descent: Descent | ArrayLike, axes: Axes | None = None) -> Axes:
    """Plot each weight against the step. In a labelled batch, colour identifies the run and line style the weight."""
    paths, _ = _get_weight_paths(descent)
    labels = _get_run_labels(descent, len(paths))
    axes = axes or plt.subplots()[1]
    for weight_index, (history, line_style) in enumerate(zip(paths.T, cycle(_LINE_STYLES))):
        name = f"w{weight_index + 1}"
        lines = axes.plot(history, color=f"C{weight_index}")
        lines[0].set_label(name)
        for run_index, label in enumerate(labels):
            lines[run_index].set(color=f"C{run_index}", linestyle=line_style, label=f"{name}, {label}")
    axes.set(xlabel="step", ylabel="weight")
    axes.legend()
    return axes


def plot_path(descent: Descent | ArrayLike, g: Function, *data: Any, axes: Axes | None = None) -> Axes:
    """Plot the path of two weights over the contours of `g(w, *data)`."""
    paths, weight_shape = _get_weight_paths(descent)
    if paths.shape[-1] != 2:
        raise ValueError(f"a contour map needs exactly two weights, not {paths.shape[-1]}")
    axes = axes or plt.subplots()[1]
    # The points of a diverging run are excluded from the axis limits.
    points = paths[(np.abs(paths) <= 1e3 * (1 + np.abs(paths[:, 0]).max())).all(axis=-1)]
    margin = 0.25 * (np.ptp(points, axis=0).max() or 1)
    w1, w2 = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, _GRID_SIZE).T
    costs = [[np.asarray(g(np.reshape([x, y], weight_shape), *data)).item() for x in w1] for y in w2]
    axes.contour(w1, w2, costs, levels=14, colors="0.65", linewidths=0.6)
    labels = _get_run_labels(descent, len(paths))
    for run_index, path in enumerate(paths):
        axes.plot(*path.T, marker="o", markevery=[0], label=labels[run_index] if labels else None)
    if labels:
        axes.legend()
    axes.set(xlabel="w1", ylabel="w2", xlim=w1[[0, -1]], ylim=w2[[0, -1]])
    return axes


def _get_weight_paths(descent: Descent | ArrayLike) -> tuple[NDArray[np.float64], tuple[int, ...]]:
    """Return the weights of `descent` with the axes (run, step, component), and the shape of one `w`."""
    if isinstance(descent, Descent):
        weights, costs = descent
        return weights.reshape(*np.atleast_2d(costs).shape, -1), weights.shape[costs.ndim :]
    weights = np.asarray(descent, float)
    if not weights.ndim or sum(length > 1 for length in weights.shape[1:]) > 1:
        raise ValueError(
            f"a weight_history of shape {weights.shape} is not one run of a weight vector. "
            "For a batch or a weight matrix, pass the whole result."
        )
    return weights.reshape(1, len(weights), -1), weights.shape[1:]


def _get_run_labels(descent: Descent | ArrayLike, run_count: int) -> list[str]:
    """Return a label for each run of `descent`: its learning rate if all differ, else its index. [] means no legend."""
    if not 1 < run_count <= _MAX_LABELLED_RUNS:
        return []
    learning_rates = descent.learning_rates if isinstance(descent, BatchDescent) else ()
    labels = [f"α = {rate:g}" for rate in learning_rates]
    return labels if len(set(labels)) == run_count else [f"run {index}" for index in range(run_count)]
