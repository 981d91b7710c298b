"""The stored form of a Snapshot: its variables under their own names, and one more variable for the rest.

The keys are part of the golden format. Those that format 1 lacks read as "not recorded".
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from pyport.model.golden import Dependencies, Manifest
from pyport.model.script import Script, format_path
from pyport.model.snapshot import Sensitivity, Snapshot
from pyport.model.transcript import Field, OutputStatement, Transcript
from pyport.storage.figure_format import deserialize_figures, serialize_figures
from pyport.storage.matfile import is_matlab_name

_DETAILS_NAME = "pyport_golden_details"

type Fields = dict[str, Any]


def serialize_snapshot(snapshot: Snapshot) -> Fields:
    """The variables of a golden's MAT file."""
    arrays: list[Any] = []

    def store_array(array: Any) -> Fields:
        arrays.append(array)
        return {"array": len(arrays) - 1, "shape": array.shape}

    texts = {name: content for name, content in snapshot.files.items() if isinstance(content, Transcript)}
    sensitivity = snapshot.sensitivity
    fields = {
        "source": snapshot.script.text if snapshot.script else "",
        "drew_random": snapshot.drew_random,
        "notes": snapshot.notes,
        "figures": serialize_figures(snapshot.figures),
        "output": snapshot.transcript and _serialize_transcript(snapshot.transcript),
        "text_files": [[name, _serialize_transcript(text)] for name, text in texts.items()],
        "deleted_files": snapshot.deleted_files,
        "timings": list(snapshot.timings.items()),
        "sensitivity": sensitivity and _serialize_sensitivity(sensitivity),
    }
    if snapshot.error or snapshot.argument_numbers:
        fields |= {"error": snapshot.error, "argument_numbers": snapshot.argument_numbers}
    if snapshot.unverified_calls:
        fields["unverified_calls"] = snapshot.unverified_calls
    named = {
        name: value for name, value in snapshot.variables.items() if is_matlab_name(name) and name != _DETAILS_NAME
    }
    details = {
        "json": json.dumps(fields, default=store_array),
        "arrays": arrays,
        "other_names": {name: value for name, value in snapshot.variables.items() if name not in named},
        "files": {name: content for name, content in snapshot.files.items() if name not in texts},
        "sigma": {"variables": sensitivity.variables, "files": sensitivity.files} if sensitivity else {},
    }
    if snapshot.arguments:
        details["arguments"] = list(snapshot.arguments)
    return named | {_DETAILS_NAME: details}


def deserialize_snapshot(stored: Fields, directory: Path, manifest: Manifest) -> Snapshot:
    """Raises LookupError, TypeError or ValueError if `stored` is malformed."""
    details = stored[_DETAILS_NAME]
    arrays = details["arrays"].ravel()

    def restore_array(item: Fields) -> Any:
        return arrays[item["array"]].reshape(item["shape"]) if item.keys() == {"array", "shape"} else item

    fields = json.loads(details["json"], object_hook=restore_array)
    texts = {name: _deserialize_transcript(text) for name, text in fields.get("text_files", ())}
    sensitivity, deleted_files = fields.get("sensitivity"), fields.get("deleted_files")
    return Snapshot(
        {name: value for name, value in stored.items() if name != _DETAILS_NAME} | details["other_names"],
        label=format_path(directory),
        engine=manifest.engine,
        figures=deserialize_figures(fields["figures"]),
        transcript=fields.get("output") and _deserialize_transcript(fields["output"]),
        files=dict(sorted((texts | details.get("files", {})).items())),
        script=Script((directory / manifest.script).resolve(), fields["source"]),
        seed=manifest.seed,
        params=manifest.params,
        deleted_files=None if deleted_files is None else tuple(deleted_files),
        drew_random=fields["drew_random"],
        notes=tuple(fields["notes"]),
        timings=dict(fields.get("timings", ())),
        dependencies=Dependencies(names=frozenset(manifest.names)),
        runtime_versions=manifest.runtime,
        unverified_calls=fields.get("unverified_calls", {}),
        error=fields.get("error", ""),
        argument_numbers=tuple(fields.get("argument_numbers", ())),
        arguments=tuple(details["arguments"].flat) if "arguments" in details else (),
        sensitivity=sensitivity and _deserialize_sensitivity(sensitivity, details["sigma"]),
    )


def _serialize_sensitivity(sensitivity: Sensitivity) -> Fields:
    return {
        "figures": sensitivity.figures and serialize_figures(sensitivity.figures),
        "output": sensitivity.output,
        "unstable": sensitivity.unstable_names,
        "failure": sensitivity.failure_reason,
    }


def _deserialize_sensitivity(fields: Fields, sigma: Fields) -> Sensitivity:
    figures = deserialize_figures(fields["figures"]) if fields["figures"] else None
    return Sensitivity(
        sigma["variables"], figures, fields["output"], sigma["files"], tuple(fields["unstable"]), fields["failure"]
    )


def _serialize_transcript(transcript: Transcript) -> Fields:
    statements = [
        {
            "file": statement.file_name,
            "line": statement.line,
            "template": [
                part if isinstance(part, str) else [part.kind, part.digit_count, part.variables, part.is_verbatim]
                for part in statement.template
            ],
            "conditional": statement.is_conditional,
            "alternative": statement.has_alternative,
            "progress": statement.is_progress,
            "diagnostic": statement.is_diagnostic,
        }
        for statement in transcript.statements
    ]
    passages = np.array(transcript.passages, dtype=np.int32).reshape(-1, 2)
    return {
        "text": transcript.text,
        "statements": statements,
        "passages": passages,
        "branch_texts": transcript.branch_texts,
        "timings": transcript.timings,
    }


def _deserialize_transcript(fields: Fields) -> Transcript:
    statements = tuple(
        OutputStatement(
            item["file"],
            item["line"],
            tuple(p if isinstance(p, str) else Field(p[0], p[1], tuple(p[2]), p[3]) for p in item["template"]),
            *(item[key] for key in ("conditional", "alternative", "progress", "diagnostic")),
        )
        for item in fields["statements"]
    )
    return Transcript(
        fields["text"],
        statements,
        tuple(map(tuple, fields["passages"].tolist())),
        tuple(fields["branch_texts"]),
        tuple(fields["timings"]),
    )
