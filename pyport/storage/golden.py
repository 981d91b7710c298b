"""Write a Snapshot of MATLAB code as a golden, and read it back."""

import hashlib
import os
import sys
import tempfile
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from pyport.model.errors import PyportError
from pyport.model.golden import Golden, Manifest
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.storage.atomic import PARTIAL_FILE_PATTERN, write_atomically
from pyport.storage.manifest import FORMAT, MANIFEST_NAME, GoldenError, serialize_manifest
from pyport.storage.matfile import encode_mat, read_mat
from pyport.storage.runtime_versions import get_runtime_version
from pyport.storage.snapshot_format import deserialize_snapshot, serialize_snapshot
from pyport.storage.staleness import fingerprint_dependencies, make_relative


def read_golden(golden: Golden) -> Snapshot:
    directory, manifest = golden.directory, golden.manifest
    try:
        snapshot = deserialize_snapshot(
            read_mat(directory / manifest.data_file_name, extra_nesting=3), directory, manifest
        )
    except PyportError, LookupError, TypeError, ValueError:
        raise GoldenError(directory, "damaged", f"{manifest.data_file_name} is not one that pyport wrote") from None
    if golden.has_script:
        return snapshot
    return replace(
        snapshot, notes=(*snapshot.notes, f"The golden's script, {manifest.script}, is not here, so it may be stale.")
    )


def write_golden(directory: Path, snapshot: Snapshot, settings: Settings) -> Manifest:
    """Record the Snapshot. Replacing the manifest is the one step that retires the old golden."""
    script = snapshot.script
    if script is None or not script.is_matlab:
        raise PyportError("a golden is only ever written from MATLAB code, never from a port.")
    data = encode_mat(serialize_snapshot(snapshot))
    manifest = Manifest(
        format=FORMAT,
        engine=snapshot.engine,
        seed=snapshot.seed,
        params=snapshot.params,
        encoding=settings.encoding,
        script=make_relative(script.path, directory),
        sha256=hashlib.sha256(data).hexdigest(),
        runtime=dict(sorted(snapshot.runtime_versions.items())),
        runtime_version=get_runtime_version(),
        **fingerprint_dependencies(script.path, snapshot.dependencies, settings),
    )
    with _make_lock():
        write_atomically(directory / manifest.data_file_name, data)
        write_atomically(directory / MANIFEST_NAME, serialize_manifest(manifest))
        for path in [*directory.glob("workspace-" + "[0-9a-f]" * 12 + ".mat"), *directory.glob(PARTIAL_FILE_PATTERN)]:
            if path.name != manifest.data_file_name:
                path.unlink()
    return manifest


def _make_lock() -> AbstractContextManager[object]:
    """Keeps two recordings from deleting each other's data. It is outside the user's project."""
    from filelock import FileLock  # noqa: PLC0415 - only a recording needs it

    # One for each user, since one user cannot open the lock that another left.
    user = "user" if sys.platform == "win32" else os.getuid()  # Windows has a temporary directory for each
    return FileLock(Path(tempfile.gettempdir(), f"pyport-{user}.lock"))
