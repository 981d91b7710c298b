"""The Report that users get."""

import importlib
from collections.abc import Mapping
from typing import Any

from pyport.model.report import ReportData
from pyport.reporting.json_report import serialize_report
from pyport.reporting.text import render_text


def render_page(results: Mapping[str, ReportData | Exception]) -> str:
    # Imported on demand, since the page loads matplotlib, Jinja and Pygments.
    return str(importlib.import_module("pyport.reporting.html").render_html(results))


class Report(ReportData):
    def to_dict(self) -> dict[str, Any]:
        """Return the data that `--json` prints."""
        return serialize_report(self)

    def to_html(self) -> str:
        """Return the page that `--html` writes."""
        return render_page({self.port.label: self})

    def __bool__(self) -> bool:
        # Without this, `assert pyport.compare(...)` would pass for every port.
        return self.passed

    def __str__(self) -> str:
        return render_text(self)

    __repr__ = __str__
