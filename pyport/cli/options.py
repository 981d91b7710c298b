"""From parsed arguments to the options and the project that the workflows take."""

from argparse import Namespace
from dataclasses import fields, replace
from typing import Any

from pyport.cli.console import print_message
from pyport.config.literals import parse_literal
from pyport.config.options import apply_options
from pyport.config.project import Pair, Project, find_project
from pyport.model.settings import Settings


def collect_options(arguments: Namespace) -> dict[str, Any]:
    """The values in `arguments` that are settings, in the form that `apply_options` takes."""
    values = vars(arguments)
    options = {field.name: values.get(field.name) for field in fields(Settings) if field.name in values}
    options |= {key: dict(values[key]) for key in ("rtol", "atol", "rename") if values.get(key)}
    return options | {"params": {name: parse_literal(value) for name, value in values.get("set") or ()}}


def select_pairs(project: Project, arguments: Namespace) -> list[Pair]:
    """The pairs of `project` that `arguments` names, each with the command's options applied to its settings."""
    options = collect_options(arguments)
    pairs = project.select_pairs(arguments.names)
    return [replace(pair, settings=apply_options(pair.settings, options)) for pair in pairs]


def load_project() -> Project:
    project = find_project()
    if project.is_bundled:
        print_message("No [tool.pyport] table here or above, so these are the bundled examples.")
    return project
