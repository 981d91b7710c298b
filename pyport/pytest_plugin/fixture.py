"""The Engine behind the `matlab` fixture."""

import os
import shlex
import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from pyport.api import Engine
from pyport.config.project import Project, find_project
from pyport.model.call import Call, CallSettings
from pyport.model.errors import PyportError
from pyport.pytest_plugin.tracking import UsageTracker, get_owner
from pyport.reporting.report import Report
from pyport.workflows.call_goldens import GoldenReferences, GoldenScope
from pyport.workflows.calls import LiveReferences


def find_test_project(config: pytest.Config) -> Project:
    project = find_project(config.rootpath)
    if not project.is_bundled:
        return project
    return Project({}, replace(project.settings, project_directory=config.rootpath), config.rootpath / "fixtures")


def get_owner_directory(project: Project, owner: str) -> Path:
    """fixtures/functions/tests/test_fit.py/test_line, for the test tests/test_fit.py::test_line."""
    path, _, names = owner.partition("::")
    parts = (part for part in Path(path).parts if part not in ("..", "/"))
    return project.fixtures_directory.joinpath("functions", *parts, names.replace("::", ".").replace("/", "."))


class FixtureEngine(Engine):
    def __init__(self, tracker: UsageTracker) -> None:
        config = tracker.config
        self._tracker, self._project = tracker, find_test_project(config)
        self._used_directories: set[Path] = set()
        is_live, is_recording = config.getoption("pyport_live"), config.getoption("pyport_record")
        live = LiveReferences(self._project.settings) if is_live or is_recording else None
        self._goldens = GoldenReferences(self._make_scope(), live if is_recording else None)
        references = live if live and is_live else self._goldens
        super().__init__(CallSettings(**vars(self._project.settings)), references, self._project.library)

    def _make_scope(self) -> GoldenScope:
        tracker = self._tracker
        path, separator, names = get_owner(tracker.node_id).partition("::")
        test = os.path.relpath(tracker.config.rootpath / path, tracker.config.invocation_params.dir) + separator + names
        directory = get_owner_directory(self._project, tracker.owner)
        command = f"pytest --pyport-record {shlex.quote(test)}"
        return GoldenScope(directory, command, self._used_directories, tracker.golden_errors)

    def _resolve_call(
        self, name: str, arguments: tuple[Any, ...], options: Mapping[str, Any], keys: Iterable[str]
    ) -> Call:
        if self._references is self._goldens:
            if (hypothesis := sys.modules.get("hypothesis")) and hypothesis.currently_in_test_context():
                raise PyportError("@given makes new arguments, which have no goldens. Run it with --pyport-live.")
            self._goldens.scope = self._make_scope()
        call = super()._resolve_call(name, arguments, options, keys)
        self._tracker.usage["directories"].update(map(str, call.settings.matlab_path))
        return call

    def _note_empty_search(self, name: str, summary: str) -> None:
        self._tracker.usage["passed"].add(name)
        self._tracker.usage["searches"].add(f"{get_owner(self._tracker.node_id)}: {name}: {summary}")

    def _note_verdict(self, name: str, report: Report) -> None:
        if not report:
            self._tracker.usage["failed"].add(name)
            return
        self._tracker.usage["raised" if report.ref.error else "passed"].add(name)
        # pytest shows no report of a test that passes.
        remarks = [text for text in report.not_compared if not text.endswith(("(ignored)", "(not in --only)"))]
        if report.ref.error:
            remarks.append(f"its outputs, since both raise an error ({report.ref.error.splitlines()[0]})")
        owner = get_owner(self._tracker.node_id)
        self._tracker.usage["not_compared"].update(f"{owner}: {name}: {text}" for text in remarks)

    def close(self) -> None:
        self._tracker.usage["used"].update(map(str, self._used_directories))
        super().close()
