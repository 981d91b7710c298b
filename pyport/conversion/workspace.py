"""Convert Python values to the types of a Snapshot."""

import dataclasses
import datetime
import enum
import numbers
import os
import sys
import types
from collections import deque
from collections.abc import Mapping
from typing import Any

import numpy as np

from pyport.model import limits
from pyport.model.errors import PyportError
from pyport.model.values import (
    SYSTEM_FIELD,
    Array,
    Instance,
    Members,
    Opaque,
    Table,
    format_key,
    format_times,
    is_numeric,
    is_sparse,
    make_cell,
)


def convert_workspace(variables: Mapping[Any, Any]) -> dict[str, Any]:
    """Python variables in the types of model/values.py, within the size and nesting limits."""
    converter = _Converter()
    workspace = {}
    for name, value in variables.items():
        converter.name = str(name)
        try:
            workspace[str(name)] = converter.convert_item(value, 0)
        except PyportError, MemoryError:
            raise
        # Reading runs the object's own code, which fails on a closed np.load archive, for one.
        except Exception:
            workspace[str(name)] = Opaque(f"a Python {type(value).__name__} that cannot be read")
    return workspace


_SCALAR_TYPES = (int, float, complex, np.number, np.bool_)


class _Converter:
    def __init__(self) -> None:
        self.name = ""
        self.byte_count = 0
        self.instances: dict[int, tuple[Any, Instance | Opaque]] = {}  # holding each object keeps its id unique

    def convert_item(self, value: Any, depth: int) -> Any:
        if depth > limits.NESTING:
            raise PyportError(f"the variable {self.name} {limits.TOO_DEEP}")
        result = self._convert_value(value, depth + 1)
        self.byte_count += result.nbytes if isinstance(result, np.ndarray) else 64
        if self.byte_count > limits.WORKSPACE_BYTES:
            raise PyportError(f"with the variable {self.name}, the workspace {limits.TOO_LARGE}")
        return result

    def _convert_value(self, value: Any, depth: int) -> Any:
        if isinstance(value, np.ndarray | np.number | np.bool_ | np.void):
            return self._convert_array(value, depth)
        if isinstance(value, str | os.PathLike):
            return str(value)
        if isinstance(value, numbers.Number):
            array = np.asarray(value)
            return array if is_numeric(array) else self._convert_to_float(value)
        if value is None:
            return np.empty((0, 0))
        if isinstance(value, Opaque):
            return value
        if is_sparse(value):
            return value.tocsc() if value.ndim == 2 else value.toarray()
        if (fields := get_fields(value)) is not None:
            return {format_key(key): self.convert_item(item, depth) for key, item in fields.items()}
        if isinstance(value, datetime.date | datetime.timedelta):
            is_duration = isinstance(value, datetime.timedelta)
            return self._convert_array(np.array(value, "timedelta64[us]" if is_duration else "datetime64[us]"), depth)
        if isinstance(value, enum.Enum):
            return value.name
        return self._convert_container(value, depth)

    def _convert_container(self, value: Any, depth: int) -> Any:
        if isinstance(value, list | tuple | deque | range):
            if (flat := _convert_numbers(value)) is not None:
                return flat
            return [self.convert_item(item, depth) for item in value]
        if isinstance(value, set | frozenset) and any(
            all(isinstance(item, kind) for item in value) for kind in (str, numbers.Real)
        ):
            return Members(self.convert_item(item, depth) for item in sorted(value))
        if hasattr(type(value), "to_numpy") and hasattr(value, "columns"):
            return Table(
                {str(name): self.convert_item(value.iloc[:, i], depth) for i, name in enumerate(value.columns)}
            )
        if hasattr(type(value), "to_numpy"):
            return self._convert_array(value.to_numpy(), depth)
        if system := _convert_system(value):
            return system
        if _is_user_object(value) and depth < limits.NESTING // 2:
            return self._convert_object(value, depth)
        return Opaque("a function" if callable(value) else f"a Python {type(value).__name__}")

    def _convert_object(self, value: Any, depth: int) -> Instance | Opaque:
        if id(value) not in self.instances:
            self.instances[id(value)] = value, Opaque("a reference to an enclosing object")
            attributes = {name: self.convert_item(item, depth) for name, item in _get_attributes(value).items()}
            self.instances[id(value)] = value, Instance(attributes)
        return self.instances[id(value)][1]

    def _convert_to_float(self, value: Any) -> Any:
        try:
            return np.asarray(float(value))
        except OverflowError:
            return np.asarray(np.inf if value > 0 else -np.inf)

    def _convert_array(self, value: Any, depth: int) -> Any:
        if hasattr(value, "mask") and value.dtype.kind in "biufc" and value.mask.any():
            value = np.where(value.mask, np.nan, value.data)
        array = np.asarray(value)
        if is_numeric(array):
            return array
        if array.dtype.names:
            records = np.empty(array.shape, dtype=[(name, object) for name in array.dtype.names])
            for index in np.ndindex(array.shape):
                for name in array.dtype.names:
                    records[name][index] = self.convert_item(array[name][index], depth)
            return records
        if array.dtype.kind in "Mm":
            return format_times(array)
        if array.dtype.kind not in "OUT":
            return Opaque(f"a NumPy array of {array.dtype}")
        if array.ndim == 0:
            return self.convert_item(array.item(), depth)
        return make_cell([self.convert_item(item, depth) for item in array.flat], array.shape)


