"""Typeset one lesson. Code and numbers reach Typst as JSON, so they are never parsed as markup."""

import json
import math
import re
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np

from pyport.api import compare
from pyport.config.project import Pair
from pyport.figures.fonts import DEFAULT_FAMILY, find_default_font, find_installed_font, find_missing_characters
from pyport.handout.lab import Lab
from pyport.handout.lesson import compute_lesson, read_lesson
from pyport.model.errors import PyportError
from pyport.reporting.report import Report
from pyport.source.sections import pair_sections

_TEMPLATE = Path(__file__).with_name("handout.typ")
_STYLE = Path(__file__).with_name("handout.mplstyle")


class FailingPortError(PyportError):
    pass


def build_handout(pair: Pair, language: str, answers: bool) -> bytes:
    """Return the handout of `pair` in `language` as a PDF. With `answers`, it is the teacher's copy."""
    try:
        import typst
    except ImportError:
        raise PyportError("handouts need the `handout` extra. Add it with `pip install typst`.") from None
    lesson = read_lesson(pair.lesson, language)
    report = compare(pair.name)
    if not report.passed:
        raise FailingPortError(f"{pair.name} fails its golden, so it gets no handout.\n{report}")
    assert report.ref.script and report.port.script
    sources = report.ref.script.text, report.port.script.text
    families, font_directories = _find_fonts(
        "".join([lesson.prose, str(lesson.words), *lesson.python_files.values(), *sources])
    )
    lab = Lab(pair.name, report, lesson.words, pair.lesson)
    with matplotlib.style.context(["default", _STYLE, {"font.family": families}]):
        plots = compute_lesson(lab)
    plot_files = {key: f"plot{index}.svg" for index, key in enumerate(plots)}
    data = {
        "language": language,
        "answers": answers,
        "families": families,
        "words": lesson.words,
        "files": [pair.matlab.name, pair.port.name],
        "sections": pair_sections(*sources),
        "python_files": lesson.python_files,
        "plots": plot_files,
        "numbers": _format_numbers(lab.numbers),
        "exercises": _format_numbers(lab.exercises),
        "repair_exercise": lab.repair_exercise,
        "parity": _build_parity_rows(report),
        "engine": report.ref.engine,
    }
    prose_name = f"{language}.typ"
    files = {
        prose_name: lesson.prose,
        "handout.typ": _TEMPLATE.read_text("utf-8"),
        "data.json": json.dumps(data, default=str),
        **{plot_files[key]: svg for key, svg in plots.items()},
    }
    with tempfile.TemporaryDirectory(prefix="pyport-") as build_directory:
        for name, content in files.items():
            Path(build_directory, name).write_text(content, encoding="utf-8")
        try:
            pdf = typst.compile(
                Path(build_directory, prose_name), font_paths=font_directories, ignore_system_fonts=True
            )
        except typst.TypstError as error:
            # The diagnostic names the temporary copies, and includes frames of the template.
            match = re.search(rf"\b{re.escape(prose_name)}(:\d+)", error.diagnostic)
            location = f"{pair.lesson / prose_name}{match[1] if match else ''}"
            raise PyportError("\n  Hint: ".join([f"{location}: {error.message}", *error.hints])) from None
    assert isinstance(pdf, bytes)
    return pdf


def _find_fonts(text: str) -> tuple[list[str], list[Path]]:
    """Return the font families that cover `text`, and their directories."""
    if not (characters := find_missing_characters(text)):
        return [DEFAULT_FAMILY], [find_default_font().parent]
    if font := find_installed_font(characters):
        return [DEFAULT_FAMILY, font[0]], [find_default_font().parent, font[1].parent]
    raise PyportError(
        f"no installed font has all of this handout's characters, such as {''.join(sorted(characters)[-3:])}. "
        "For Korean, install Nanum Gothic (Debian and Ubuntu: `apt-get install fonts-nanum`)."
    )


def _format_numbers(value: Any) -> Any:
    """Return `value` as text with six significant digits. A sequence becomes "(a, b)", and a dict a dict of texts."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, dict):
        return {key: _format_numbers(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return "(" + ", ".join(map(_format_numbers, value)) + ")"
    if isinstance(value, float):
        return f"{value:.6g}" if math.isfinite(value) else str(value).replace("inf", "Inf").replace("nan", "NaN")
    return str(value)


def _build_parity_rows(report: Report) -> list[list[str]]:
    """Return a row for each verdict in `report`: its variables, its figure count, and their largest difference."""
    variable_verdicts = {name: str(result.verdict) for name, result in report.variables.items()}
    figure_verdicts = [str(result.verdict) for result in report.figures.values()]
    rows = []
    for verdict in sorted({*variable_verdicts.values(), *figure_verdicts}):
        names = [name for name in variable_verdicts if variable_verdicts[name] == verdict]
        difference = {"identical": "0", "rounding": _format_max_difference(report, names)}.get(verdict, "")
        rows.append([verdict, ", ".join(names), str(figure_verdicts.count(verdict)), difference])
    return rows


def _format_max_difference(report: Report, names: list[str]) -> str:
    """Return the largest absolute difference in the variables `names`, or "" if one is not a numeric array."""
    differences = []
    for name in names:
        values = [snapshot.get(name) for snapshot in (report.ref, report.port)]
        if not all(isinstance(value, np.ndarray | np.number) and value.dtype.kind in "iufc" for value in values):
            return ""
        expected, actual = (np.squeeze(np.asarray(value, complex)) for value in values)
        if expected.shape != actual.shape:
            return ""
        finite_mask = np.isfinite(expected)
        differences.append(np.abs(expected[finite_mask] - actual[finite_mask]).max(initial=0))
    return f"{max(differences):.2g}" if differences else ""
