"""Which printed or written values are compared as variables anyway, so that a port may omit them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from pyport.comparison.expectations import Expectation
from pyport.comparison.tokens import list_words
from pyport.model.comparison import Finding
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.model.transcript import Transcript
from pyport.model.values import USER_EXCEPTION, Array, Opaque, is_sparse, iterate_arrays, iterate_leaves


class Coverage:
    def __init__(self, reference: Snapshot, findings: Mapping[str, Finding], settings: Settings) -> None:
        """`findings` are those of the variables that the port has."""
        self.script_name = reference.script.path.name if reference.script else ""
        self._reference, self._settings = reference, settings
        self.values = {name: reference.variables[name] for name, f in findings.items() if f.is_compared}
        self._sorted_numbers: dict[tuple[str, ...], Array] = {}
        self._exclusions: dict[tuple[tuple[str, ...], bool], bool] = {}

    def is_excluded(self, expectation: Expectation, transcript: Transcript) -> bool:
        """Whether the token shows a timing, a path of the run, or a variable that the user ignores."""
        field, value = expectation.field, expectation.token.value
        if field is None:
            return False
        key = field.variables, value is None
        if key not in self._exclusions:
            self._exclusions[key] = any(self._is_excluded_path(path, value is None) for path in field.variables)
        if self._exclusions[key] and expectation.statement.file_name == self.script_name:
            return True
        is_candidate = field.is_verbatim and value is not None and not expectation.token.is_integer_literal
        return is_candidate and _contains_number(transcript.timings, expectation) and not self.is_covered([expectation])

    def _is_excluded_path(self, path: str, is_word: bool) -> bool:
        value: Any = self._reference.variables
        for name in path.split("."):
            value = value.get(name) if isinstance(value, dict) else None
        if path in self._settings.ignore:
            return True
        if not isinstance(value, Opaque):
            return False
        return is_word if value == USER_EXCEPTION else "function" not in value.description and not value.is_unread

    def is_covered(self, expectations: list[Expectation]) -> bool:
        """Whether one statement only shows, unconditionally, values that the port's variables hold."""
        statement = expectations[0].statement
        return (not statement.is_conditional or statement.is_progress) and all(map(self.is_compared, expectations))

    def is_compared(self, expectation: Expectation) -> bool:
        """Whether the token shows an element of a variable that the port has."""
        field, token = expectation.field, expectation.token
        if field is None or not field.is_verbatim:
            return False
        if field.kind == "counter":
            return True
        if token.value is None:
            return token.text in self._words
        # A whole number is too common to identify another variable.
        names = tuple(name for name in field.variables if name in self._reference.variables)
        is_own = token.is_integer_literal and names and expectation.statement.file_name == self.script_name
        return _contains_number(self._get_sorted_numbers(names if is_own else tuple(self.values)), expectation)

    def _get_sorted_numbers(self, names: tuple[str, ...]) -> Array:
        if names not in self._sorted_numbers:
            values = [self.values[name] for name in names if name in self.values]
            arrays = [*iterate_arrays(values), *(leaf.data for leaf in iterate_leaves(values) if is_sparse(leaf))]
            parts = [a.real.ravel() for a in arrays] + [a.imag.ravel() for a in arrays if a.dtype.kind == "c"]
            self._sorted_numbers[names] = np.sort(np.concatenate([np.empty(0), *parts]))
        return self._sorted_numbers[names]

    @cached_property
    def _words(self) -> set[str]:
        leaves = iterate_leaves(list(self.values.values()))
        return {word for leaf in leaves if isinstance(leaf, str) for word in list_words(leaf)}


def _contains_number(sorted_numbers: Array | Iterable[float], expectation: Expectation) -> bool:
    numbers, value = np.asarray(sorted_numbers), expectation.token.value or 0.0
    margin = 0.51 * expectation.unit + 1e-12 * abs(value) if np.isfinite(value) else 0.0
    return bool(np.searchsorted(numbers, value + margin, "right") > np.searchsorted(numbers, value - margin))
