"""The user's reachable code, with only the rewriting that observes it, and the data that it may read."""

import re
from collections.abc import Iterator
from fnmatch import translate
from pathlib import Path

from pyport.engines.octave.protocol import Events
from pyport.engines.reachable_code import EVALUATING_FUNCTIONS, PATH_FUNCTIONS, ReachableCode
from pyport.model.script import PYTHON_SUFFIXES, Script
from pyport.source.matlab.edits import Edit
from pyport.source.matlab.overrides import apply_overrides
from pyport.source.matlab.rewrite import observe_file
from pyport.storage.manifest import MANIFEST_NAME
from pyport.storage.matfile import is_matlab_name

_COPY_NAME = "pyport_main_script"
_PROCESS_FUNCTIONS = frozenset({"system", "dos", "unix"})
_FORMAT_FIELD = re.compile(r"%[-+0-9.]*[a-z]")


class ObservedProgram(ReachableCode):
    """MATLAB announces no file before it uses it, so everything that the code may use is copied in advance."""

    def prepare_files(self) -> None:
        request = self.request
        self.add_words(request.script)
        for directory in (request.script.path.parent, *request.settings.matlab_path):
            self.index_directory(directory)
        self._rewrite_reachable_files()
        self.guard.copy_likely_inputs(self.guard.start_directory, self.literals)
        paths = self.guard.copy_project()
        for directory in request.settings.matlab_path:
            paths += self.guard.copy_tree(directory)
        self._files = [path for path in dict.fromkeys(paths) if path.is_file()]
        if self.words & PATH_FUNCTIONS:
            for directory in sorted({path.parent for path in self._files if path.suffix == ".m"}):
                if not any(part[0] in "+@" or part == "private" for part in directory.parts[-2:]):
                    self.index_directory(directory)
            self._rewrite_reachable_files()
        self.guard.copy_likely_inputs(self.guard.start_directory, self.literals)

    def _rewrite_helper(self, script: Script) -> str:
        return self._observe_script(script, [])

    def _observe_script(self, script: Script, edits: list[Edit]) -> str:
        return observe_file(self.make_context(script), edits, self._passes)

    def write_main_script(self) -> str:
        """Write the script into the start directory. Returns the name that runs it."""
        script = self.request.script
        overrides = list(apply_overrides(self.make_context(script), self.request.settings.params))
        code = self.guard.redirect_literals(self._observe_script(script, overrides))
        name = script.path.stem if is_matlab_name(script.path.stem) and script.path.suffix == ".m" else _COPY_NAME
        self._mirror.replace_file(self.guard.start_directory / f"{name}.m", code.encode())
        return name

    @property
    def is_repeatable(self) -> bool:
        """False if the code may start a process, or may write outside the project."""
        may_write = any(word in ("fopen", "save") or "write" in word for word in self.words)
        absolute_paths = (Path(text) for text in self.literals if len(text) > 1 and Path(text).is_absolute())
        names_outside_path = any(not path.is_relative_to(self.guard.project_directory) for path in absolute_paths)
        return not (self.words & _PROCESS_FUNCTIONS or (may_write and names_outside_path))

    def list_possible_reads(self) -> Events:
        """A `read` event for each file that a text of the code may name, and a `pattern` event for each wildcard."""
        start_directory = self.request.script.path.parent
        paths = [*filter(Path.is_file, self.guard.iterate_named_paths()), *self._iterate_named_data()]
        directories = {start_directory, *(path.parent for path in paths)}
        if self.words & EVALUATING_FUNCTIONS:
            paths += [path for path in self._files if path.suffix == ".m" and path.parent in self.search_directories]
        events = [("read", str(path)) for path in paths]
        if "dir" in self.words:
            wildcards = [text for text in self.literals if "*" in text]
            events += [("pattern", str(directory / text)) for text in wildcards for directory in directories]
        return events

    def _iterate_named_data(self) -> Iterator[Path]:
        texts = {text for text in self.literals | self.words if text.isprintable()}
        name_pattern = re.compile("|".join(translate(pattern) for text in texts for pattern in _list_patterns(text)))
        golden_directories = {path.parent for path in self._files if path.name == MANIFEST_NAME}
        for path in self._files:
            is_data = path.suffix not in (".m", *PYTHON_SUFFIXES) and path.parent not in golden_directories
            is_listed = "dir" in self.words and path.parent.name in self.literals
            if is_data and (is_listed or name_pattern.match(path.name)):
                yield path


def _list_patterns(text: str) -> list[str]:
    """The file names that `text` may give: whole, without an extension, as a format, or as a computed name's end."""
    name = _FORMAT_FIELD.sub("*", re.split(r"[/\\]", text)[-1]).replace("[", "[[]")
    if not re.search(r"\w", name):
        return []
    if re.search(r"\.[A-Za-z]\w*$", name):
        return [name if name[0].isalnum() else f"*{name}"]
    return [] if "*" in name else [name, f"{name}.*"]
