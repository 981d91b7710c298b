"""Interpret the documented graphics properties that the MATLAB driver dumped, in the form of the Octave driver's."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from pyport.figures import from_octave
from pyport.model.figure import Figure
from pyport.model.values import Array, is_numeric, make_cell

type Node = dict[str, Any]

# For each Type that is compared, the kind that from_octave reads. Any other is reported as unreadable.
_KINDS = {name: name for name in ("line", "stem", "scatter", "bar", "surface", "contour", "image", "patch")}
_KINDS |= {"stair": "stairs", "text": "script text"}
_CONTAINER_TYPES = {"figure", "tiledlayout", "annotationpane", "uipanel", "uitabgroup", "uitab"}
_DECORATION_TYPES = {"legend", "colorbar", "light", "subplottext"}
_EMPTY = np.empty((0, 0))


def read_figures(dumps: Array) -> list[Figure]:
    """`dumps` holds a tree of objects for each saved, closed or open figure, in that order of time."""
    return from_octave.read_figures(_make_row([_convert_figure(dump) for dump in dumps.flat]))


def _make_row(items: list[Any]) -> Array:
    return make_cell(items, (1, len(items)))


def _get_type(node: Node) -> str:
    """The type of `node`. Octave, which stands in for MATLAB in the tests, has tagged axes for a legend."""
    return str(node["tag"] if node["type"] == "axes" and node["tag"] in _DECORATION_TYPES else node["type"])


def _iterate_contents(container: Node) -> Iterator[Node]:
    for node in container["children"].flat:
        if _get_type(node) in _CONTAINER_TYPES:
            yield from _iterate_contents(node)
        else:
            yield node


def _convert_figure(dump: Node) -> Node:
    nodes = list(_iterate_contents(dump))
    legends = [node["string"] for node in nodes if _get_type(node) == "legend" and node["visible"] == "on"]
    legend_labels = {label for labels in legends for label in np.ravel(labels).tolist()}
    titles = [node.get("string", "") for node in nodes if _get_type(node) == "subplottext"]
    titles += [node["title"] for node in dump["children"].flat if node["type"] == "tiledlayout"]
    panels = [node for node in nodes if _get_type(node) not in _DECORATION_TYPES]
    return dump | {
        "title": _make_row(titles),
        "axes": _make_row([_convert_axes(node, 1000 * index, legend_labels) for index, node in enumerate(panels)]),
        "texts": _EMPTY,
        "annotation_count": np.zeros(1),
    }


def _convert_axes(node: Node, first_handle: int, legend_labels: set[str]) -> Node:
    """`node` in the form of Octave's axes. Unless it is plain axes, it holds one unreadable object."""
    is_readable = _get_type(node) == "axes" and node["y_axis_count"].item() == 1
    is_readable = is_readable and all(is_numeric(node[f"{name}lim"]) for name in "xyz")
    children = [child for child in node["children"].flat if _is_drawn(child)]
    bar_count = sum(child["type"] == "bar" for child in children)
    if is_readable:
        objects = [_convert_object(child, first_handle + index, bar_count) for index, child in enumerate(children)]
    else:
        objects = [{"kind": "axes with two y axes or dates" if node["type"] == "axes" else node["type"]}]
    labelled = [item for item in objects if item.get("displayname") in legend_labels]
    axes = {
        "position": node.get("position", np.zeros(4)),
        "colororder": node.get("colororder", _EMPTY),
        "title": node.get("title", ""),
        "subtitle": node.get("subtitle", ""),
        "held_scales": "",
        "is_right": np.zeros(1, bool),
        "legend_handles": np.array([item["handle"].item() for item in labelled]),
        "legend_labels": _make_row([item["displayname"] for item in labelled]),
        "children": _make_row(objects),
    }
    sets_own_limits = any(item["kind"] in ("image", "contour", "surface") for item in objects)
    return axes | _convert_axis_properties(node if is_readable else {}, sets_own_limits)


def _convert_axis_properties(properties: Node, sets_own_limits: bool) -> Node:
    """The limits, label, scale and ticks of each axis. With `sets_own_limits`, a plot has set the limits."""
    converted = {}
    for name in "xyzc":
        is_manual = properties.get(f"{name}limmode") == "manual" and (name == "c" or not sets_own_limits)
        converted[f"{name}lim"] = properties[f"{name}lim"] if is_manual else _EMPTY
        for suffix in ("label", "scale", "dir", "ticklabelmode", "tickmode", "ticklabel", "tick"):
            converted[name + suffix] = properties.get(name + suffix, "")
    return converted


def _is_drawn(node: Node) -> bool:
    is_empty_text = node["type"] == "text" and not len(node["string"])
    return node.get("visible") != "off" and node["type"] != "light" and not is_empty_text


def _convert_object(node: Node, handle: int, bar_count: int) -> Node:
    has_numbers = all(is_numeric(node[name]) for name in ("xdata", "ydata", "zdata") if name in node)
    kind = _KINDS.get(node["type"]) if has_numbers else None
    return node | {
        "kind": kind or f"{node['type']} object",
        "handle": np.array([float(handle)]),
        "bargroup": np.arange(bar_count) + handle // 1000 * 1000,
        "uses_automatic_limits": np.zeros(1, bool),
    }
