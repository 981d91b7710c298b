"""One call of a MATLAB function, and the conventions by which its port's outputs may differ."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pyport.model.script import Script
from pyport.model.settings import Settings

VARARGIN, VARARGOUT = "varargin", "varargout"
ENTRY_NAME = "pyport_entry"  # of the generated file through which a local or private function is called


@dataclass(frozen=True)
class Function:
    name: str  # with its packages, as `stats.robust.fit`
    script: Script | None = None  # None for a function of Octave's
    input_names: tuple[str, ...] = ()
    output_names: tuple[str, ...] = (VARARGOUT,)
    target: str = ""  # what an engine calls, if not `name`: another name, or the code of a handle
    local_name: str = ""  # of a local or private function, in its file
    class_name: str = ""  # of a constructor or a method
    has_options: bool = False  # its `varargin` stands for the name-value arguments of an `arguments` block

    @property
    def engine_target(self) -> str:
        return self.target or self.name

    @property
    def default_nargout(self) -> int:
        """Every named output, or else one."""
        return len(self.output_names) - (len(self.output_names) > 1 and self.output_names[-1] == VARARGOUT)

    def list_output_names(self, count: int) -> list[str]:
        names = [name for name in self.output_names if name != VARARGOUT]
        return [*names, *(f"{VARARGOUT}{{{index + 1}}}" for index in range(count - len(names)))][:count]


@dataclass(frozen=True)
class CallSettings(Settings):
    """`only` and `rename` may name fields, and `rename` gives the port's name for the last part of a path."""

    normalize: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    raises: bool = False  # a call on which both raise an error passes
    compare_as: Callable[..., Any] | None = None  # its result for all outputs is compared in their place
    vectors: str = "row"  # what a 1-D array is in MATLAB; with "matrix", captured vectors stay 2-D
    name_value: str = "positional"  # or "keywords"
    pages: str = "last"  # or "first": where the port expects the third dimension of an argument
    zero_based_inputs: tuple[str, ...] = ()
    is_nargout_assumed: bool = False  # the function has `varargout`, and the user gave no `nargout`


@dataclass(frozen=True, eq=False)
class Call:
    function: Function
    arguments: tuple[Any, ...]  # as the user gave them
    nargout: int
    settings: CallSettings
    working_directory: Path

    @property
    def output_names(self) -> list[str]:
        return self.function.list_output_names(self.nargout)

    @property
    def has_columns(self) -> bool:
        return self.settings.vectors == "column"

    def replace_settings(self, settings: Settings) -> Call:
        assert isinstance(settings, CallSettings)
        return replace(self, settings=settings)

    def replace_timeout(self, timeout: float) -> Call:
        return replace(self, settings=replace(self.settings, timeout=timeout))


@dataclass(frozen=True, eq=False)
class Port:
    function: Callable[..., Any]
    arguments: tuple[Any, ...] | Callable[..., tuple[Any, ...]] | None = None  # None for those of the Call
    keywords: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))
