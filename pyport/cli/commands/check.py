"""`pyport check`."""

import json
from argparse import Namespace
from collections import Counter
from contextlib import closing
from functools import partial

from pyport.cli.console import print_error, print_message, print_result, validate_output_path, write_output_file
from pyport.cli.options import load_project, select_pairs
from pyport.cli.parallel import map_concurrently
from pyport.engines.selection import require_programs
from pyport.model.comparison import Status
from pyport.reporting.json_report import serialize_error
from pyport.reporting.report import render_page
from pyport.workflows.checking import check_pair


def execute_command(arguments: Namespace) -> int:
    page_path, pairs = validate_output_path(arguments.html, ".htm"), select_pairs(load_project(), arguments)
    if arguments.live:
        require_programs(pair.settings for pair in pairs)
    reviews = {}
    statuses, page_results, json_results = [], {}, {}
    with closing(map_concurrently(partial(check_pair, is_live=arguments.live), pairs)) as results:
        for pair, result in results:
            if page_path:
                page_results[pair.name] = result
            if isinstance(result, Exception):
                print_error(result)
                json_results[pair.name] = serialize_error(result)
            elif arguments.json:
                json_results[pair.name] = result.to_dict()
            else:
                print_result(result)
            statuses.append("error" if isinstance(result, Exception) else result.status)
            if arguments.accept and not isinstance(result, Exception) and not result.passed:
                reviews[pair.name] = result.comparison
    counts = Counter(statuses)
    print_result(json.dumps(json_results, indent=2) if arguments.json else _summarize_statuses(counts))
    if page_path:
        write_output_file(page_path, render_page(page_results).encode(errors="replace"))
    if reviews:
        from pyport.workflows.accepting import accept_reviews  # noqa: PLC0415 - it loads a TOML editor

        print_message(accept_reviews(reviews))
    if counts["error"]:
        return 2
    return int(bool(counts[Status.FAIL] or (counts[Status.REVIEW] and not arguments.accept)))


def _summarize_statuses(counts: Counter[str]) -> str:
    parts = [f"{counts[Status.PASS]} of {counts.total()} pass"]
    if counts[Status.REVIEW]:
        parts.append(f"{counts[Status.REVIEW]} to review")
    if counts["error"]:
        parts.append(f"{counts['error']} could not be compared")
    return "; ".join(parts) + "."
