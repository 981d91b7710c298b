"""The grades of many ports, as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from pyport.model.report import ReportData
from pyport.reporting.text import get_leading_origin, summarize_difference, summarize_finding

COLUMNS = (
    "file",
    "status",
    "matched_count",
    "result_count",
    "matched",
    "failed",
    "origin",
    "line",
    "message",
    "review",
)
_MAX_CELL_LENGTH = 2000

type Row = dict[str, str | int]


def build_grade_row(name: str, result: ReportData | Exception) -> Row:
    """Return the CSV row of the port `name`. `result` is an exception if the port could not be run."""
    if isinstance(result, Exception):
        return {"file": name, "status": "error", "message": str(result)}
    matched = [finding.name for finding in result.comparison.findings if finding.matched]
    row: Row = {
        "file": name,
        "status": result.status.value,
        "matched_count": len(matched),
        "result_count": len(matched) + len(result.failures),
        "matched": ", ".join(matched),
        "failed": ", ".join(finding.name for finding in result.failures if finding.differs),
        "review": ", ".join(dict.fromkeys(item.path for item in result.review_items)),
    }
    if origin := get_leading_origin(result):
        message = summarize_finding(result.failures[0])
        row |= {"origin": origin.variable, "line": origin.port_line or "", "message": message}
    elif result.review_items:
        row["message"] = f"{result.review_items[0].path}: {summarize_difference(result.review_items[0])}"
    return row


def render_csv(rows: Iterable[Row]) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS)
    writer.writeheader()
    writer.writerows({column: _escape_formulas(str(value)) for column, value in row.items()} for row in rows)
    # Without the BOM, Excel reads the file in the local code page.
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _escape_formulas(text: str) -> str:
    """Return `text` on one line, with an apostrophe before each part that a spreadsheet would run as a formula.

    A part starts at each semicolon too, since spreadsheets in some locales split cells there.
    """
    text = re.sub(r"[\s\x00-\x1f\x7f]+", " ", text).strip()[:_MAX_CELL_LENGTH]
    return re.sub(r"""(^|;)(?=[ "]*[-=+@＝＋－＠])""", r"\1'", text)
