"""An object that a call returned, which a later call gets by repeating the calls that made it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyport.conversion.arguments import RemoteObject, convert_arguments
from pyport.model.call import Call
from pyport.model.values import Instance, Opaque, is_numeric, is_sparse


def attach_history(call: Call, outputs: Sequence[Any]) -> tuple[Any, ...]:
    """`outputs` with each object as a RemoteObject. `call` joins the history of its arguments, which may be handles."""
    if not any(isinstance(value, Instance) for value in (*outputs, *call.arguments)):
        return tuple(outputs)
    target = call.function.engine_target
    handle = target if target.startswith("@") else f"@(varargin) {target}(varargin{{:}})"
    arguments = "".join(f", {_format_code(value)}" for value in convert_arguments(call.arguments, call.has_columns))

    def format_repetition(index: int) -> str:
        return f"pyport_repeat_call({handle}, {call.nargout}, {index}{arguments})"

    for index, argument in enumerate(call.arguments):
        if isinstance(argument, RemoteObject):
            argument.code = format_repetition(-index - 1)
    return tuple(
        RemoteObject(value, format_repetition(index + 1), call.function.class_name)
        if isinstance(value, Instance)
        else value
        for index, value in enumerate(outputs)
    )


def _format_code(value: Any) -> str:
    """MATLAB code for a result of `convert_arguments`."""
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, str):
        return f"pyport_decode_text(uint8({list(value.encode())}))" if value else "''"
    if is_sparse(value):
        return f"sparse({_format_code(value.toarray())})"
    if isinstance(value, dict):
        return _format_struct({name: f"{{{_format_code(item)}}}" for name, item in value.items()})
    if value.dtype.names:
        return _format_struct({name: _format_code(value[name]) for name in value.dtype.names})
    if not is_numeric(value):
        return f"reshape({{{', '.join(map(_format_code, value.ravel('F')))}}}, {list(value.shape)})"
    if np.iscomplexobj(value):
        return f"complex({_format_code(value.real)}, {_format_code(value.imag)})"
    class_name = {"float64": "double", "float32": "single", "bool": "logical"}.get(value.dtype.name, value.dtype.name)
    return f"reshape({class_name}({str(value.ravel('F').tolist()).lower()}), {list(value.shape)})"


def _format_struct(cells: dict[str, str]) -> str:
    return f"struct({', '.join(f'{_format_code(name)}, {code}' for name, code in cells.items())})"
