"""The user's reachable code, rewritten so that Octave runs it as MATLAB would."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

from pyport.engines.isolation.guard import FileGuard
from pyport.engines.octave.stubs import USER_PREFIX, define_dispatcher, define_forwarder
from pyport.engines.reachable_code import EVALUATING_FUNCTIONS, PATH_FUNCTIONS, ReachableCode
from pyport.model.script import PACKAGE_DIRECTORY, Script, is_function_code
from pyport.model.trace import Site
from pyport.source.matlab.compatibility.calls import list_library_names
from pyport.source.matlab.compatibility.catalog import REPLACEMENTS
from pyport.source.matlab.compatibility.unicode import has_unicode_data
from pyport.source.matlab.compatibility.unparsed import check_unparsed_code
from pyport.source.matlab.edits import Edit, PassContext
from pyport.source.matlab.overrides import apply_overrides
from pyport.source.matlab.rewrite import Pass, collect_edits, rewrite_helper, rewrite_main_script
from pyport.source.matlab.syntax import parse_matlab
from pyport.source.matlab.tracing import SiteCollector

MAIN_SCRIPT_NAME = "pyport_main_script.m"
_EVENT_FILE_ID = 15  # as pyport_serve_requests.m opens it
_LOCATING_FUNCTIONS = frozenset({"mfilename", "which", "dbstack"})  # in a helper, they lead to its rewritten copy
_OCTAVE_LIBRARY = re.compile(r"/(share|lib\w*(/[\w-]+)?)/octave/|/octave/api-v")


def is_library_path(path: Path) -> bool:
    return path.is_relative_to(PACKAGE_DIRECTORY / "engines") or bool(_OCTAVE_LIBRARY.search(f"{path.as_posix()}/"))


class Program(ReachableCode):
    def __init__(self, guard: FileGuard, required_files: Iterable[Path], extra_passes: Iterable[Pass] = ()) -> None:
        """`required_files` are called by computed names, as an earlier attempt at the run has shown."""
        super().__init__(guard, required_files, extra_passes)
        self.output_marker.event_file_id = _EVENT_FILE_ID
        self._dispatched_paths: set[Path] = set()
        self.sites: list[Site] = []  # of a traced run
        self.library_names: set[str] = set()  # the functions that the rewritten code needs from Octave
        self.has_unicode_data = False
        self.method_names: frozenset[str] = frozenset()
        self.notes: list[str] = []
        self.runtime_versions: dict[str, str] = {}

    def make_context(self, script: Script) -> PassContext:
        return PassContext(
            parse_matlab(script.text),
            script.path.name,
            self.user_names,
            self.has_unicode_data,
            self.method_names,
            not self.words.isdisjoint(("func2str", "char", "functions")),
            script is self.request.script,
        )

    def add_library_names(self, context: PassContext) -> None:
        self.library_names |= list_library_names(context)

    def add_directory(self, path: Path) -> Path:
        """Make a directory's files available, and give the path under which Octave must use it."""
        directory = self._paths.unmap_path(path)
        if is_library_path(directory) or directory.is_relative_to(self._paths.root.parent):
            return path
        mapped = self._mirror.copy_path(self._paths.map_path(path))
        if self.index_directory(directory):
            for name in self.library_names & REPLACEMENTS.keys():
                if directory / f"{name}.m" in self._files_by_name.get(name, ()):  # its calls were redirected earlier
                    self._mirror.replace_file(mapped / f"pyport_{name}.m", define_forwarder(name).encode())
            self._rewrite_reachable_files()
        return mapped

    def add_words(self, script: Script) -> None:
        super().add_words(script)
        if note := check_unparsed_code(script):
            self.notes.append(note)
        syntax = parse_matlab(script.text)
        if syntax.find("class_definition") or script.path.parent.name.startswith("@"):
            self.method_names |= syntax.function_names
        self.has_unicode_data |= has_unicode_data(syntax)

    def _rewrite_helper(self, script: Script) -> str:
        self._dispatched_paths.discard(script.path)
        context = self.make_context(script)
        return rewrite_helper(context, self._collect_edits(script, context))

    def add_dispatcher(self, name: str) -> None:
        """Hide the user's files of this name from Octave's library, which has a function of that name."""
        for path in self._files_by_name[name]:
            script, mapped = self.scripts.get(path), self._paths.map_path(path)
            is_class = script is not None and bool(parse_matlab(script.text).find("class_definition"))
            if path.parent in self.search_directories and path not in self._dispatched_paths and not is_class:
                self._dispatched_paths.add(path)
                if script:
                    self._mirror.replace_file(mapped.with_name(USER_PREFIX + path.name), mapped.read_bytes())
                self._mirror.replace_file(mapped, define_dispatcher(name, script.text if script else None).encode())

    def _collect_edits(self, script: Script, context: PassContext) -> list[Edit]:
        self.add_library_names(context)
        tracing_edits = SiteCollector(script, self.sites).edits if self.request.trace_limits else []
        return collect_edits(context, [lambda _: tracing_edits, *self._passes])

    def add_search_path(self) -> None:
        """Rewrite the files that the request's script reaches, in its own directory and on `matlab_path`."""
        self.add_words(self.request.script)
        for directory in (self.request.script.path.parent, *self.request.settings.matlab_path):
            self.add_directory(directory)
        if self.request.keeps_files and self._can_run_in_place():
            self.guard.use_original_directory()
            self._write_helpers(list(self.scripts))
        self.guard.copy_likely_inputs(self.guard.start_directory, self.literals)

    def describe_listings(self) -> str:
        """A text that is equal for two runs if Octave's cached listings of their search directories are."""
        directories = [self.guard.start_directory, *map(self._paths.map_path, self.request.settings.matlab_path)]
        listings = [(str(path), sorted(os.listdir(path))) for path in directories]
        code_paths = sorted(str(path) for paths in self._files_by_name.values() for path in paths)
        return hashlib.sha256(repr((self._mirror.generation, listings, code_paths)).encode()).hexdigest()

    def _can_run_in_place(self) -> bool:
        """Octave prefers the working directory's code to any other, so that must hold none that the run may call."""
        script_path = self.request.script.path
        helper_words = {word for script in self.scripts.values() for word in parse_matlab(script.text).words}
        if (
            self.words & (PATH_FUNCTIONS | EVALUATING_FUNCTIONS)
            or helper_words & _LOCATING_FUNCTIONS
            or self._required_files
        ):
            return False
        other_directories = [path for path in self.search_directories if path != script_path.parent]
        return not any(
            path in self.scripts or is_function_code(path.read_text("utf-8", "replace"))
            for paths in self._files_by_name.values()
            for path in paths
            if path != script_path and path.is_file() and _find_search_directory(path) not in other_directories
        )

    def write_main_script(self, directory: Path) -> None:
        """Write the script, with its local functions and the user's private ones in `directory`/private.

        There a local function shadows a built-in function for the script, and not for Octave's library.
        """
        script, settings = self.request.script, self.request.settings
        self.add_search_path()
        context = self.make_context(script)
        edits = [*apply_overrides(context, settings.params), *self._collect_edits(script, context)]
        body, functions = rewrite_main_script(context, edits)
        private_paths = list((script.path.parent / "private").glob("*.m"))
        (directory / "private" if functions or private_paths else directory).mkdir(parents=True)
        files = {f"private/{name}.m": code for name, code in functions.items() if name.isidentifier()}
        for name, code in (files | {MAIN_SCRIPT_NAME: body}).items():
            (directory / name).write_bytes(self.guard.redirect_literals(code).encode())
        for path in private_paths:
            if not (copy := directory / "private" / path.name).exists():
                self._paths.map_path(path).copy(copy)


def _find_search_directory(path: Path) -> Path:
    """The directory on the search path through which Octave finds the file at `path`."""
    return next(parent for parent in path.parents if parent.name != "private" and parent.name[:1] not in ("+", "@"))