def _convert_system(value: Any) -> Instance | None:
    """A linear system of SciPy's or python-control's as `A` to `D`, or as cells `num` and `den`. None for others."""
    class_names = {kind.__name__ for kind in type(value).__mro__ if kind.__module__.startswith(("scipy.", "control."))}
    if class_names.isdisjoint(("StateSpace", "TransferFunction", "ZerosPolesGain")):
        return None
    # Both libraries write True for a discrete system with no sample time, where MATLAB writes -1.
    system = Instance({SYSTEM_FIELD: np.asarray(-1.0 if value.dt is True else float(value.dt or 0))})
    if "StateSpace" in class_names:
        system.update({name: np.asarray(getattr(value, name)) for name in "ABCD"})
        return system
    if "LinearTimeInvariant" in class_names:  # SciPy's have one input and one denominator
        function = value.to_tf()
        numerators = [[row] for row in np.atleast_2d(function.num)]
        denominators = [[function.den]] * len(numerators)
    else:
        numerators, denominators = value.num, value.den
    for name, rows in (("num", numerators), ("den", denominators)):
        system[name] = make_cell([np.asarray(item) for row in rows for item in row], (len(rows), len(rows[0])))
    return system


def _is_user_object(value: Any) -> bool:
    """Whether the value's class is defined by the port or its modules, and not by a library."""
    path = getattr(sys.modules.get(type(value).__module__), "__file__", None) or sys.base_prefix
    is_installed = "site-packages" in path or "dist-packages" in path
    return not is_installed and not path.startswith((os.path.join(sys.prefix, "lib"), sys.base_prefix))  # noqa: PTH118


def _get_attributes(value: Any) -> dict[str, Any]:
    slots = [name for name, member in vars(type(value)).items() if isinstance(member, types.MemberDescriptorType)]
    return {name: getattr(value, name) for name in slots if hasattr(value, name)} | getattr(value, "__dict__", {})


def _convert_numbers(items: Any) -> Array | None:
    """A flat sequence of numbers as an array, or None for any other."""
    if len(items) * 8 > limits.WORKSPACE_BYTES:
        return np.broadcast_to(0, len(items))  # takes no memory, and is refused for its size
    kinds = set(map(type, items))
    if not kinds or not all(issubclass(kind, _SCALAR_TYPES) for kind in kinds):
        return None
    array = np.asarray(items)
    if kinds == {int} and array.dtype.kind == "f" and min(items) >= 0:
        return np.asarray(items, np.uint64)  # NumPy would round integers above 2^63 to floats
    return array if is_numeric(array) else None


def get_fields(value: Any) -> Mapping[Any, Any] | None:
    """The fields of whatever Python object stands in for a struct."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, type):
        return None
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    return vars(value) if isinstance(value, types.SimpleNamespace) else None
