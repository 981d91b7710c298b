"""`--accept`: store the options under which a reviewed port passes."""

from collections.abc import Mapping
from pathlib import Path

from pyport.config.accepting import add_accepted_options
from pyport.config.project import Project, find_project
from pyport.model.comparison import Comparison, Status
from pyport.model.errors import PyportError, format_count
from pyport.model.library import FunctionResult, FunctionStatus
from pyport.model.script import format_path
from pyport.storage.atomic import write_atomically


def _get_config_path(project: Project) -> Path:
    return (project.settings.project_directory or Path.cwd()) / "pyproject.toml"


def accept_function_reviews(results: dict[str, FunctionResult], project: Project) -> str:
    """Write the options of each function under review to its table, and describe what was done."""
    path = _get_config_path(project)
    items_by_name = {}
    for name, result in results.items():
        if result.status == FunctionStatus.REVIEW:
            items = {item.option: item for report in result.reports for item in report.review_items if item.option}
            items_by_name[name] = [items[option] for option in sorted(items)]  # the larger of two tolerances is last
    if items_by_name:
        write_atomically(path, add_accepted_options(path, items_by_name, parent_key="functions"))
    return f"Accepted the reviews of {format_count(len(items_by_name), 'function')} in {format_path(path)}."


def accept_reviews(comparisons: Mapping[str, Comparison]) -> str:
    """Write the options of each review in `comparisons` to the table of its pair. Returns a line for each entry.

    Under the name '', the two scripts become the first pair of a new project in the working directory.
    """
    project, new_pair = find_project(), None
    path = _get_config_path(project)
    items_by_name, lines = {}, []
    for name, comparison in comparisons.items():
        if comparison.status == Status.PASS:
            lines.append("Nothing needs accepting.")
        elif comparison.status == Status.FAIL:
            lines.append(f"{comparison.port.label} fails, so nothing was accepted.")
        else:
            if project.is_bundled or not name:
                new_pair = _get_new_pair(comparison, project.is_bundled and not name)
                name = new_pair[0].stem
            items_by_name[name] = comparison.review_items
            count = format_count(len(comparison.review_items), "review item")
            lines.append(f"Accepted {count} for the pair {name} in {format_path(path)}.")
    if items_by_name:
        write_atomically(path, add_accepted_options(path, items_by_name, new_pair))
    return "\n".join(lines)


def _get_new_pair(comparison: Comparison, can_create_project: bool) -> tuple[Path, Path]:
    """The paths of the two scripts of `comparison`, which is of no pair of the user's."""
    script, port_script = comparison.ref.script, comparison.port.script
    if not (can_create_project and comparison.ref.is_live and script and port_script):
        raise PyportError(
            f"--accept: {comparison.ref.label} is not the script of a pair in your [tool.pyport], so it has no "
            "settings. Pass the options that the report prints."
        )
    return script.path, port_script.path
