"""Apply the conventions that the user states for the port's values."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from pyport.comparison.containers import stack_items
from pyport.comparison.names import match_names
from pyport.comparison.option_names import list_field_paths
from pyport.comparison.tolerance import allow_residues
from pyport.conversion.arguments import convert_output
from pyport.conversion.workspace import convert_workspace
from pyport.model.blocks import find_max_magnitude
from pyport.model.call import CallSettings
from pyport.model.errors import PyportError, suggest_name
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import is_numeric, is_vector, iterate_arrays, map_items

COMBINED_NAME = "compare_as"

type Transform = Callable[[Any], Any]


def apply_conventions(
    reference: Snapshot, port: Snapshot, settings: CallSettings
) -> tuple[Snapshot, Snapshot, Settings]:
    """`reference`, `port` and `settings` with the conventions of `settings` applied, for a plain comparison."""
    if not (settings.rename or settings.zero_based or settings.normalize or settings.only):
        return reference, port, settings
    paths = _list_paths(reference.variables)
    only_fields = [path for path in settings.only if "." in path and path.partition(".")[0] in reference]
    options = {"rename": settings.rename, "zero_based": settings.zero_based, "normalize": settings.normalize}
    for option, names in (options | {"only": only_fields}).items():
        for name in names:
            if name not in paths:
                raise PyportError(f"{option}: {reference.label} returns no {name}. {suggest_name(name, paths)}")
    expected, actual = reference.variables, port.variables
    sigmas = reference.sensitivity.variables if reference.sensitivity else {}
    for path, port_name in sorted(settings.rename.items()):
        parent, _, name = path.rpartition(".")
        if parent:
            actual = _transform_path(actual, parent, partial(_rename_field, port_name, name))
    actual = shift_indices(actual, settings.zero_based)
    for path, normalize in settings.normalize.items():
        transform = partial(_normalize_value, path, normalize)
        expected, actual = (_transform_path(values, path, transform) for values in (expected, actual))
        sigmas = _transform_path(sigmas, path, lambda _: None)  # σ describes the elements as they were returned
    sensitivity = reference.sensitivity and replace(reference.sensitivity, variables=sigmas)
    plain_settings = replace(
        settings,
        rename={},
        zero_based=(),
        only=tuple(path.partition(".")[0] if path in only_fields else path for path in settings.only),
        ignore=(*settings.ignore, *_list_other_fields(only_fields, _list_paths(expected) + _list_paths(actual))),
    )
    return (
        replace(reference, variables=expected, sensitivity=sensitivity),
        replace(port, variables=actual),
        plain_settings,
    )


def combine_outputs(
    reference: Snapshot, port: Snapshot, settings: CallSettings
) -> tuple[Snapshot, Snapshot, CallSettings]:
    """The Snapshots with the results of `compare_as` as their only variables, and the settings for those."""

    def combine_values(outputs: dict[str, Any]) -> dict[str, Any]:
        assert settings.compare_as
        result = settings.compare_as(*(_prepare_value(outputs[name]) for name in reference))
        items = result if isinstance(result, tuple) else (result,)
        if not items or any(item is None for item in items):
            raise ValueError("it must return the values to compare")
        names = [COMBINED_NAME] if len(items) == 1 else [f"{COMBINED_NAME}_{index + 1}" for index in range(len(items))]
        return convert_workspace(dict(zip(names, items, strict=True)))

    try:
        expected = combine_values(reference.variables)
    except Exception as error:
        raise PyportError(f"compare_as: the function raised {type(error).__name__}: {error}") from error
    try:
        port = replace(port, variables=combine_values(shift_indices(port.variables, settings.zero_based)))
    except Exception as error:
        port = replace(port, variables={}, error=f"compare_as rejects the port's outputs: {error!r}")
    # σ describes the outputs as they were returned, so the allowance comes from their magnitude.
    scale = max(map(find_max_magnitude, iterate_arrays(reference.variables)), default=0.0)
    settings = allow_residues(settings, {name: item for name, item in expected.items() if is_numeric(item)}, scale)
    sensitivity = reference.sensitivity and replace(reference.sensitivity, variables={})
    reference = replace(reference, variables=expected, sensitivity=sensitivity)
    return reference, port, replace(settings, zero_based=(), rename={}, compare_as=None)


def shift_indices(variables: dict[str, Any], paths: tuple[str, ...]) -> dict[str, Any]:
    """The port's variables, with the 0-based values at `paths` counted from 1."""
    for path in paths:
        variables = _transform_path(variables, path, add_one)
    return variables


def _list_paths(variables: dict[str, Any]) -> list[str]:
    return [*variables, *dict.fromkeys(p for name, value in variables.items() for p in list_field_paths(value, name))]


def _list_other_fields(only_fields: list[str], paths: list[str]) -> list[str]:
    """The fields beside those that `only` selects."""
    parents = {path.rsplit(".", count)[0] for path in only_fields for count in range(1, path.count(".") + 1)}
    return [
        path
        for path in dict.fromkeys(paths)
        if path.rpartition(".")[0] in parents and path not in parents and path not in only_fields
    ]


def _transform_path(value: Any, path: str, transform: Transform) -> Any:
    """`value` with the part at `path` transformed, in each element of any cell or struct array on the way."""
    name, _, rest = path.partition(".")

    def transform_field(item: Any) -> Any:
        return _transform_path(item, rest, transform) if rest else transform(item)

    if isinstance(value, list):
        return [_transform_path(item, path, transform) for item in value]
    if isinstance(value, np.ndarray) and value.dtype == object:
        return map_items(value, lambda item, _: _transform_path(item, path, transform))
    keys = value if isinstance(value, dict) else getattr(getattr(value, "dtype", None), "names", None) or ()
    key = match_names([name], keys).get(name)
    return map_items(value, lambda item, field: transform_field(item) if field == key else item)


def _rename_field(port_name: str, name: str, value: Any) -> Any:
    if isinstance(value, dict):
        return type(value)({name if key == port_name else key: item for key, item in value.items()})
    if isinstance(value, list):
        return [_rename_field(port_name, name, item) for item in value]
    return value


def add_one(value: Any, _: str = "") -> Any:
    if is_numeric(value):
        return value if value.dtype == bool else np.asarray(value + 1.0)
    return list(map(add_one, value)) if isinstance(value, list) else map_items(value, add_one)


def _prepare_value(value: Any) -> Any:
    """A copy of `value` for a function of the user's, in which a vector from either language is 1-D."""
    if isinstance(value, list) and (stacked := stack_items(value)) is not None:
        value = stacked
    if is_numeric(value):
        return value.flatten() if is_vector(value.shape) else value.copy()
    return convert_output(value)


def _normalize_value(path: str, normalize: Transform, value: Any) -> Any:
    try:
        result = normalize(_prepare_value(value))
    except Exception as error:
        raise PyportError(f"normalize: the function for {path} raised {type(error).__name__}: {error}") from error
    if result is None:
        raise PyportError(f"normalize: the function for {path} returned None. It must return the normalized value.")
    return convert_workspace({path: result})[path]
