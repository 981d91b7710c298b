"""Find the pairs of a project from `[tool.pyport]`, or else the bundled examples."""

import difflib
import tomllib
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from pyport.config.library import LIBRARY_KEYS, LibraryConfig, read_library_config
from pyport.config.options import apply_options
from pyport.model.errors import PyportError, suggest_name
from pyport.model.script import PACKAGE_DIRECTORY, PYTHON_SUFFIXES
from pyport.model.settings import Settings
from pyport.source.matlab.file_kinds import is_script_code

_DEFAULT_DIRECTORIES = {"matlab": "matlab_ref", "ports": "ports", "fixtures": "fixtures", "lessons": "lessons"}
_KEYS = [*_DEFAULT_DIRECTORIES, "matlab_path", "engine", "exclude", "pairs", *LIBRARY_KEYS]
_parse_toml = lru_cache(maxsize=8)(tomllib.loads)  # each call of the API finds its project again


@dataclass(frozen=True)
class Pair:
    name: str
    matlab: Path
    port: Path
    golden: Path
    lesson: Path
    settings: Settings

    def require_file(self, path: Path) -> Path:
        if not path.is_file():
            raise PyportError(
                f"the pair {self.name} lacks {path}. Add the file, or list the name under `exclude` in [tool.pyport]."
            )
        return path


@dataclass(frozen=True)
class Project:
    pairs: dict[str, Pair]
    settings: Settings  # those that all pairs share
    fixtures_directory: Path
    is_bundled: bool = False
    library: LibraryConfig = field(default_factory=LibraryConfig)

    def get_pair(self, name: str) -> Pair:
        if name not in self.pairs:
            advice = suggest_name(name, self.pairs)
            if name in _read_examples().pairs:
                directory = self.settings.project_directory
                advice = f"To use the bundled example, work outside the project in {directory}."
            raise PyportError(f"there is no pair named {name!r}. {advice}")
        return self.pairs[name]

    def select_pairs(self, names: list[str]) -> list[Pair]:
        if not self.pairs and self.library.python_modules:
            raise PyportError("there are no pairs of scripts. For a library, run `pyport check --functions`.")
        if not self.pairs:
            raise PyportError(
                "there are no pairs: the `matlab` directory of [tool.pyport] has no script that is not excluded."
            )
        return [self.get_pair(name) for name in dict.fromkeys(names or self.pairs)]


def find_project(start_directory: Path | None = None) -> Project:
    """The project of the nearest pyproject.toml with a `[tool.pyport]` table, from the working directory upwards."""
    start_directory = start_directory or Path.cwd()
    for directory in (start_directory, *start_directory.parents):
        path = directory / "pyproject.toml"
        if path.is_file():
            try:
                document = _parse_toml(path.read_text(encoding="utf-8-sig"))
            except ValueError as error:
                raise PyportError(f"{path} is not valid UTF-8 TOML: {error}") from None
            tools = document.get("tool", {})
            if isinstance(tools, dict) and "pyport" in tools:
                return _read_project(directory, tools["pyport"], f"{path}, [tool.pyport]: ")
            _refuse_mistyped_table(path, document)
    return _read_examples()


def _read_examples() -> Project:
    # The wheel holds the examples inside the package, and a checkout holds them beside it.
    root = PACKAGE_DIRECTORY if (PACKAGE_DIRECTORY / "matlab_ref").is_dir() else PACKAGE_DIRECTORY.parent
    return _read_project(root, {"ports": str(PACKAGE_DIRECTORY / "ports")}, "", is_bundled=True)


def _refuse_mistyped_table(path: Path, document: dict[str, Any]) -> None:
    """Otherwise a check would pass on the bundled examples."""
    tables = [(f"{key}.", table) for key, table in document.items() if key.lower() in ("tool", "tools")]
    for prefix, table in [("", document), *tables]:
        if not isinstance(table, dict):
            continue
        for key in table:
            if difflib.get_close_matches(key.lower(), ["pyport"], cutoff=0.8):
                raise PyportError(f"{path} has the table [{prefix}{key}]. Did you mean [tool.pyport]?")


def _require_type(value: Any, expected_type: type, location: str) -> Any:
    if not isinstance(value, expected_type):
        expectation = {"dict": "a table", "list": "a list", "str": "a path in quotes"}[expected_type.__name__]
        raise PyportError(f"{location}expected {expectation}, not {value!r}")
    return value


def _read_project(root: Path, table: Any, location: str, is_bundled: bool = False) -> Project:
    for key in _require_type(table, dict, location):
        if key not in _KEYS:
            raise PyportError(
                f"{location}there is no key {key!r}. {suggest_name(key, _KEYS)} "
                "The settings of a pair go under [tool.pyport.pairs.NAME]."
            )
    matlab, ports, fixtures, lessons = (
        root / _require_type(table.get(key, default), str, f"{location}{key}: ")
        for key, default in _DEFAULT_DIRECTORIES.items()
    )
    # A library has functions on its matlab_path, and may have no scripts.
    if not matlab.is_dir() and ("matlab" in table or table.keys().isdisjoint(("matlab_path", "python_modules"))):
        raise PyportError(f'{location}{matlab} is not a directory. Set `matlab = "..."` to the one with your .m files.')
    base_settings = Settings(project_directory=None if is_bundled else root)
    settings = apply_options(base_settings, {key: table.get(key) for key in ("matlab_path", "engine")}, location, root)
    # Only keywords matter here, so a file in another encoding can still be listed.
    scripts = {path.stem: path for path in matlab.glob("[!.]*.mlx")} | {
        path.stem: path for path in matlab.glob("[!.]*.[mM]") if is_script_code(path.read_text("utf-8", "replace"))
    }
    # A golden whose script has gone is still a pair, so that it fails instead of dropping out of the check.
    names = sorted(set(scripts) | {path.parent.name for path in fixtures.glob("*/manifest.json")})
    excluded_names = _require_type(table.get("exclude", []), list, f"{location}exclude: ")
    pair_tables = _require_type(table.get("pairs", {}), dict, f"{location}pairs: ")
    for name in map(str, [*excluded_names, *pair_tables]):
        if name not in names:
            raise PyportError(f"{location}no script in {matlab} is named {name!r}. {suggest_name(name, names)}")
    pairs = {}
    for name in names:
        pair_location = f"{location}pairs.{name}: "
        options = dict(_require_type(pair_tables.get(name, {}), dict, pair_location))
        default_port = next((f"{name}{s}" for s in PYTHON_SUFFIXES if (ports / f"{name}{s}").exists()), f"{name}.py")
        port = ports / _require_type(options.pop("port", default_port), str, pair_location)
        if port.suffix not in PYTHON_SUFFIXES:
            raise PyportError(f"{pair_location}port: expected a .py or .ipynb file, not {port.name}")
        pair_settings = apply_options(settings, options, pair_location, root)
        if name not in excluded_names:
            script = scripts.get(name, matlab / f"{name}.m")
            pairs[name] = Pair(name, script, port, fixtures / name, lessons / name, pair_settings)
    return Project(pairs, settings, fixtures, is_bundled, read_library_config(table, location))
