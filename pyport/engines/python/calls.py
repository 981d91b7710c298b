"""Call a port in this process, so that debuggers and coverage work."""

import copy
import io
import platform
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Any

from pyport.comparison.arrays import ValuePath
from pyport.comparison.names import match_names
from pyport.comparison.values import ValueComparer
from pyport.conversion.workspace import convert_workspace, get_fields
from pyport.engines.python.shared_random import watch_random_modules
from pyport.engines.python.time_limit import TimeLimitExceeded, limit_time
from pyport.matlab.stream import STREAM, rng
from pyport.model.call import Call, Port
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import PyportError, RunTimeoutError
from pyport.model.settings import EVERY_NAME, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.transcript import Transcript

_EXACT_SETTINGS = Settings(rtol={EVERY_NAME: 0})


def call_port(port: Port, call: Call, watch_argument: Callable[[str, Any], None] | None = None) -> Snapshot:
    arguments = port.arguments if port.arguments is not None else call.arguments
    if callable(arguments):
        arguments = arguments(*_copy_arguments(call.arguments))
    if not isinstance(arguments, tuple | list):
        raise PyportError(f"port_arguments: expected a tuple, not a {type(arguments).__name__}.")
    copies, keyword_copies = _copy_arguments(arguments), _copy_arguments(port.keywords.values())
    labels = [*_label_arguments(port, call, len(arguments)), *port.keywords]
    before = convert_workspace(dict(zip(labels, _copy_arguments((*arguments, *port.keywords.values())), strict=True)))
    if watch_argument:
        for label, argument in zip(labels, (*copies, *keyword_copies), strict=True):
            watch_argument(label, argument)
    output, variables, error = io.StringIO(), {}, ""
    try:
        with (
            _pin_random_stream(call.settings.seed or 0),
            watch_random_modules(getattr(port.function, "__globals__", {}), call.settings) as random_modules,
            limit_time(call.settings.timeout),
            redirect_stdout(output),
        ):
            result = port.function(*copies, **dict(zip(port.keywords, keyword_copies, strict=True)))
    except TimeLimitExceeded:
        raise RunTimeoutError(f"the port {port.name} did not end within {call.settings.timeout:g} s.") from None
    except (Exception, SystemExit) as exception:
        error = _describe_exception(exception)
    else:
        variables = convert_workspace(_name_outputs(result, call))
    after = convert_workspace(dict(zip(labels, (*copies, *keyword_copies), strict=True)))
    return Snapshot(
        variables,
        port.name,
        f"Python {platform.python_version()}",
        transcript=Transcript(output.getvalue()),
        seed=call.settings.seed or 0,
        random_modules=tuple(sorted(random_modules)),
        error=error,
        modified_arguments=tuple(label for label in labels if _is_modified(before[label], after[label])),
    )


def _copy_arguments(arguments: Any) -> list[Any]:
    try:
        return [copy.deepcopy(argument) for argument in arguments]
    except TypeError as error:
        raise PyportError(f"the port gets a copy of each argument, and one cannot be copied: {error}.") from None


def _label_arguments(port: Port, call: Call, count: int) -> list[str]:
    names = [name for name in call.function.input_names if name != "varargin"] if port.arguments is None else []
    return [f"argument {index + 1}" + (f" ({names[index]})" if index < len(names) else "") for index in range(count)]


def _is_modified(before: Any, after: Any) -> bool:
    if getattr(before, "shape", None) != getattr(after, "shape", None):
        return True
    finding = ValueComparer(_EXACT_SETTINGS, field_names=()).compare(before, after, ValuePath("", "", ""))
    return any(difference.kind != DifferenceKind.UNREAD for difference in finding.differences)


def _name_outputs(result: Any, call: Call) -> dict[str, Any]:
    """The port's outputs under the MATLAB names, followed by any that were not requested."""
    names = call.output_names
    has_several = len(names) > 1 or len(call.function.output_names) > 1 or "varargout" in call.function.output_names
    if not names:
        return {} if result is None else {"output 1": result}
    if has_several and (fields := get_fields(result)) is not None:
        renamed = {name: call.settings.rename.get(name, name) for name in names}
        keys = match_names(list(renamed.values()), map(str, fields))
        if len(keys) == len(names) or (len(keys) > 1 and not isinstance(result, tuple)):
            return {name: fields[keys[key]] for name, key in renamed.items() if key in keys}
    is_sequence = (has_several and isinstance(result, tuple)) or (
        isinstance(result, list) and len(result) == len(names) > 1
    )
    values = result if is_sequence else [result]
    return {names[index] if index < len(names) else f"output {index + 1}": value for index, value in enumerate(values)}


def _describe_exception(exception: BaseException) -> str:
    frames = traceback.extract_tb(exception.__traceback__)[1:]
    frames = [frame for frame in frames if "site-packages" not in frame.filename] or frames
    locations = (f"\n  at {frame.filename}:{frame.lineno}\n    {(frame.line or '')[:200]}" for frame in frames[:-3:-1])
    return f"{type(exception).__name__}: {exception}{''.join(locations)}"


@contextmanager
def _pin_random_stream(seed: int) -> Iterator[None]:
    state, pinned_seed = rng(), STREAM.pinned_seed
    STREAM.pin(seed)
    try:
        yield
    finally:
        rng(state)
        STREAM.pinned_seed = pinned_seed
