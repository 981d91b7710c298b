"""Records the values that instrumented Python code reports."""

import builtins
import copy
import io
import pickle
import sys
import time
from collections.abc import Iterable, Iterator, Sized
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from pyport.conversion.workspace import convert_workspace
from pyport.engines.python.keyword_probe import evaluate_variants
from pyport.model.script import Script
from pyport.model.settings import TraceLimits
from pyport.model.trace import (
    FULL_UPDATE_COUNT,
    MAX_ELEMENT_COUNT,
    SMALL_ELEMENT_COUNT,
    Event,
    Mutation,
    Site,
    SiteKind,
    Trace,
    Variant,
    sample_array,
)
from pyport.model.values import Opaque, is_numeric, iterate_arrays
from pyport.source.python.syntax import parse_python
from pyport.source.python.tracing import TRACER_NAME, Instrumenter

_SCALAR_TYPES = frozenset({float, int, bool, complex, np.float64, np.int64, np.bool_})
_ALIAS_CHECK_COUNT = 20  # executions of each in-place statement
_MAX_ITEM_COUNT = 64  # of a list that is recorded after each update


class _Binding(NamedTuple):
    value: Any
    recorded: Any
    site: Site  # that bound the name to this object
    time: int


class Tracer:
    def __init__(self, sites: list[Site], limits: TraceLimits) -> None:
        self._sites, self._limits = sites, limits
        self.quotas = [limits.event_count] * len(sites)
        self._events: list[Event] = []
        self._byte_count = 0
        self._arguments: dict[int, list[Any]] = {}
        self._bindings: dict[tuple[str, str, bool], _Binding] = {}  # True for a container's newest item
        self._callers: dict[tuple[str, int], Site | None] = {}
        self._variants: list[Variant] = []
        self._probe_count = 0
        self._printed_counts = [0, 0]  # of the characters up to the last print call, and up to now
        setattr(builtins, TRACER_NAME, self)

    def count_printed_text(self) -> None:
        """For the rest of the process, let each print call record which part of the output it wrote."""
        write = sys.stdout.write

        def count_and_write(text: str) -> int:
            self._printed_counts[1] += len(text)
            return write(text)

        sys.stdout.write = count_and_write  # type: ignore[method-assign]

    def compile_module(self, script: Script, run_path: str) -> CodeType:
        module = parse_python(script)
        Instrumenter(script, self._sites).instrument_module(module, is_main=False)
        self.quotas += [self._limits.event_count] * (len(self._sites) - len(self.quotas))
        return compile(module, run_path, "exec", dont_inherit=True)

    def get_trace(self, is_complete: bool) -> Trace:
        return Trace(self._sites, self._events, self._limits.event_count, is_complete, variants=self._variants)

    def __getitem__(self, subscript: Any) -> Any:
        return subscript

    def record_value(self, index: int, value: Any, is_in_place: bool = False) -> None:
        self.quotas[index] -= 1
        if _is_handle(value):
            return
        site, recorded = self._sites[index], self._copy_value(value)
        self._events.append(Event(site, recorded, caller=self._find_caller() if site.kind == "parameter" else None))
        self._bind_name(site, value, recorded, is_in_place)

    def _bind_name(
        self, site: Site, value: Any, recorded: Any, is_in_place: bool = False, is_item: bool = False
    ) -> None:
        previous = self._bindings.get(key := (site.scope, site.name, is_item))
        if is_in_place and previous and previous.value is value:
            self._bindings[key] = previous._replace(recorded=recorded)
        else:
            self._bindings[key] = _Binding(value, recorded, site, len(self._events))

    def record_update(self, index: int, value: Any, part: Any = None, subscript: Any = None) -> None:
        """After a statement that may have changed `value` in place."""
        site, count = self._sites[index], self._limits.event_count - self.quotas[index]
        if _is_handle(value):
            self.quotas[index] = 0
            return
        if count < _ALIAS_CHECK_COUNT and type(value) not in _SCALAR_TYPES:
            self._record_aliases(site, value)
        if site.kind == SiteKind.ASSIGNMENT:
            self.record_value(index, value, is_in_place=True)
            return
        self.quotas[index] -= 1
        is_small = (
            np.size(value) <= SMALL_ELEMENT_COUNT if is_numeric(value) else _count_items(value) <= _MAX_ITEM_COUNT
        )
        recorded = self._copy_value(value) if is_small or count < FULL_UPDATE_COUNT else None
        recorded_part = None if part is None else self._copy_value(part)
        items = subscript if isinstance(subscript, tuple) else (subscript,)
        is_simple = all(isinstance(item, int | np.integer | slice) for item in items)
        self._events.append(Event(site, recorded, recorded_part, subscript if is_simple else None))
        self._bind_name(site, value, recorded, is_in_place=True)
        if not is_numeric(value):  # a container holds a reference to what it was given
            self._bind_name(site, part, recorded_part, is_item=True)

    def _record_aliases(self, mutator: Site, value: Any) -> None:
        """Record each other variable that has changed since it was recorded, and shares memory with `value`."""
        own = self._bindings.get((mutator.scope, mutator.name, False))
        for key, binding in list(self._bindings.items()):
            other, recorded, site, bound_time = binding
            if key[:2] == (mutator.scope, mutator.name) or not (
                is_numeric(recorded) or isinstance(recorded, list | dict)
            ):
                continue
            parts = [other]
            has_item_binding = (*key[:2], True) in self._bindings
            if isinstance(other, list | dict) and len(other) <= _MAX_ITEM_COUNT and not has_item_binding:
                parts += other.values() if isinstance(other, dict) else other
            if any(_shares_memory(part, value) for part in parts):
                current = self._copy_value(other)
                if pickle.dumps(current) != pickle.dumps(recorded):
                    alias_site = own.site if own and own.time > bound_time else site
                    self._events.append(Event(site, current, recorded, mutation=Mutation(mutator, alias_site)))
                    self._bindings[key] = binding._replace(recorded=current)

    def watch_argument(self, label: str, value: Any) -> None:
        """Treat a function check's argument as a variable of the caller's, so that a change to it is recorded."""
        site = Site(SiteKind.ASSIGNMENT, Script(Path(label), ""), 0, 0, "", name=label)
        self._bind_name(site, value, self._copy_value(value))

    def pass_value[T](self, index: int, value: T) -> T:
        if self.quotas[index]:
            self.record_value(index, value)
        return value

    def record_call(self, indices: tuple[int, ...], *values: Any) -> Any:
        """A lambda's parameters, and then its result."""
        if self.quotas[indices[-1]]:
            for index, value in zip(indices, values, strict=True):
                self.record_value(index, value)
        return values[-1]

    def record_condition(self, index: int, value: Any) -> bool:
        return self.pass_value(index, bool(value))

    def record_range(self, index: int, values: Iterable[Any]) -> Iterable[Any]:
        if not self.quotas[index]:
            return values
        is_sized = isinstance(values, Sized) and not (isinstance(values, range) and values[sys.maxsize :])
        self.record_value(index, len(values) if is_sized else None)  # type: ignore[arg-type]
        return values if is_sized else self._count_iterations(values, len(self._events) - 1)

    def _count_iterations(self, values: Iterable[Any], event_index: int) -> Iterator[Any]:
        count = 0
        for value in values:
            count += 1
            yield value
        self._events[event_index] = self._events[event_index]._replace(value=count)

    def keep_argument[T](self, index: int, value: T) -> T:
        if self.quotas[index]:
            self._arguments.setdefault(index, []).append(self._copy_value(value))
        return value

    def record_sink(self, index: int) -> None:
        start, end = self._printed_counts
        self._printed_counts[0] = end
        if not self.quotas[index]:
            return
        self.quotas[index] -= 1
        site, pyplot = self._sites[index], sys.modules.get("matplotlib.pyplot")
        part: Any = range(start, end)
        if site.kind != SiteKind.OUTPUT:
            part = pyplot.gcf().number if pyplot and pyplot.get_fignums() else None
        self._events.append(Event(site, self._arguments.pop(index, []), part))

    def probe_options(self, code: str, execution_index: int) -> None:
        """At the caller's execution `execution_index`, record the values of `code` with other keyword arguments."""
        self._probe_count += 1
        if self._probe_count != execution_index + 1:
            return
        frame, deadline, seen = sys._getframe(1), time.monotonic() + self._limits.seconds / 2, set()
        for options, value in evaluate_variants(code, frame.f_globals | dict(frame.f_locals)):
            recorded = self._copy_value(value)
            if (key := hash(pickle.dumps(recorded))) not in seen:
                seen.add(key)
                self._variants.append(Variant(options, recorded))
            if time.monotonic() > deadline:
                break

    def _find_caller(self) -> Site | None:
        """The innermost traced statement outside the function that is being entered."""
        frame: Any = sys._getframe()
        while frame.f_code.co_filename == __file__:
            frame = frame.f_back
        while frame := frame.f_back:
            key = name, line = frame.f_code.co_filename, frame.f_lineno
            if key not in self._callers:
                sites = (s for s in self._sites if s.line <= line <= s.end_line and name.endswith(str(s.script.path)))
                self._callers[key] = next((site for site in sites if site.kind != SiteKind.PARAMETER), None)
            if self._callers[key]:
                return self._callers[key]
        return None

    def _copy_value(self, value: Any) -> Any:
        if type(value) in _SCALAR_TYPES or value is None:
            return value
        if self._byte_count > self._limits.byte_count or _count_items(value) > MAX_ELEMENT_COUNT:
            return None
        try:
            converted = convert_workspace({"": value})[""]
        except Exception:  # a value that cannot be recorded must not change the run
            return None
        if is_numeric(converted) and converted.size > MAX_ELEMENT_COUNT:
            sample = sample_array(converted)
            self._byte_count += sample.values.nbytes
            return sample
        byte_count = sum(array.nbytes + 128 for array in iterate_arrays(converted))
        if isinstance(converted, Opaque) or byte_count > 32 * MAX_ELEMENT_COUNT:
            return None
        self._byte_count += byte_count
        return copy.deepcopy(converted)


def _is_handle(value: Any) -> bool:
    """Whether `value` is a module, a file or a part of a figure, none of which is data that a statement computes."""
    if isinstance(value, np.ndarray) and value.dtype == object and value.size:
        value = value.flat[0]
    return isinstance(value, ModuleType | io.IOBase) or type(value).__module__.startswith(
        ("matplotlib", "mpl_toolkits")
    )


def _count_items(value: Any) -> int:
    return len(value) if isinstance(value, list | tuple | dict | str) else 0


def _shares_memory(first: Any, second: Any) -> bool:
    are_arrays = isinstance(first, np.ndarray) and isinstance(second, np.ndarray)
    return bool(np.may_share_memory(first, second)) if are_arrays else first is second
