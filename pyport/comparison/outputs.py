"""Compare the printed output and the written files."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

import numpy as np

from pyport.comparison.arrays import ValuePath
from pyport.comparison.coverage import Coverage
from pyport.comparison.prints import compare_prints, remove_python_warnings
from pyport.comparison.text_files import compare_text_file
from pyport.comparison.texts import Groups, TextComparer, TextResult
from pyport.comparison.values import ValueComparer, make_unread_item
from pyport.model.comparison import Difference, DifferenceKind, Finding, Section, Verdict, make_review_item
from pyport.model.errors import abridge_list
from pyport.model.facts import Facts
from pyport.model.settings import OUTPUT_NAME, Option, Settings
from pyport.model.snapshot import Sensitivity, Snapshot
from pyport.model.transcript import OutputStatement, Transcript
from pyport.model.values import BYTES_FIELD, Instance, Opaque, describe_value, is_numeric, iterate_leaves


@dataclass(frozen=True)
class OutputResult:
    section: Section
    shown: Groups = field(default_factory=dict)
    differing_statements: tuple[OutputStatement, ...] = ()


def compare_outputs(
    reference: Snapshot, port: Snapshot, coverage: Coverage, settings: Settings, port_facts: Facts
) -> OutputResult:
    if reference.transcript is None or port.transcript is None:
        return OutputResult(Section(not_compared=tuple(_list_unrecorded(reference, port))))
    sensitivity = reference.sensitivity or Sensitivity()
    results = {}
    if not (reason := settings.get_skip_reason(OUTPUT_NAME)):
        port_text = remove_python_warnings(port.output)
        text = TextComparer(OUTPUT_NAME, reference.transcript, port_text, coverage, settings, sensitivity.output)
        results[OUTPUT_NAME] = compare_prints(text, port_facts.branch_texts)
    elif reference.output:
        results[OUTPUT_NAME] = TextResult(Finding(OUTPUT_NAME, Verdict.SKIPPED, reason))
    files = _FileComparer(reference, port, coverage, settings)
    for name in reference.files:
        results[f"./{name}" if name == OUTPUT_NAME else name] = files.compare_file(name, sensitivity.files.get(name))
    findings = {key: result.finding for key, result in results.items() if result.finding}
    return OutputResult(
        Section(findings, tuple(entry for result in results.values() for entry in result.not_compared)),
        {statement: group for result in results.values() for statement, group in result.shown.items()},
        tuple(statement for result in results.values() for statement in result.differing_statements),
    )


def _list_unrecorded(reference: Snapshot, port: Snapshot) -> Iterator[str]:
    if reference.transcript is None and reference.engine:
        yield "printed output and written files (golden format 1 did not record them; run `pyport record`)"
    elif port.output or port.files or reference.output or reference.files:
        yield "printed output and written files (saved values have none)"


class _FileComparer:
    def __init__(self, reference: Snapshot, port: Snapshot, coverage: Coverage, settings: Settings) -> None:
        self._reference, self._port, self._coverage, self._settings = reference, port, coverage, settings
        self._port_names = {name: self._find_counterpart(name) for name in reference.files}
        self._extra_names = sorted(port.files.keys() - self._port_names.values())

    def _find_counterpart(self, name: str) -> str | None:
        """The port's file of that path, or else its only other file with that directory and stem."""
        if (port_name := self._settings.rename.get(name, name)) in self._port.files:
            return port_name
        others = [other for other in self._port.files if other not in self._reference.files]
        matches = [other for other in others if _remove_suffix(other) == _remove_suffix(name)]
        return matches[0] if len(matches) == 1 else None

    def compare_file(self, name: str, sigma: Any) -> TextResult:
        content = self._reference.files[name]
        if reason := self._settings.get_skip_reason(name, PurePath(name).name):
            return TextResult(Finding(name, Verdict.SKIPPED, reason))
        if isinstance(content, Opaque) and not content.is_unread:
            return TextResult(
                Finding(name, Verdict.SKIPPED, f"{content.description}, which this golden did not record")
            )
        if port_name := self._port_names[name]:
            return self._compare_contents(name, port_name, sigma)
        if name in self._settings.rename:
            return TextResult(Finding(name, Verdict.MISSING, f"The port does not write {self._settings.rename[name]}."))
        return self._resolve_absent_file(name, sigma)

    def _resolve_absent_file(self, name: str, sigma: Any) -> TextResult:
        for other in self._extra_names[:20]:
            result = self._compare_contents(name, other, sigma)
            if (finding := result.finding) and finding.is_complete:
                self._extra_names.remove(other)
                problem, option = f"the port writes it as {other}", Option("rename", name, other)
                item = Difference(name, problem, kind=DifferenceKind.MISSING, option=option)
                finding = replace(finding, verdict=Verdict.REVIEW, differences=(item, *finding.differences))
                return replace(result, finding=finding)
        problem = "the port does not write this file"
        if self._extra_names:
            problem += f"; its {abridge_list(self._extra_names, 4)} may be a wrong version of it"
        item = make_review_item(DifferenceKind.MISSING, name, problem, self._extra_names)
        return TextResult(Finding(name, Verdict.MISSING, differences=(item,)))

    def _compare_contents(self, name: str, port_name: str, sigma: Any) -> TextResult:
        content, port_content = self._reference.files[name], self._port.files[port_name]
        is_same_format = PurePath(name).suffix.lower() == PurePath(port_name).suffix.lower()
        if unread := next((item for item in (content, port_content) if isinstance(item, Opaque)), None):
            item = make_unread_item(name, unread.description)
            return TextResult(Finding(name, Verdict.REVIEW, differences=(item,), has_port_value=False))
        if _is_bytes(content) or _is_bytes(port_content):
            return TextResult(
                _compare_values(name, _get_bytes(content), _get_bytes(port_content), None, self._settings)[0]
            )
        if isinstance(content, Transcript) or (isinstance(port_content, Transcript) and not is_same_format):
            if not isinstance(content, Transcript):
                content, sigma = Transcript(_convert_to_text(content)), None
            text = TextComparer(name, content, _convert_to_text(port_content), self._coverage, self._settings, sigma)
            result = compare_text_file(text, is_same_format)
            return result if result.finding else TextResult(Finding(name, description="text"))
        if isinstance(port_content, Transcript):
            port_content = port_content.text
        if isinstance(content, dict):
            if is_numeric(port_content) and len(content) == 1:
                port_content = dict.fromkeys(content, port_content)
            content = Instance(content)  # the port may save more
        finding, not_compared = _compare_values(name, content, port_content, sigma, self._settings)
        if is_same_format and not finding.differs and (items := _list_class_items(name, content, port_content)):
            finding = replace(finding, verdict=Verdict.REVIEW, differences=(*finding.differences, *items))
        return TextResult(finding, not_compared=not_compared)


