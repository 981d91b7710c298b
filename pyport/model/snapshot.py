"""Everything that a run makes observable."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pyport.model.errors import suggest_name
from pyport.model.figure import Figure
from pyport.model.golden import Dependencies
from pyport.model.script import Script
from pyport.model.trace import Trace
from pyport.model.transcript import Transcript
from pyport.model.values import Array

# K in |ref − port| ≤ rtol·|ref| + atol + K·σ. Three samples underestimate σ for some elements of a large array.
SIGMA_FACTOR = 256


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """How far rounding moves each number of a Snapshot (σ). Each field mirrors the Snapshot's, and may omit zeros."""

    variables: dict[str, Any] = field(default_factory=dict)
    figures: list[Figure] | None = None
    output: Array | None = None  # one σ for each token of the text
    files: dict[str, Any] = field(default_factory=dict)
    unstable_names: tuple[str, ...] = ()  # variables that rounding alone changes by more than a small amount
    failure_reason: str = ""  # why nothing was measured


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot(Mapping[str, Any]):
    """A mapping of variables, with the other observables and their provenance.

    `snapshot[name]` gives a 1×1 as a number and a row or column as a 1-D array, from either language.
    `snapshot.variables[name]` keeps the script's own shape.
    """

    variables: dict[str, Any]
    label: str
    engine: str = ""  # empty for saved values, of which only the variables are known
    figures: list[Figure] = field(default_factory=list)
    transcript: Transcript | None = None  # None if the output and the files were not recorded
    files: dict[str, Any] = field(default_factory=dict)  # a Transcript, a dict of values, an array or an Opaque
    script: Script | None = None
    seed: int = 0
    params: dict[str, Any] = field(default_factory=dict)
    deleted_files: tuple[str, ...] | None = None  # None if deletions were not recorded
    drew_random: bool = False
    random_modules: tuple[str, ...] = ()  # NUMPY_RANDOM and Python's `random`, if a port used them
    notes: tuple[str, ...] = ()
    timings: dict[str, Array] = field(default_factory=dict)  # by path: the elements of an array that are timings
    dependencies: Dependencies = field(default_factory=Dependencies)
    runtime_versions: dict[str, str] = field(default_factory=dict)
    # By function name: a call that nothing has verified against MATLAB, such as "place(matrix, matrix, vector)".
    unverified_calls: dict[str, str] = field(default_factory=dict)
    is_repeatable: bool = True  # False if the run started a process or wrote outside its directory
    sensitivity: Sensitivity | None = None
    error: str = ""  # what a function raised; it then has no variables
    modified_arguments: tuple[str, ...] = ()  # how a port changed each argument that it did not leave as it was
    argument_numbers: tuple[Array, ...] = ()  # the numeric parts of a recorded call's arguments
    arguments: tuple[Any, ...] = ()  # of a captured call
    trace: Trace | None = None

    @property
    def is_live(self) -> bool:
        """Whether it comes from a run of a .m file. A golden has no search directories."""
        return bool(self.dependencies.search_directories)

    @property
    def output(self) -> str:
        return self.transcript.text if self.transcript else ""

    def __getitem__(self, name: str) -> Any:
        if name not in self.variables:
            raise KeyError(f"{self.label} left no variable {name}. {suggest_name(str(name), self.variables)}")
        value = self.variables[name]
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufc" and value.size in (1, *value.shape):
            return value.flat[0] if value.size == 1 else value.ravel()
        return value

    def __contains__(self, name: object) -> bool:
        return name in self.variables

    def __iter__(self) -> Iterator[str]:
        return iter(self.variables)

    def __len__(self) -> int:
        return len(self.variables)

    def __repr__(self) -> str:
        return f"<Snapshot of {self.label}: {len(self)} variables, {len(self.figures)} figures>"
