"""Replace the values that a run marked as timings, handles or file ids, wherever they ended up."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from pyport.model.values import Array, Opaque, is_numeric, iterate_leaves, map_items
from pyport.source.matlab.edits import PassContext
from pyport.source.matlab.incidental import DESCRIPTIONS, GRAPHICS_HANDLE, RUN_PATH, TIMING, IncidentalFlow
from pyport.source.matlab.syntax import MatlabSyntax, get_function_name, get_root_name, list_output_names

_STRUCT_MARK = "struct"


class IncidentalFilter:
    """A value is incidental if it was marked under its name, or is a marked number too unusual to be a coincidence."""

    def __init__(self, marks: Iterable[str], user_names: set[str], handles: Array, server_directory: Path) -> None:
        """A mark whose function is one of `user_names` did not come from Octave's function."""
        self.timings: dict[str, Array] = {}
        self._server_directory = str(server_directory)
        self._named: dict[str, dict[float | str, str]] = defaultdict(dict)
        self._fractions = {handle: GRAPHICS_HANDLE for handle in handles.ravel().tolist() if not handle.is_integer()}
        self._timing_paths: set[str] = set()
        for function, name, kind, text in (mark.split(" ", 3) for mark in marks):
            if function not in user_names:
                description = DESCRIPTIONS[function]
                values: list[float | str] = [*map(float, text.split())] if kind == "numeric" else [text or kind]
                self._named[name] |= dict.fromkeys(values, description)
                if description in (TIMING, GRAPHICS_HANDLE):
                    fractions = (v for v in values if isinstance(v, float) and not (v * 1024).is_integer() and v == v)
                    self._fractions |= dict.fromkeys(fractions, description)

    def list_timings(self) -> tuple[float, ...]:
        return tuple(sorted(number for number, description in self._fractions.items() if description == TIMING))

    def filter_workspace(
        self, variables: dict[str, Any], context: PassContext, helpers: list[MatlabSyntax]
    ) -> dict[str, Any]:
        """`helpers` define the functions whose outputs the script may have renamed."""
        output_names = {
            get_function_name(f): list_output_names(f) for s in (*helpers, context.syntax) for f in s.functions
        }
        last_assignments = {a.name: a for a in context.syntax.assignments if a.scope is None}
        for name, assignment in last_assignments.items():
            declared_names, index = output_names.get(get_root_name(assignment.value), []), assignment.output_index or 0
            if index < len(declared_names):
                self._named[name] = self._named[declared_names[index]] | self._named[name]
        variables = {name: self.filter_value(value, name) for name, value in variables.items()}
        # What the script computes from a timing that a function returned is a timing too.
        known_sources = dict.fromkeys(self._timing_paths, "toc")
        derived = IncidentalFlow(context, known_sources).sources if known_sources else {}
        derived_names = {path for (scope, path), source in derived.items() if scope is None and source == "toc"}
        return variables | dict.fromkeys(derived_names & variables.keys(), Opaque(TIMING))

    def filter_value(self, value: Any, path: str) -> Any:
        marked = self._named.get(path.rpartition(".")[2], {})
        if isinstance(value, str):
            if self._server_directory in value:
                return Opaque(RUN_PATH)
            return Opaque(marked[value]) if value in marked else value
        if is_numeric(value):
            return self._filter_numbers(value, path, marked) if marked or self._fractions else value
        if isinstance(value, dict) and _STRUCT_MARK in marked:
            return Opaque(marked[_STRUCT_MARK])
        result = map_items(value, lambda item, field: self.filter_value(item, f"{path}.{field}" if field else path))
        if path in self._timing_paths and not all(isinstance(leaf, Opaque) for leaf in iterate_leaves(result)):
            self._timing_paths.remove(path)  # a cell that holds results too
        return result

    def _filter_numbers(self, values: Array, path: str, marked: dict[float | str, str]) -> Any:
        if values.dtype not in (np.float64, np.uint64) or not values.size:  # `tic` gives a uint64
            return values
        if values.size == 1:
            description = marked.get(values.item()) or self._fractions.get(values.item())
            mask = np.full(values.shape, bool(description))
        else:
            descriptions = self._fractions | marked
            mask = np.isin(values, [number for number in descriptions if isinstance(number, float)])
            description = descriptions[values[mask][0]] if mask.any() else None
        is_incidental = mask | (values == 0) if description == GRAPHICS_HANDLE else mask  # an array starts as zeros
        if description and is_incidental.all():
            if description == TIMING:
                self._timing_paths.add(path)
            return Opaque(description)
        if description == TIMING:
            self.timings[path] = mask
            return np.where(mask, np.nan, values)
        return values
