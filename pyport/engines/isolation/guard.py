"""The directory in which one run works, and the answers to its calls before it uses a file."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from pathlib import Path

from pyport.engines.isolation import listing
from pyport.engines.isolation.commit import commit_changes
from pyport.engines.isolation.mirror import Changes, Mirror, Substitution
from pyport.model import limits
from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.settings import RunRequest

type Handler = Callable[[str], bytes | bytearray | None]

_LITERAL = re.compile(r"""(?<=['"])[^'"\n\0]{1,255}(?=['"])""")
_PARENT_REFERENCE = re.compile(r"\.parents?\b|\b(?:dirname|pardir|fileparts)\b")
TEMPORARY_LABEL = "<tempdir>"  # starts the name of a file in the temporary directory
_GENERATED_NAME = re.compile(r"oct-\w{6}|tp[0-9a-f_]{12}")  # from `tempname`, in Octave and in MATLAB
_FILE_ERROR = re.compile(r"\w\.[A-Za-z]|file", re.IGNORECASE)
# Copied in advance, for readers that cannot announce themselves: the count of entries, and their bytes.
_NEARBY_DATA_LIMITS = (64, 4 * 10**6)
_NATIVE_READER_LIMITS = (1000, 50 * 10**6)
_MAX_PROBED_BYTES = 10**7  # a larger file is not copied just for its metadata

_completely_copied_projects: set[Path] = set()


class IncompleteCopyError(PyportError):
    """A run may have failed for a file that was not copied. The next attempt gets the whole project."""


def repeat_with_complete_copy[Result](run: Callable[[], Result]) -> Result:
    try:
        return run()
    except IncompleteCopyError:
        return run()


class FileGuard:
    """A run that `is_in_place` works in the script's own directory, and any other in that directory's copy."""

    def __init__(self, mirror: Mirror, request: RunRequest, substitute: Substitution) -> None:
        directory = request.script.path.parent
        self.mirror, self._paths, self.request = mirror, mirror.paths, request
        self.project_directory = request.settings.get_protected_directory(directory)
        self.is_in_place = False
        self.has_started_process = False
        self.external_paths: set[Path] = set()  # written outside the mirror
        self.changes = Changes()
        self._nearby_count = 0
        self._texts: set[str] = set()  # that may be paths
        self._has_copied_project = self._has_native_reader = False
        self._private_temporary_directory = self._paths.root.parent / "run" / "tmp"
        mirror.reset((directory, self.project_directory), substitute)
        self.start_directory = mirror.copy_path(self._paths.map_path(directory))
        self.handlers: Mapping[str, Handler] = {
            "read": self._prepare_read,
            "probe": self._prepare_probe,
            "list": self._prepare_listing,
            "glob": self._prepare_glob,
            "write": self._prepare_write,
            "remove": self._prepare_removal,
            "native": self._prepare_native_reader,
            "process": self._prepare_process,
            "refresh": lambda _: mirror.drop_outdated_copies(),
        }

    @property
    def is_repeatable(self) -> bool:
        return not self.has_started_process and not self.external_paths

    @property
    def temporary_directory(self) -> Path:
        """What `tempdir` gives in the run."""
        return Path(tempfile.gettempdir()) if self.request.keeps_files else self._private_temporary_directory

    def use_original_directory(self) -> None:
        self.is_in_place, self.start_directory = True, self.request.script.path.parent

    def redirect_literals(self, code: str) -> str:
        return code if self.is_in_place else self._paths.redirect_literals(code, self.project_directory)

    def _name_file(self, path: Path) -> str:
        """A written file's name in a Snapshot: from the start directory, or absolute if it is outside the project."""
        if self._paths.contains(path) or (self.is_in_place and path.is_relative_to(self.project_directory)):
            start_directory = self._paths.map_path(self.start_directory)
            return self._paths.map_path(path).relative_to(start_directory, walk_up=True).as_posix()
        return path.as_posix()

    def list_written_files(self) -> dict[str, Path]:
        """The files that the finished run has created or changed, by their names in a Snapshot."""
        paths = {self._name_file(path): path for path in (*self.changes.written_files, *sorted(self.external_paths))}
        for path in sorted(listing.iterate_tree(self._private_temporary_directory)):
            relative_path = path.relative_to(self._private_temporary_directory)
            if not _GENERATED_NAME.match(relative_path.parts[0]):
                paths[f"{TEMPORARY_LABEL}/{relative_path.as_posix()}"] = path
        return {name: path for name, path in paths.items() if path.is_file() and "__pycache__" not in path.parts}

    def list_deleted_files(self) -> tuple[str, ...]:
        """The names of the user's files that the finished run has deleted."""
        paths = self.changes.deleted_paths
        return tuple(self._name_file(path) for path in paths if self._paths.unmap_path(path).is_file())

    def copy_likely_inputs(self, directory: Path, texts: Iterable[str]) -> None:
        """Copy the small data in `directory`, which is in the mirror, and the files that `texts` name from there."""
        if self.is_in_place:
            return
        original = self._paths.unmap_path(directory)
        max_count, max_bytes = _NEARBY_DATA_LIMITS
        nearby, _ = listing.take_paths(listing.iterate_small_data(original), max_count - self._nearby_count, max_bytes)
        self._nearby_count += len(nearby)
        self.mirror.copy_entries(directory, [path.name for path in nearby])
        self._texts.update(texts)
        for path in self.iterate_named_paths():
            if path.is_dir() or path.stat().st_size <= limits.COPY_BYTES:
                self.mirror.copy_path(self._paths.map_path(path))
        if self.project_directory in _completely_copied_projects:
            self.copy_project()

    def iterate_named_paths(self) -> Iterator[Path]:
        """The originals that a text or its directory part names, from the script's directory or, after `..`, above."""
        directory = self.request.script.path.parent
        bases = (directory, directory.parent) if ".." in self._texts else (directory,)
        texts = filter(None, self._texts | set(map(os.path.dirname, self._texts)))
        for text, base in product(sorted(texts), bases):
            is_private = not os.path.isabs(text) or Path(text).is_relative_to(self.project_directory)  # noqa: PTH117
            if is_private and os.path.exists(name := os.path.join(base, text)):  # noqa: PTH110, PTH118 - most are no paths
                yield Path(os.path.normpath(name))

    def _iterate_project(self) -> Iterator[Path]:
        """The entries of the project, and of each directory beside it that the code names, such as ../data."""
        project = self.project_directory
        yield from listing.iterate_tree(project, skips_tools=True)
        for path in dict.fromkeys(self.iterate_named_paths()):
            if path.is_dir() and not (path.is_relative_to(project) or project.is_relative_to(path)):
                yield from listing.iterate_tree(path, skips_tools=True)

    def copy_project(self) -> list[Path]:
        """Copy all that code which cannot announce its files may use. Returns the originals."""
        self._has_copied_project = True
        return self._copy_all(self._iterate_project(), self.project_directory)

    def copy_tree(self, directory: Path) -> list[Path]:
        """Copy the user's `directory`, without repositories' data and environments. Returns the originals."""
        return self._copy_all(listing.iterate_tree(directory, skips_tools=True), directory)

    def _copy_all(self, originals: Iterable[Path], subject: Path) -> list[Path]:
        if (paths := listing.take_all_paths(originals)) is None:
            raise PyportError(
                f"{format_path(self.request.script.path)} needs a copy of {subject}, which {limits.TOO_LARGE_TO_COPY}"
            )
        for path in paths:
            if not self.mirror.is_copied(copy := self._paths.map_path(path)):
                self.mirror.copy_path(copy)
        return paths

    def _prepare_read(self, name: str) -> None:
        if self._paths.contains(path := Path(name)):
            self.mirror.copy_path(path)

    def _prepare_probe(self, name: str) -> bytes:
        """The path whose metadata stand for those of `name`."""
        original = self._paths.unmap_path(path := Path(name))
        if original.is_file() and original.stat().st_size > _MAX_PROBED_BYTES:
            directory = self.mirror.copy_path(path.parent)
            if directory.is_dir() and not self.mirror.is_copied(directory / path.name):
                return os.fsencode(original)
        self._prepare_read(name)
        return os.fsencode(name)

    def _prepare_listing(self, name: str) -> None:
        if self._paths.contains(path := Path(name)):
            original = self._paths.unmap_path(self.mirror.copy_path(path))
            self._copy_all(listing.iterate_entries(original), original)

    def _prepare_glob(self, text: str) -> None:
        """`text` holds a directory and a pattern that starts there, separated by NUL."""
        name, _, pattern = text.partition("\0")
        if self._paths.contains(Path(name, pattern)):
            directory = self._paths.unmap_path(self.mirror.copy_path(Path(name))) if name else Path()
            pattern = self._paths.unmap_text(pattern)
            self._copy_all(listing.iterate_matches(directory, pattern), directory / pattern)

    def _prepare_write(self, name: str) -> None:
        path = Path(name)
        if self._paths.contains(path):
            self.mirror.restore_file(self.mirror.copy_path(path))
        target = Path(os.path.realpath(path))
        if target.is_relative_to(self._paths.root.parent) or self._is_tool_path(target):
            return
        if target.is_relative_to(self.project_directory.resolve()) and not self.request.keeps_files:
            raise PyportError(
                f"{format_path(self.request.script.path)} would change {target} through a computed absolute path, "
                "which pyport cannot keep private, so it was stopped. Use a path relative to the script."
            )
        self.external_paths.add(Path(os.path.normpath(path)))

    def _is_tool_path(self, path: Path) -> bool:
        """Whether `path` is a device, or belongs to the interpreter or to a library's cache."""
        if "__pycache__" in path.parts or path.is_relative_to("/dev") or path.name.upper() == "NUL":
            return True
        # A project may itself lie in one of these directories.
        directories = [Path(sys.prefix), *(Path.home() / name for name in (".cache", ".config", ".matplotlib"))]
        return any(path.is_relative_to(d) and not self.project_directory.is_relative_to(d) for d in directories)

    def _prepare_removal(self, name: str) -> None:
        """A directory that is moved or deleted has to be complete, or its other entries would appear again."""
        self._prepare_write(name)
        if self._paths.contains(path := Path(name)):
            original = self._paths.unmap_path(path)
            self._copy_all(listing.iterate_tree(original), original)

    def _prepare_native_reader(self, _: str) -> None:
        if not self.is_in_place and not self._has_native_reader:
            self._has_native_reader = True
            for path in listing.take_paths(self._iterate_project(), *_NATIVE_READER_LIMITS)[0]:
                self.mirror.copy_path(self._paths.map_path(path))

    def _prepare_process(self, command: str) -> bytes:
        """Returns the command that runs. One of a run that keeps its files works on the originals."""
        self.has_started_process = True
        if self.request.keeps_files and not self.is_in_place:
            self.finish_run()
            self.mirror.accept_changes(self.changes)
            return os.fsencode(self._paths.unmap_text(command))
        if not self.is_in_place and (command or not self._has_copied_project):
            self.copy_likely_inputs(self.start_directory, split_command(command))
            if not self._has_copied_project:
                self.copy_project()
        return os.fsencode(command)

    def finish_run(self) -> None:
        """Find the run's `changes`, and apply them if its request keeps files."""
        self.changes = self.mirror.find_changes()
        conflicts = [path for path in self.changes.written_files if self._hides_original(path)]
        if self.request.keeps_files:
            commit_changes(self.mirror, self.changes, conflicts)
        elif conflicts:
            names = " ".join(path.name for path in conflicts)
            self.retry_if_incomplete(PyportError(f"a run changed {names}, which was not copied for it."))

    def _hides_original(self, path: Path) -> bool:
        return not self.mirror.is_copied(path) and self._paths.unmap_path(path).is_file()

    def retry_if_incomplete(self, error: PyportError) -> None:
        """Raise IncompleteCopyError if `error` names a file that was not copied, or a native reader may need one."""
        message = str(error).partition("\n")[0]
        has_effects = not self.is_repeatable or (self.request.keeps_files and self.changes)
        if has_effects or self.is_in_place or self._has_copied_project:
            return
        if not (self._has_native_reader or _FILE_ERROR.search(message.partition(" ")[2])):  # listing a project is slow
            return
        for path in listing.take_all_paths(self._iterate_project()) or []:
            is_relevant = path.suffix not in (".m", ".py") and (self._has_native_reader or path.name in message)
            if is_relevant and path.is_file() and not self.mirror.is_copied(self._paths.map_path(path)):
                _completely_copied_projects.add(self.project_directory)
                raise IncompleteCopyError(*error.args)


def list_literals(code: str) -> list[str]:
    """The short texts between quotes in source `code` of either language, and `..` if it computes a parent's path."""
    literals = _LITERAL.findall(code)
    return [*literals, ".."] if _PARENT_REFERENCE.search(code) else literals


def split_command(command: str) -> list[str]:
    """The parts of a shell `command` that may be paths."""
    return [*re.split(r"""[\s'"=<>|;&(),]+""", command), *list_literals(command)]
