"""`pyport compare`."""

import json
from argparse import Namespace

from pyport.cli.console import print_message, print_result, show_progress, validate_output_path, write_output_file
from pyport.cli.options import collect_options
from pyport.config.project import find_project
from pyport.model.comparison import Status
from pyport.reporting.text import describe_verdict
from pyport.workflows.comparing import build_report, compare_sources
from pyport.workflows.diagnosing import Budget
from pyport.workflows.inputs import resolve_source


def execute_command(arguments: Namespace) -> int:
    page_path = validate_output_path(arguments.html, ".htm")
    comparison = compare_sources(arguments.ref, arguments.port, collect_options(arguments))
    print_verdict = show_progress if arguments.json else print_result
    print_verdict(verdict := describe_verdict(comparison))  # before the slow diagnosis
    report = build_report(comparison, Budget(show_progress=show_progress))
    print_result(json.dumps(report.to_dict(), indent=2) if arguments.json else str(report)[len(verdict) + 1 :])
    if page_path:
        write_output_file(page_path, report.to_html().encode(errors="replace"))
    if arguments.accept:
        _, pair = resolve_source(arguments.ref, find_project(), is_reference=True)
        from pyport.workflows.accepting import accept_reviews  # noqa: PLC0415 - it loads a TOML editor

        print_message(accept_reviews({pair.name if pair else "": comparison}))
        return int(report.status == Status.FAIL)
    return int(not report.passed)
