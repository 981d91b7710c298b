"""Resolve what the user names (a path, a pair, a dict) to the input of a run."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyport.config.project import Pair, Project
from pyport.model.errors import PyportError
from pyport.model.golden import Golden
from pyport.model.script import MATLAB_SUFFIXES, PYTHON_SUFFIXES, format_path
from pyport.model.settings import Settings
from pyport.storage.manifest import MANIFEST_NAME, read_manifest
from pyport.storage.staleness import open_golden

type Source = str | os.PathLike[str] | Mapping[str, Any]
type RunInput = Path | Golden | Mapping[str, Any]


def open_pair_golden(pair: Pair) -> Golden:
    """The pair's golden, if it is complete and current."""
    return open_golden(pair.golden, pair.require_file(pair.matlab), pair.settings)


def resolve_source(source: Source, project: Project, is_reference: bool) -> tuple[RunInput, Pair | None]:
    """The input that `source` names, with its pair in the project if it has one."""
    if isinstance(source, Mapping):
        return source, None
    if not isinstance(source, str | os.PathLike):
        raise PyportError(f"expected a path, a pair's name, a Snapshot or a dict, not a {type(source).__name__}.")
    path = Path(os.path.abspath(source))  # noqa: PTH100 - a link to a script runs in the link's directory
    name = os.fspath(source)
    if isinstance(source, str) and (name in project.pairs or not (path.exists() or path.suffix or os.sep in name)):
        pair = project.get_pair(name)
        return open_pair_golden(pair) if is_reference else pair.require_file(pair.port), pair
    if not path.exists():
        raise PyportError(f"{format_path(path)} does not exist.")
    if path.name == MANIFEST_NAME or (path.name.startswith("workspace-") and (path.parent / MANIFEST_NAME).exists()):
        path = path.parent
    owner = next((pair for pair in project.pairs.values() if path in (pair.matlab, pair.port, pair.golden)), None)
    if path.is_dir():
        script = owner.matlab if owner else (path / read_manifest(path).script).resolve()
        golden = open_golden(path, script if script.is_file() else None, owner.settings if owner else None)
        return replace(golden, has_script=script.is_file()), owner
    if path.suffix.lower() not in (suffixes := (*MATLAB_SUFFIXES, *PYTHON_SUFFIXES, ".mat")):
        raise PyportError(
            f"{format_path(path)} is not a golden's directory, and its suffix is none of {', '.join(suffixes)}."
        )
    return path, owner


def adopt_golden_settings(golden: Golden, settings: Settings) -> Settings:
    """The port has to run as the golden's script did."""
    manifest = golden.manifest
    has_other_params = any(repr(value) != repr(manifest.params.get(name)) for name, value in settings.params.items())
    if has_other_params or settings.seed not in (None, manifest.seed):
        raise PyportError(
            f"the golden {format_path(golden.directory)} holds one run, with seed {manifest.seed} and "
            f"set = {manifest.params}. For another --seed or --set, give the .m file as REF."
        )
    return replace(settings, seed=manifest.seed, params=manifest.params)
