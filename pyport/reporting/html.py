"""Reports as one web page that needs nothing else."""

import base64
from collections.abc import Mapping

from markupsafe import Markup
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.matlab import MatlabLexer
from pygments.lexers.python import PythonLexer

from pyport.figures.draw import render_png
from pyport.model.comparison import Difference, Status
from pyport.model.figure import Figure
from pyport.model.report import Location, Origin, ReportData
from pyport.model.snapshot import Snapshot
from pyport.reporting import text
from pyport.reporting.difference_plots import render_difference_png
from pyport.reporting.templates import render_template
from pyport.source.sections import group_line_numbers, merge_titles

_MAX_IMAGE_BYTES = 3_000_000
_MAX_LINE_COUNT = 1000
_MAX_LINE_LENGTH = 300


class _ImageRenderer:
    """Renders the images of one page within `_MAX_IMAGE_BYTES`."""

    def __init__(self) -> None:
        self.remaining_bytes = _MAX_IMAGE_BYTES

    def __call__(self, subject: Figure | Difference) -> str | None:
        """Return `subject` as a data URL, "" if it has no plot, or None if the size limit is reached."""
        if self.remaining_bytes <= 0:
            return None
        image = render_png(subject, dpi=80) if isinstance(subject, Figure) else render_difference_png(subject)
        url = "data:image/png;base64," + base64.b64encode(image).decode() if image else ""
        self.remaining_bytes -= len(url)
        return url


class _Pane:
    """A script's highlighted lines: all of them, or those around the origin in a very long script."""

    def __init__(self, snapshot: Snapshot, location: Location | None) -> None:
        self.title = f"{snapshot.label}: saved values, with no script"
        self.origin_line = location.line if location else None
        self.text = ""
        self.lines: dict[int, Markup] = {}
        script = location.script if location else snapshot.script
        if script is None:
            return
        self.title = script.path.name
        self.text = script.text.rstrip("\n")
        all_lines = self.text.split("\n")
        start = max(0, (self.origin_line or 0) - _MAX_LINE_COUNT // 2)
        lines = all_lines[start : start + _MAX_LINE_COUNT]
        self.lines = dict(enumerate(_highlight_lines(lines, script.is_matlab), start + 1))
        if len(lines) < len(all_lines):
            self.title += f", lines {start + 1} to {start + len(lines)}"


def _highlight_lines(lines: list[str], is_matlab: bool) -> list[Markup]:
    """Return each of `lines` as HTML, cut at `_MAX_LINE_LENGTH` characters. Pygments escapes the text."""
    code = "\n".join(line if len(line) <= _MAX_LINE_LENGTH else line[:_MAX_LINE_LENGTH] + "…" for line in lines)
    lexer = MatlabLexer(stripnl=False) if is_matlab else PythonLexer(stripnl=False)
    html_lines = highlight(code, lexer, HtmlFormatter(nowrap=True)).split("\n")
    return [Markup(line) for line in html_lines[: len(lines)]]


def _align_panes(report: ReportData, origin: Origin | None) -> tuple[list[_Pane], list[list[list[int]]]]:
    """Return the panes of the reference and port of `report`, and for each `%%` section its line numbers in both."""
    locations = (origin.location, origin.port_location) if origin else (None, None)
    panes = list(map(_Pane, (report.ref, report.port), locations, strict=True))
    sections = [group_line_numbers(pane.text) for pane in panes]
    if sections[0].keys() & sections[1].keys() == {""}:
        return panes, [[list(pane.lines) for pane in panes]]
    rows = [
        [[n for n in numbers.get(title, ()) if n in pane.lines] for pane, numbers in zip(panes, sections, strict=True)]
        for title in merge_titles(*sections)
    ]
    return panes, [row for row in rows if any(row)]


def render_html(results: Mapping[str, ReportData | Exception]) -> str:
    """Return one page for `results`, failures first. An exception stands for a pair that could not be compared."""
    reports = {name: result for name, result in results.items() if isinstance(result, ReportData)}
    return render_template(
        "page.html",
        reports=sorted(reports.items(), key=lambda item: -list(Status).index(item[1].status)),
        errors={name: str(result) for name, result in results.items() if name not in reports},
        highlighting=Markup(HtmlFormatter().get_style_defs(".source")),  # type: ignore[no-untyped-call]
        render_image=_ImageRenderer(),
        align_panes=_align_panes,
        text=text,
    )
