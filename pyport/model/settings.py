"""How one pair is run and compared, and the request that an engine receives."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from pyport.model import limits
from pyport.model.script import Script

EVERY_NAME = "*"
ENGINE_NAMES = ("octave", "matlab")
SIGN_GROUP_SEPARATOR = ","  # in an entry of `up_to_sign`, between names that share their signs
OUTPUT_NAME = "output"  # what options and reports call the printed output
NUMPY_RANDOM = "np.random"  # what reports call NumPy's generators
LIST_OPTION_KEYS = ("allow", "trust")  # the options that only remove a review item, and change no comparison


class Option(NamedTuple):
    """One entry of the Settings field `key`: a flag, a `name` in a list, or a `name` and its `value` in a table."""

    key: str
    name: str = ""
    value: float | str | None = None

    def list_words(self) -> list[str]:
        """The option as it is written on a command line."""
        flag = f"--{self.key.replace('_', '-')}"
        if self.value is None:
            return [flag, self.name] if self.name else [flag]
        return [flag, f"{self.name}={self.value:g}" if isinstance(self.value, float) else f"{self.name}={self.value}"]


@dataclass(frozen=True)
class Settings:
    params: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    timeout: float = limits.TIMEOUT_SECONDS
    encoding: str = "utf-8"
    matlab_path: tuple[Path, ...] = ()
    engine: str = ENGINE_NAMES[0]
    rtol: dict[str, float] = field(default_factory=dict)
    atol: dict[str, float] = field(default_factory=dict)
    ignore: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    rename: dict[str, str] = field(default_factory=dict)
    up_to_sign: tuple[str, ...] = ()
    zero_based: tuple[str, ...] = ()
    figures: bool = True
    allow: tuple[str, ...] = ()  # accepted review items, as KIND:NAME
    trust: tuple[str, ...] = ()  # unverified toolbox functions whose results count as MATLAB's
    shared_random: bool = False
    shared_seed: int | None = None  # with shared_random, it replaces the port's own seeds
    project_directory: Path | None = None

    @property
    def sign_names(self) -> list[str]:
        """Every name in `up_to_sign`, alone or in a group."""
        return [name for entry in self.up_to_sign for name in entry.split(SIGN_GROUP_SEPARATOR)]

    def add_options(self, options: Iterable[Option]) -> Self:
        """These settings with `options` applied, later ones last."""
        changes: dict[str, Any] = {}
        for key, name, value in options:
            current = changes.get(key, getattr(self, key))
            if value is not None:
                changes[key] = current | {name: value}
            else:
                changes[key] = (*current, name) if name else True
        return replace(self, **changes)

    def get_protected_directory(self, directory: Path) -> Path:
        """What a run in `directory` must not change: the project if it is inside one, or else that directory."""
        project_directory = self.project_directory
        return project_directory if project_directory and directory.is_relative_to(project_directory) else directory

    def get_skip_reason(self, *names: str) -> str:
        """Why the user excluded the item that has these names, or '' if it is compared."""
        if set(names) & set(self.ignore):
            return "ignored"
        return "not in --only" if self.only and not set(names) & set(self.only) else ""


@dataclass(frozen=True)
class Perturbation:
    """How a run that measures rounding sensitivity moves its inexact operands."""

    sample: int  # from 1; selects the signs
    ulp_count: int


@dataclass(frozen=True)
class TraceLimits:
    event_count: int  # for each site
    skipped_count: int  # a reference stops after this many executions beyond `event_count`
    byte_count: int
    seconds: float


@dataclass(frozen=True)
class RunRequest:
    script: Script
    settings: Settings
    keeps_files: bool = False  # the run's writes and deletions are applied to the user's directory
    perturbation: Perturbation | None = None
    trace_limits: TraceLimits | None = None  # if given, the Snapshot holds a Trace and nothing else
    capture_directory: Path | None = None  # where the run saves the arguments of its function calls
    local_function: tuple[Path, str] | None = None  # the file and the name of one that the run calls from outside
    edited_modules: tuple[Script, ...] = ()  # a port imports these in place of the files at their paths
