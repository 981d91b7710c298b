"""The user's .m files that a run can reach, rewritten into its mirror."""

import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pyport.engines.isolation.guard import FileGuard, list_literals
from pyport.model import limits
from pyport.model.call import ENTRY_NAME, Call
from pyport.model.script import Script, is_function_code
from pyport.model.settings import RunRequest
from pyport.model.values import Opaque, iterate_leaves
from pyport.source.matlab.capture import capture_calls
from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.output import OutputMarker
from pyport.source.matlab.perturbation import perturb_operands
from pyport.source.matlab.rewrite import Pass
from pyport.source.matlab.syntax import MatlabSyntax, parse_matlab
from pyport.source.reading import read_matlab

# With one of these, the directories or the functions that a run uses are not known in advance.
PATH_FUNCTIONS = frozenset({"addpath", "path", "cd", "chdir", "run"})
EVALUATING_FUNCTIONS = frozenset({"eval", "evalc", "evalin", "feval", "str2func"})
_CODE_SUFFIXES = (".m", ".oct", ".mex")


@lru_cache(maxsize=limits.COPY_ENTRY_COUNT)
def _join_path(directory: Path, name: str) -> Path:
    """Each run indexes every .m file, and making their Paths anew would take most of a small run's time."""
    return directory / name


def make_call_request(call: Call, arguments: list[Any], request_fields: dict[str, Any]) -> RunRequest:
    """The request for `call`, whose script names whatever the function and its converted `arguments` can reach."""
    function = call.function
    lines = [
        f"{function.name}();",
        *(leaf.description for leaf in iterate_leaves(arguments) if isinstance(leaf, Opaque)),
    ]
    if function.local_name and function.script:
        request_fields = request_fields | {"local_function": (function.script.path, function.local_name)}
    return RunRequest(Script(call.working_directory / function.name, "\n".join(lines)), call.settings, **request_fields)


class ReachableCode(ABC):
    """A file is rewritten once a rewritten file names it. All paths are the originals, not the mirror's."""

    def __init__(
        self, guard: FileGuard, required_files: Iterable[Path] = (), extra_passes: Iterable[Pass] = ()
    ) -> None:
        """`required_files` are rewritten although no code names them."""
        self.guard, self._mirror, self._paths = guard, guard.mirror, guard.mirror.paths
        self.request = request = guard.request
        self._required_files = set(required_files)
        if request.local_function:
            self._required_files.add(request.local_function[0])
        self._files_by_name: dict[str, list[Path]] = defaultdict(list)
        self.output_marker = OutputMarker()
        self.search_directories: list[Path] = []
        self.scripts: dict[Path, Script] = {}
        self.words: set[str] = set()
        self.literals: set[str] = set()
        self.syntaxes: list[MatlabSyntax] = []
        self._script_words: set[str] = set()  # the words that are not only variables
        self._passes: list[Pass] = [self.output_marker.mark_output]
        if request.perturbation:
            self._passes.append(perturb_operands)
        if request.capture_directory:
            self._passes.insert(0, partial(capture_calls, request.capture_directory))
        self._passes += extra_passes

    @abstractmethod
    def _rewrite_helper(self, script: Script) -> str:
        """The code that runs in place of `script`, which is not the request's own."""

    @property
    def user_names(self) -> frozenset[str]:
        """The functions, scripts, classes and packages in the search directories."""
        return frozenset(self._files_by_name)

    def make_context(self, script: Script) -> PassContext:
        return PassContext(parse_matlab(script.text), script.path.name, self.user_names)

    def index_directory(self, directory: Path) -> bool:
        """Add `directory` to the search directories. Returns whether it is a new one."""
        if directory in self.search_directories or not directory.is_dir():
            return False
        self.search_directories.append(directory)
        self._index_files(directory, "")
        return True

    def _index_files(self, directory: Path, package_name: str) -> None:
        code_names = []
        for name in os.listdir(directory):
            if name.endswith(_CODE_SUFFIXES):
                code_names.append(name)
            if name.endswith(".m"):
                self._files_by_name[package_name or name[:-2]].append(_join_path(directory, name))
            elif name == "private" and (directory / name).is_dir():
                self._index_files(directory / name, package_name)
            elif name[0] in "+@" and (directory / name).is_dir():
                self._index_files(directory / name, package_name or name[1:])
        self._mirror.copy_entries(self._paths.map_path(directory), code_names)

    def add_words(self, script: Script) -> None:
        syntax = parse_matlab(script.text)
        words = {
            Path(word).name.removesuffix(".m") if "/" in word or word.endswith(".m") else word for word in syntax.words
        }
        self.words |= words
        self.syntaxes.append(syntax)
        self._script_words |= words - {assignment.name for assignment in syntax.assignments}
        self.literals.update(list_literals(script.text))

    def _rewrite_reachable_files(self) -> None:
        paths = []
        while pending := self._list_reachable_files():
            paths += pending
            for path in pending:
                self.scripts[path] = read_matlab(path, self.request.settings.encoding)
                self.add_words(self.scripts[path])
        self._write_helpers(paths)

    def _write_helpers(self, paths: list[Path]) -> None:
        for path in paths:
            content = self.guard.redirect_literals(self._rewrite_helper(self.scripts[path]))
            self._mirror.replace_file(self._paths.map_path(path), content.encode())
            if self.request.local_function and path == self.request.local_function[0]:
                self._write_entry(path, self.request.local_function[1], content)

    def _write_entry(self, path: Path, name: str, content: str) -> None:
        """Write a public copy of the file `path`, whose first function forwards to its function `name`."""
        # Either every function of a file has an `end`, or none has.
        has_ends = any(
            child.type == "end" for node in parse_matlab(self.scripts[path].text).functions for child in node.children
        )
        lines = [f"function varargout = {ENTRY_NAME}(varargin)", f"[varargout{{1:nargout}}] = {name}(varargin{{:}});"]
        lines += ["end" if has_ends else "", content]
        directory = path.parent.parent if path.parent.name == "private" else path.parent
        self._mirror.replace_file(self._paths.map_path(directory) / f"{ENTRY_NAME}.m", "\n".join(lines).encode())

    def _list_reachable_files(self) -> list[Path]:
        names = self._files_by_name.keys() if self._required_files else self._files_by_name.keys() & self.words
        candidates = ((name, path) for name in names for path in self._files_by_name[name])
        return sorted(path for name, path in candidates if path not in self.scripts and self._is_reachable(name, path))

    def _is_reachable(self, name: str, path: Path) -> bool:
        is_named = name in self.words or path in self._required_files
        if not is_named or path == self.request.script.path or not path.is_file():
            return False
        # `f = f()` calls a function, but no variable names a script.
        is_called = name in self._script_words or path in self._required_files
        return is_called or is_function_code(path.read_text("utf-8", "replace"))
