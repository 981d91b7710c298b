"""Resolve a function's name, its arguments and its options to a Call."""

import contextlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyport.config.call_options import apply_call_options
from pyport.config.library import LibraryConfig
from pyport.conversion.arguments import Expression, RemoteObject
from pyport.engines.isolation.mirror import Signature, read_signature
from pyport.model.call import VARARGOUT, Call, CallSettings, Function
from pyport.model.errors import PyportError, format_count
from pyport.source.matlab.functions import find_function_file, read_function
from pyport.source.reading import read_matlab


def separate_input_conventions(settings: CallSettings, function: Function) -> CallSettings:
    """`settings` with the inputs of `function` that `zero_based` names in `zero_based_inputs`."""
    if not (inputs := tuple(name for name in settings.zero_based if name in function.input_names)):
        return settings
    outputs = tuple(name for name in settings.zero_based if name not in inputs or name in function.output_names)
    return replace(settings, zero_based=outputs, zero_based_inputs=inputs)


class CallResolver:
    def __init__(self, settings: CallSettings, config: LibraryConfig) -> None:
        self.settings, self._config = settings, config
        # Each function with its working directory, and the signatures of the paths that decide which file it is.
        self._cache: dict[tuple[Any, ...], tuple[Function, Path, dict[str, Signature | None]]] = {}

    def resolve_call(
        self, name: str, arguments: tuple[Any, ...], options: Mapping[str, Any], keys: Iterable[str]
    ) -> Call:
        """`keys` are the options that the caller accepts."""
        settings = apply_call_options(self.settings, options, keys)
        function, working_directory = self._find_function(self._qualify_method(name, arguments, settings), settings)
        if self._config.shared_options or self._config.function_tables:
            settings = self._config.apply_conventions(self.settings, function.name, function)
            settings = apply_call_options(settings, options, keys)
        settings = separate_input_conventions(settings, function)
        nargout = options.get("nargout", self._config.get_table(function.name).get("nargout"))
        if nargout is None:
            nargout = function.default_nargout
            if VARARGOUT in function.output_names:
                settings = replace(settings, is_nargout_assumed=True)
        elif nargout > len(function.output_names) and VARARGOUT not in function.output_names:
            raise PyportError(
                f"nargout is {nargout}, and {name} has {format_count(len(function.output_names), 'output')}."
            )
        return Call(function, arguments, nargout, settings, working_directory)

    def _qualify_method(self, name: str, arguments: tuple[Any, ...], settings: CallSettings) -> str:
        """`Class.name` if `name` is a method of the first argument's class, and otherwise `name`."""
        owner = arguments[0] if arguments else None
        owner = owner.code if isinstance(owner, Expression) else owner
        if isinstance(owner, RemoteObject) and owner.class_name:
            with contextlib.suppress(PyportError):
                if self._find_function(f"{owner.class_name}.{name}", settings)[0].script:
                    return f"{owner.class_name}.{name}"
        return name

    def _find_function(self, name: str, settings: CallSettings) -> tuple[Function, Path]:
        key = (str(name), os.getcwd(), settings.matlab_path, settings.encoding)  # noqa: PTH109 - a Path hashes slowly
        entry = self._cache.get(key)
        if (
            not entry
            or (not entry[0].script and "." in name)
            or any(read_signature(path) != signature for path, signature in entry[2].items())
        ):
            directories = (Path.cwd(), *settings.matlab_path)
            path = find_function_file(name, directories)
            signatures = {str(item): read_signature(str(item)) for item in (*directories, path) if item}
            function = read_function(name, read_matlab(path, settings.encoding)) if path else Function(name)
            entry = self._cache[key] = function, directories[0], signatures
        return entry[:2]
