"""Fingerprint what a run depended on, and verify that a golden is still complete and current."""

import codecs
import glob
import hashlib
import json
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from pyport.model.golden import Dependencies, Golden, Manifest
from pyport.model.script import format_path
from pyport.model.settings import Settings
from pyport.storage.manifest import GoldenError, read_manifest
from pyport.storage.runtime_versions import list_changed_functions


def make_relative(path: Path, directory: Path) -> str:
    return Path(os.path.relpath(path.parent.resolve() / path.name, directory.resolve())).as_posix()


def hash_source(path: Path) -> str:
    """A hash that other line endings or a BOM leave unchanged. For a pattern, that of the names that it matches."""
    if "*" in str(path) and not path.is_file():
        matches = glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207
        content = os.fsencode("\n".join(sorted(Path(name).name for name in matches)))
    else:
        content = path.read_bytes()
    if b"\0" not in content:
        content = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()


def _hash_environment(name: str) -> str:
    # A hash, since the value may be a secret and a golden is committed.
    return hashlib.sha256(os.fsencode(os.environ.get(name, ""))).hexdigest()


def _resolve_names(base: Path, directories: Iterable[str], names: Collection[str]) -> list[str]:
    """The files, packages and classes in the search directories that have one of `names`."""
    entries = {entry for name in names for entry in (f"{name}.m", f"+{name}", f"@{name}")}
    paths: list[str] = []
    for parent in directories:
        for directory in (Path(parent), Path(parent, "private")):
            if (base / directory).is_dir():
                paths += [
                    (directory / entry).as_posix() for entry in entries.intersection(os.listdir(base / directory))
                ]
    return sorted(paths)


def fingerprint_dependencies(script: Path, dependencies: Dependencies, settings: Settings) -> dict[str, Any]:
    """The fields of a Manifest that `open_golden` checks."""
    base = script.parent
    sources = (script, *dependencies.files, *dependencies.patterns)
    directories = [make_relative(path, base) for path in dependencies.search_directories]
    return {
        "sources": dict(sorted((make_relative(path, base), hash_source(path)) for path in sources)),
        "matlab_path": [make_relative(path, base) for path in settings.matlab_path],
        "probed_paths": dict(sorted((make_relative(path, base), path.exists()) for path in dependencies.probed_paths)),
        "search_directories": directories,
        "names": sorted(dependencies.names),
        "resolved_names": _resolve_names(base, directories, dependencies.names),
        "environment": {name: _hash_environment(name) for name in sorted(dependencies.environment_names)},
    }


def open_golden(directory: Path, script: Path | None = None, settings: Settings | None = None) -> Golden:
    """The golden in `directory`. Raises GoldenError unless it is complete, and made from `script` with `settings`."""
    manifest = read_manifest(directory)
    data_path = directory / manifest.data_file_name
    if not data_path.is_file():
        raise GoldenError(directory, "damaged", f"{data_path.name} is missing")
    with data_path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != manifest.sha256:
            raise GoldenError(directory, "damaged", f"{data_path.name} does not have the hash in its manifest")
    if script and (cause := next(_list_changed_sources(manifest, script), None)):
        raise GoldenError(directory, "stale", cause)
    if settings and (cause := next(_list_changed_settings(manifest, script, settings), None)):
        raise GoldenError(directory, "stale", cause)
    return Golden(directory, manifest)


def _list_changed_sources(manifest: Manifest, script: Path) -> Iterator[str]:
    base = script.parent
    if script.name != Path(manifest.script).name:
        yield f"it was recorded from {Path(manifest.script).name}"
    for name, recorded_hash in manifest.sources.items():
        if not ((base / name).is_file() or "*" in name) or hash_source(base / name) != recorded_hash:
            yield f"{format_path(base / name)} has changed since it was recorded"
    for name, existed in manifest.probed_paths.items():
        if (base / name).exists() != existed:
            yield f"{format_path(base / name)} has {'disappeared' if existed else 'appeared'} since it was recorded"
    resolved_names = _resolve_names(base, manifest.search_directories, manifest.names)
    for name in sorted(set(resolved_names) - set(manifest.resolved_names)):
        yield f"{format_path(base / name)} is new, and shadows a name that the script uses"
    for name, recorded_hash in manifest.environment.items():
        if _hash_environment(name) != recorded_hash:
            yield f"the script reads the environment variable {name}, which has changed since it was recorded"
    for name in list_changed_functions(manifest):
        yield f"pyport's result for {name} has changed since it was recorded"


def _list_changed_settings(manifest: Manifest, script: Path | None, settings: Settings) -> Iterator[str]:
    values: dict[str, tuple[Any, Any]] = {
        "seed": (manifest.seed, settings.seed or 0),
        "set": (manifest.params, settings.params),
        "encoding": (manifest.encoding, settings.encoding),
    }
    if script and manifest.format > 1:
        values["matlab_path"] = manifest.matlab_path, [make_relative(p, script.parent) for p in settings.matlab_path]
    for key, (recorded, current) in values.items():
        # As JSON, so that NaN equals NaN.
        if json.dumps(recorded, sort_keys=True) != json.dumps(current, sort_keys=True):
            yield f"it was recorded with {key} = {recorded}, not {current}"
