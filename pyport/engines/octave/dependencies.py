"""What a run of MATLAB code really resolved: files, absent files, function names and environment variables."""

import os
from collections.abc import Iterator
from pathlib import Path

from pyport.engines.isolation.guard import split_command
from pyport.engines.isolation.listing import iterate_matches
from pyport.engines.octave.program import is_library_path
from pyport.engines.octave.protocol import Events, select_events, select_paths
from pyport.engines.reachable_code import ReachableCode
from pyport.engines.server import Server
from pyport.model.golden import Dependencies


def collect_dependencies(server: Server, program: ReachableCode, events: Events) -> Dependencies:
    written_paths: set[Path] = set()
    accessed: dict[str, set[Path]] = {"read": set(), "probe": set()}
    for kind, text in [*events, *_infer_reads(server, program, events)]:
        if kind in ("read", "probe", "write"):
            path = server.paths.unmap_path(Path(text))
            if kind == "write":
                written_paths.add(path)
            elif not (path in written_paths or path.is_relative_to(server.directory) or is_library_path(path)):
                accessed[kind].add(path)
    deleted_paths = {server.paths.unmap_path(path) for path in program.guard.changes.deleted_paths}
    files = {path for path in accessed["read"] if path.is_file()}
    return Dependencies(
        frozenset(files | program.scripts.keys()),
        frozenset(server.paths.unmap_path(path) for path in select_paths(events, "pattern")),
        frozenset(accessed["probe"] | (accessed["read"] - files) | deleted_paths),
        tuple(program.search_directories),
        frozenset(word for word in program.words if word.isidentifier()),
        frozenset(select_events(events, "environment")),
    )


def _infer_reads(server: Server, program: ReachableCode, events: Events) -> Iterator[tuple[str, str]]:
    """A `read` event for each unchanged copy that a command names, or whose size `dir` may have given."""
    paths = []
    for text in select_events(events, "process"):
        directory, _, command = text.partition("\n")
        paths += [Path(os.path.normpath(Path(directory, word))) for word in split_command(command)]
    if "bytes" in program.words:
        for pattern in select_paths(events, "pattern"):
            paths += iterate_matches(pattern.parent, pattern.name)
        paths += select_paths(events, "probe")
    yield from (("read", str(path)) for path in paths if server.mirror.is_unchanged_file(path))