def _remove_suffix(name: str) -> tuple[PurePath, str]:
    return PurePath(name).parent, PurePath(name).stem


def _is_bytes(content: Any) -> bool:
    return isinstance(content, dict) and BYTES_FIELD in content


def _get_bytes(content: Any) -> Any:
    if isinstance(content, Transcript):
        return np.frombuffer(content.text.encode(errors="surrogateescape"), np.uint8)
    return content[BYTES_FIELD].ravel() if _is_bytes(content) else content


def _convert_to_text(content: Any) -> str:
    """The values of a file in any format, row by row."""
    if isinstance(content, Transcript):
        return content.text
    leaves = (leaf for leaf in iterate_leaves(content) if not isinstance(leaf, Opaque))
    return "\n".join(_format_rows(leaf) if is_numeric(leaf) else str(leaf) for leaf in leaves)


def _format_rows(array: Any) -> str:
    rows = array.reshape(-1, array.shape[-1]) if array.ndim and array.size else array.reshape(1, -1)
    return "\n".join(" ".join(map(repr, row)) for row in rows.tolist())


def _compare_values(
    name: str, content: Any, port_content: Any, sigma: Any, settings: Settings
) -> tuple[Finding, tuple[str, ...]]:
    """The finding on a file's variables, pixels, samples or bytes, and its parts that were not compared."""
    comparer = ValueComparer(_scope_settings(name, settings), requires_names=True)
    finding = comparer.compare(content, port_content, ValuePath(name, name, name), sigma)
    return finding, tuple(f"{part} ({reason})" for part, reason in comparer.skipped_parts.items())


def _scope_settings(file_name: str, settings: Settings) -> Settings:
    """The settings under which a saved variable keeps its options."""

    def add_scoped_names(table: dict[str, float]) -> dict[str, float]:
        return {f"{file_name}.{name}": value for name, value in table.items()} | table

    def list_scoped_names(names: tuple[str, ...]) -> tuple[str, ...]:
        return *names, *(f"{file_name}.{name}" for name in names)

    return replace(
        settings,
        rtol=add_scoped_names(settings.rtol),
        atol=add_scoped_names(settings.atol),
        ignore=list_scoped_names(settings.ignore),
        up_to_sign=list_scoped_names(settings.up_to_sign),
    )


def _list_class_items(path: str, content: Any, port_content: Any) -> list[Difference]:
    """A review item for each array that the port saves in another class, with which a reader computes differently."""
    if isinstance(content, dict) and isinstance(port_content, dict):
        names = [name for name in content if name in port_content]
        return [
            item for name in names for item in _list_class_items(f"{path}.{name}", content[name], port_content[name])
        ]
    if is_numeric(content) and is_numeric(port_content) and content.real.dtype != port_content.real.dtype:
        problem = f"the reference saves {describe_value(content)}, and the port {describe_value(port_content)}"
        return [make_review_item(DifferenceKind.CLASS, path, problem)]
    return []
