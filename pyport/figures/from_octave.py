"""Interpret the graphics properties that the Octave driver dumped."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np

from pyport.figures.colors import compute_color_checksum
from pyport.figures.histogram import build_histogram_series
from pyport.figures.labels import build_text_series
from pyport.figures.layout import arrange_panels
from pyport.figures.states import order_states
from pyport.model.figure import HELD_SCALE, Figure, FigureState, Panel, Series, build_band_outline, describe_scale
from pyport.model.values import Array, is_single

Properties = dict[str, Any]


def read_figures(dumps: Array) -> list[Figure]:
    """`dumps` is the result of pyport_dump_figures: the saved states of each figure precede its final state."""
    histories = []
    open_histories: dict[int, list[Figure]] = {}
    for figure in map(_read_figure, dumps.flat):
        open_histories.setdefault(figure.number, []).append(figure)
        if figure.state == FigureState.FINAL:
            histories.append(open_histories.pop(figure.number))
    return order_states([*histories, *open_histories.values()])


def _read_figure(dump: Properties) -> Figure:
    legend_labels = {
        handle: _convert_to_text(label)
        for axes in dump["axes"].flat
        for handle, label in zip(axes["legend_handles"].flat, axes["legend_labels"].flat, strict=False)
    }
    left_first = sorted(dump["axes"].flat, key=lambda axes: axes["is_right"].item())
    panels = arrange_panels((tuple(axes["position"].flat), _read_panel(axes, legend_labels)) for axes in left_first)
    if panels:
        texts = [build_text_series(_convert_to_text(text), np.empty(0), "figure") for text in dump["texts"].flat]
        unreadable_kinds = panels[0].unreadable_kinds + ("annotation",) * int(dump["annotation_count"].item())
        panels = (
            replace(panels[0], series=(*panels[0].series, *texts), unreadable_kinds=unreadable_kinds),
            *panels[1:],
        )
    file_stem = PurePath(_convert_to_text(dump["file_name"])).stem
    return Figure(
        int(dump["number"].item()),
        panels,
        _convert_to_text(dump["title"]),
        FigureState(dump["state"]),
        (file_stem,) if file_stem else (),
    )


def _convert_to_text(value: Any, separator: str = "\n") -> str:
    if isinstance(value, str):
        return value
    return separator.join(
        f"{item:g}" if isinstance(item, float) else _convert_to_text(item).rstrip() for item in value.flat
    )


def _read_panel(axes: Properties, legend_labels: dict[float, str]) -> Panel:
    labels = {f"{name} label": _convert_to_text(axes[f"{name}label"]) for name in "xyz"}
    labels["title"] = "\n".join(filter(None, [_convert_to_text(axes["title"]), _convert_to_text(axes["subtitle"])]))
    scales, tick_labels, tick_positions = {}, {}, {}
    for name in "xyz":
        is_held = axes[f"{name}scale"] != "log" and name in axes["held_scales"]
        if scale := describe_scale(HELD_SCALE if is_held else axes[f"{name}scale"], axes[f"{name}dir"] == "reverse"):
            scales[name] = scale
        if axes[f"{name}ticklabelmode"] == "manual" and (ticks := _convert_to_text(axes[f"{name}ticklabel"], ", ")):
            tick_labels[name] = ticks
            if axes[f"{name}tickmode"] == "manual":
                tick_positions[name] = _convert_to_floats(axes[f"{name}tick"]).ravel()
    all_series, unreadable_kinds = [], []
    for child in axes["children"].flat:
        if series := _READERS.get(child["kind"], lambda _: None)(child):
            label = legend_labels.get(child["handle"].item(), "")
            all_series.append(replace(series, label=label, style=_read_style(child, axes["colororder"])))
        else:
            unreadable_kinds.append(child["kind"])
    return Panel(
        series=tuple(_stack_series(all_series)),
        labels={key: label for key, label in labels.items() if label},
        scales=scales,
        tick_labels=tick_labels,
        tick_positions=tick_positions,
        unreadable_kinds=tuple(unreadable_kinds),
        limits={name: _convert_to_floats(axes[f"{name}lim"]).ravel() for name in "xyzc" if axes[f"{name}lim"].size},
    )


def _convert_to_floats(value: Array) -> Array:
    # Singles stay single, and so keep their wider tolerance.
    return np.asarray(value.real, dtype=np.float32 if is_single(value) else float)


def _read_vectors(child: Properties, **sources: str) -> dict[str, Array]:
    """The named properties as 1-D arrays. Only x and y are kept when they are empty."""
    data = {key: _convert_to_floats(child[source]).ravel(order="F") for key, source in sources.items()}
    return {key: values for key, values in data.items() if values.size or key in "xy"}


def _read_points(child: Properties) -> dict[str, Array]:
    return _read_vectors(child, **{key: f"{key}data" for key in "xyz" if f"{key}data" in child})


def _read_line(child: Properties) -> Series:
    data = _read_points(child)
    # plot([x x], ylim) spans limits that Octave chose, so only its other coordinate is a result.
    if spanned_axis := child.get("spanned_axis"):
        name = "x" if spanned_axis == "y" else "y"
        return Series(f"{name}line", {name: data[name][:1]}, options={"drawn as": "line"})
    return Series(child["kind"], data)


def _read_scatter(child: Properties) -> Series:
    data = _read_points(child)
    count = data["x"].size
    for key, source in (("c", "cdata"), ("size", "sizedata")):
        # A 1×3 is one colour, not three values.
        if count > 1 and child[source].size == count and (key == "size" or child[source].shape != (1, 3)):
            data |= _read_vectors(child, **{key: source})
    if count > 1 and child["cdata"].shape == (count, 3):
        return Series("scatter", data, options={"colours": "own", "rgb": compute_color_checksum(child["cdata"])})
    return Series("scatter", data)


def _read_bar(child: Properties) -> Series:
    data = _read_points(child)
    data["base"] = np.full(data["y"].shape, float(child["basevalue"].item()))
    has_group = child["bargroup"].size > 1
    options = {"layout": child["barlayout"], "group": str(child["bargroup"].min())} if has_group else {}
    return Series("barh" if child["horizontal"] == "on" else "bar", data, options=options)


def _read_area(child: Properties) -> Series:
    data = _read_points(child)
    if child["areagroup"].size == 1 and not child["basevalue"].any():
        return Series("area", data)
    data["base"] = np.full(data["y"].shape, float(child["basevalue"].item()))
    return Series("area", data, options={"layout": "stacked", "group": str(child["areagroup"].min())})


def _stack_series(all_series: list[Series]) -> Iterator[Series]:
    tops: dict[str, Array] = {}
    for series in all_series:
        # The group is a handle, which differs from run to run and so must not reach a golden.
        kind, data, options = series.kind, series.data, dict(series.options)
        group = options.pop("group", "")
        if options.get("layout") == "stacked":
            data = data | {"base": tops.get(group, data["base"])}
            tops[group] = tops.get(group, 0) + data["y"]
            if kind == "area":
                kind, data = "polygon", build_band_outline(data["x"], tops[group], data["base"])
        yield replace(series, kind=kind, data=data, options=options)


def _read_errorbar(child: Properties) -> Series:
    sources = {"below": "ldata", "above": "udata", "left": "xldata", "right": "xudata"}
    return Series("errorbar", _read_vectors(child, x="xdata", y="ydata", **sources))


def _read_grid(child: Properties, height: str = "zdata") -> dict[str, Array]:
    return {
        "x": _convert_to_floats(child["xdata"]),
        "y": _convert_to_floats(child["ydata"]),
        "z": _convert_to_floats(child[height]),
    }


def _read_surface(child: Properties) -> Series:
    is_flat_color_map = not child["zdata"].any() and child["cdata"].any()
    if is_flat_color_map:
        return Series("pcolor", _read_grid(child, "cdata"))
    is_colored_by_height = np.array_equal(child["cdata"], child["zdata"], equal_nan=True)
    return Series("surface", _read_grid(child), options={} if is_colored_by_height else {"colours": "own"})


def _read_contour(child: Properties) -> Series:
    levels = {"levels": np.unique(_convert_to_floats(child["levellist"]))} if child["levellistmode"] == "manual" else {}
    return Series("contour", _read_grid(child) | levels)


def _read_image(child: Properties) -> Series:
    ends = {key: _convert_to_floats(child[f"{key}data"]).ravel()[[0, -1]] for key in "xy"}
    return Series("image", {"c": _convert_to_floats(child["cdata"]), **ends})


def _read_quiver(child: Properties) -> Series | None:
    if child["wdata"].size:
        return None
    arrows = np.broadcast_arrays(*(_convert_to_floats(child[f"{key}data"]) for key in "xyuv"))
    return Series("quiver", {key: values.ravel() for key, values in zip("xyuv", arrows, strict=True)})


def _read_polygon(child: Properties) -> Series | None:
    if child["xdata"].size not in child["xdata"].shape or child["zdata"].any():
        return None
    x, y = _read_vectors(child, x="xdata", y="ydata").values()
    if x.size and (x[0], y[0]) != (x[-1], y[-1]):
        x, y = np.append(x, x[0]), np.append(y, y[0])
    return Series("polygon", {"x": x, "y": y})


def _read_histogram(child: Properties) -> Series:
    sources = {"samples": "data", "edges": "binedges", "counts": "bincounts", "limits": "binlimits"}
    arrays = {key: _convert_to_floats(child[source]).ravel() for key, source in sources.items()}
    return build_histogram_series(
        **arrays,
        bin_count=int(child["numbins"].item()) if child["numbins"].size else None,
        bin_width=float(child["binwidth"].item()) if child["binwidth"].size else None,
        has_integer_bins=_convert_to_text(child["binmethod"]).lower() == "integers",
        normalization=child["normalization"].lower(),
    )


def _read_text(child: Properties) -> Series:
    units = {"data": "data", "normalized": "axes"}.get(child["units"], "figure")
    if units == "data" and child["uses_automatic_limits"].item():
        units = "automatic limits"
    position = _convert_to_floats(child["position"]).ravel()
    return build_text_series(_convert_to_text(child["string"]), position if position[2:].any() else position[:2], units)


def _read_function(child: Properties) -> Series:
    data = _read_vectors(child, x="node_x", y="node_y", t="node_t", error="piece_errors")
    return Series("function", data, options={"interval": child["interval_mode"], "labels": child["label_mode"]})


def _read_pie_slice(child: Properties) -> Series:
    return Series(
        "pie slice", _read_vectors(child, x="index", y="fraction"), options={"text": _convert_to_text(child["string"])}
    )


_READERS: dict[str, Callable[[Properties], Series | None]] = {
    **dict.fromkeys(("line", "polar line", "stem", "stairs"), _read_line),
    "area": _read_area,
    "scatter": _read_scatter,
    "bar": _read_bar,
    "errplot": _read_errorbar,
    "surface": _read_surface,
    "contour": _read_contour,
    "image": _read_image,
    "quiver": _read_quiver,
    "patch": _read_polygon,
    "histogram": _read_histogram,
    "script text": _read_text,
    "function": _read_function,
    "pie slice": _read_pie_slice,
    "xline": lambda child: Series("xline", {"x": _convert_to_floats(child["xdata"]).ravel()[:1]}),
    "yline": lambda child: Series("yline", {"y": _convert_to_floats(child["ydata"]).ravel()[:1]}),
}


def _read_style(child: Properties, default_colors: Array) -> dict[str, str]:
    if child["kind"] not in ("line", "polar line", "stairs", "function"):
        return {}
    color = child["color"]
    is_explicit = not isinstance(color, str) and not (color == default_colors).all(axis=1).any()
    style = {
        "color": "#" + "".join(f"{round(part * 255):02x}" for part in color.flat) if is_explicit else "",
        "width": f"{child['linewidth'].item():g}",
        "dash": child["linestyle"],
        "marker": child["marker"],
    }
    defaults = {"color": "", "width": "0.5", "dash": "-", "marker": "none"}
    return {key: value for key, value in style.items() if value != defaults[key]}
