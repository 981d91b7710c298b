"""Compare one value, through any structs and cells inside it."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import numpy as np

from pyport.comparison.arrays import ArrayResult, ValuePath, compare_arrays, compare_sparse
from pyport.comparison.containers import convert_to_cell, stack_items
from pyport.comparison.layouts import align_signs, list_layouts, may_be_equal
from pyport.comparison.names import match_names
from pyport.comparison.systems import compute_responses, is_system
from pyport.comparison.tolerance import get_tolerance
from pyport.comparison.value_matching import pair_by_value
from pyport.model.comparison import Difference, DifferenceKind, Finding, Verdict, make_allow_option, make_review_item
from pyport.model.errors import abridge_list, quote_text
from pyport.model.settings import Settings
from pyport.model.values import Array, Instance, Opaque, Table, align_shapes, describe_value, is_numeric, is_sparse

_MAX_DIFFERENCE_COUNT = 20


class ValueComparer:
    """Compares one value.

    `timings` gives, by path, the elements that are not compared. `field_names` are the fields that the reference's
    code spells out; other keys may be data, as those of a Map are. None counts every identifier as a field.
    With `requires_names`, a field pairs only with one of exactly its name.
    """

    def __init__(
        self,
        settings: Settings,
        timings: dict[str, Array] | None = None,
        field_names: Collection[str] | None = None,
        requires_names: bool = False,
    ) -> None:
        self.skipped_parts: dict[str, str] = {}
        self.renamed_fields: dict[str, str] = {}
        self._settings = settings
        self._timings = timings or {}
        self._field_names = field_names
        self._requires_names = requires_names
        self._differences: list[Difference] = []
        self._review_items: dict[object, Difference] = {}
        self._omitted_count = 0
        self._noise_count = 0
        self._is_identical = True
        self._has_compared = False
        self._has_flipped_signs = False

    def compare(self, expected: Any, actual: Any, path: ValuePath, sigma: Any = None) -> Finding:
        self._compare_value(expected, actual, path, sigma)
        reason = ""
        if self._differences:
            verdict = Verdict.DIFFERENT
            reason = f"{self._omitted_count:,} more differences are not listed." if self._omitted_count else ""
        elif self._review_items:
            verdict = Verdict.REVIEW
        elif not self._has_compared:
            verdict, reason = Verdict.SKIPPED, self.skipped_parts.popitem()[1]
            self.skipped_parts.clear()
        elif self._has_flipped_signs:
            verdict, reason = Verdict.EQUIVALENT, "equal up to the signs of columns or rows"
        else:
            verdict = Verdict.IDENTICAL if self._is_identical else Verdict.ROUNDING
        differences = (*self._differences, *self._review_items.values())
        description = describe_value(expected)
        return Finding(
            path.matlab, verdict, reason, differences, description, self._noise_count, has_port_value=self._has_compared
        )

    def _compare_value(self, expected: Any, actual: Any, path: ValuePath, sigma: Any) -> None:
        if self._skip_if_excluded(expected, path):
            return
        if isinstance(sigma, np.ndarray) and not sigma.size:
            sigma = None  # as a golden stores it in a cell
        if isinstance(expected, Opaque):
            self._add_review_item(make_unread_item(path.option, expected.description))
        elif is_system(expected):
            self._compare_system(expected, actual, path)
        elif isinstance(expected, dict):
            self._compare_struct(expected, actual, path, sigma or {})
        elif isinstance(expected, str):
            self._compare_text(expected, actual, path)
        elif is_numeric(expected) or is_sparse(expected):
            self._compare_numeric(expected, actual, path, sigma)
        else:
            self._compare_cell(expected, actual, path, sigma)

    def _skip_if_excluded(self, value: Any, path: ValuePath) -> bool:
        if path.option in self._settings.ignore:
            self.skipped_parts[path.option] = "ignored"
        elif isinstance(value, Opaque) and not value.is_unread:
            self.skipped_parts[path.option] = value.description
        else:
            return False
        return True

    def _add_result(self, difference: Difference | None) -> None:
        self._has_compared = True
        if difference and difference.option:
            self._add_review_item(difference)
        elif difference and len(self._differences) < _MAX_DIFFERENCE_COUNT:
            self._differences.append(difference)
        elif difference:
            self._omitted_count += 1

    def _add_review_item(self, item: Difference) -> None:
        self._review_items.setdefault(item.option, item)

    def _add_type_mismatch(self, expected: Any, actual: Any, path: ValuePath) -> None:
        problem = f"the reference is {describe_value(expected)}, and the port is {describe_value(actual)}"
        self._add_result(Difference(path.matlab, problem, kind=DifferenceKind.CLASS))

    def _compare_numeric(self, expected: Any, actual: Any, path: ValuePath, sigma: Any) -> None:
        # The commonest item of a large cell, decided without the general mechanism.
        are_scalars = type(actual) is type(expected) is np.ndarray and expected.size == 1 == actual.size
        if are_scalars and expected.dtype == actual.dtype and expected.tobytes() == actual.tobytes():
            return self._add_result(None)
        array = actual if is_numeric(actual) or is_sparse(actual) else stack_items(actual)
        if array is None:
            return self._add_type_mismatch(expected, actual, path)
        tolerance = get_tolerance(path.option, self._settings)
        if is_sparse(expected) or is_sparse(array):
            return self._add_array_result(compare_sparse(expected, array, path, tolerance, sigma))
        mask = self._timings.get(path.option)
        if mask is not None and mask.size == expected.size == array.size:
            self.skipped_parts[path.option] = "a time or a date"
            array = np.where(mask.reshape(array.shape), np.nan, array)
        result = self._compare_up_to_sign(expected, array, path, sigma)
        if result.differs:
            result = self._compare_layouts(expected, array, path, sigma, result)
        return self._add_array_result(result)

    def _compare_up_to_sign(self, expected: Array, actual: Array, path: ValuePath, sigma: Any) -> ArrayResult:
        tolerance = get_tolerance(path.option, self._settings)
        result = compare_arrays(expected, actual, path, tolerance, sigma)
        if result.differs and path.option in self._settings.up_to_sign:
            for candidate in align_signs(expected, actual):
                if not (flipped := compare_arrays(expected, candidate, path, tolerance, sigma)).differs:
                    self._has_flipped_signs = True
                    return flipped
        return result

    def _compare_layouts(
        self, expected: Array, actual: Array, path: ValuePath, sigma: Any, mismatch: ArrayResult
    ) -> ArrayResult:
        """The result for the first layout of `actual` that matches, with a review item; or else `mismatch`."""
        assert mismatch.difference
        if mismatch.difference.kind == DifferenceKind.CLASS:
            return mismatch
        for layout, candidate in list_layouts(expected, actual):
            if path.option not in self._settings.up_to_sign and not may_be_equal(expected, candidate):
                continue
            if not (result := self._compare_up_to_sign(expected, candidate, path, sigma)).differs:
                option = make_allow_option(DifferenceKind.LAYOUT, f"{path.option}:{layout}")
                problem = f"the port has the same values in another layout ({layout})"
                item = replace(mismatch.difference, problem=problem, kind=DifferenceKind.LAYOUT, option=option)
                self._add_review_item(item)
                return result
        return mismatch

    def _compare_system(self, expected: dict[str, Any], actual: Any, path: ValuePath) -> None:
        if not is_system(actual):
            problem = f"the reference is a linear system, and the port's {describe_value(actual)} cannot be read as one"
            return self._add_review_item(make_review_item(DifferenceKind.UNREAD, path.option, problem))
        responses = compute_responses(expected, actual)
        for name, values in responses.items():
            part_path = ValuePath(f"the {name} of {path.matlab}", f"the {name} of {path.python}", path.option)
            self._add_array_result(compare_arrays(*values, part_path, get_tolerance(path.option, self._settings)))
        if "A" in expected and "A" in actual and not self._differences:
            matrices = {name: expected[name] for name in "ABCD"}
            if compare_with_defaults(matrices, {name: actual[name] for name in "ABCD"}).failed:
                problem = "the port's system has the same response with other states"
                self._add_review_item(make_review_item(DifferenceKind.LAYOUT, f"{path.option}:states", problem))
        return None

    def _add_array_result(self, result: ArrayResult) -> None:
        self._is_identical &= result.is_identical
        self._noise_count += result.noise_count
        self._add_result(result.difference)

    def _compare_text(self, expected: str, actual: Any, path: ValuePath) -> None:
        if not expected and is_numeric(actual) and not actual.size:
            actual = ""
        if not isinstance(actual, str):
            return self._add_type_mismatch(expected, actual, path)
        if expected == actual:
            return self._add_result(None)
        mismatches = (i for i, (a, b) in enumerate(zip(expected, actual, strict=False)) if a != b)
        index = next(mismatches, min(len(expected), len(actual)))
        elements = f"{path.matlab}({index + 1})", f"{path.python}[{index}]"
        values = quote_text(expected, index), quote_text(actual, index)
        return self._add_result(Difference(path.matlab, "the text differs", *elements, *values))

    def _compare_struct(self, expected: dict[str, Any], actual: Any, path: ValuePath, sigma: dict[str, Any]) -> None:
        if not isinstance(actual, dict):
            items = convert_to_cell(actual, (1,))
            if items is None or items.size != 1 or not isinstance(items.item(), dict):
                return self._add_type_mismatch(expected, actual, path)
            actual = items.item()  # a struct array that has one element
        are_fields = not self._requires_names and self._are_fields(expected)
        if self._requires_names:
            keys = {name: name for name in expected if name in actual}
        else:
            keys = match_names([name for name in expected if name.isidentifier() or name in actual], actual)
        absent, extra = self._list_unmatched_fields(expected, actual, keys, path)
        if are_fields and absent and extra:
            keys |= self._pair_fields_by_value(absent, extra, path, sigma)
            absent, extra = self._list_unmatched_fields(expected, actual, keys, path)
        for name, value in expected.items():
            if name in keys:
                self._compare_value(value, actual[keys[name]], path.select_field(name), sigma.get(name))
        if absent:
            problem = f"the port lacks {abridge_list(list(absent), 8)}"
            if extra:
                problem += f", and has {abridge_list(list(extra), 8)}"
            self._add_unmatched_fields(DifferenceKind.MISSING, list(absent), path, problem, sorted(extra))
        elif extra and not are_fields and not isinstance(expected, Instance):
            problem = f"only the port has {abridge_list(list(extra), 8)}"
            self._add_unmatched_fields(DifferenceKind.EXTRA, list(extra), path, problem, [])
        return None if expected else self._add_result(None)

    def _pair_fields_by_value(
        self, absent: dict[str, Any], extra: dict[str, Any], path: ValuePath, sigma: dict[str, Any]
    ) -> dict[str, str]:
        def is_equal(name: str, key: str) -> bool:
            comparer = ValueComparer(self._settings, self._timings, self._field_names)
            return comparer.compare(absent[name], extra[key], path.select_field(name), sigma.get(name)).matched

        renamed = pair_by_value(absent, extra, is_equal).evident
        self.renamed_fields |= {path.select_field(name).option: key for name, key in renamed.items()}
        return renamed

    def _list_unmatched_fields(
        self, expected: dict[str, Any], actual: dict[str, Any], keys: dict[str, str], path: ValuePath
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """The fields of `expected` and of `actual` that `keys` does not pair and that are not excluded."""

        def select(fields: dict[str, Any], paired: Collection[str]) -> dict[str, Any]:
            return {
                name: value
                for name, value in fields.items()
                if name not in paired and not self._skip_if_excluded(value, path.select_field(name))
            }

        return select(expected, keys), select(actual, set(keys.values()))

    def _are_fields(self, expected: dict[str, Any]) -> bool:
        """Whether the keys of `expected` are names that a programmer chose, and not data."""
        if isinstance(expected, Table) or not expected:
            return False
        if self._field_names is None or isinstance(expected, Instance):
            return all(name.isidentifier() for name in expected)
        return all(name in self._field_names for name in expected)

    def _add_unmatched_fields(
        self, kind: DifferenceKind, names: list[str], path: ValuePath, problem: str, port_names: list[str]
    ) -> None:
        if not all(name.isidentifier() for name in names):  # the keys of a Map are values
            self._add_result(Difference(path.matlab, problem, kind=kind))
        elif len(names) == 1:
            self._add_review_item(make_review_item(kind, path.select_field(names[0]).option, problem, port_names))
        else:
            self._add_review_item(make_review_item(kind, path.option, problem, (sorted(names), port_names)))

    def _compare_cell(self, expected: Any, actual: Any, path: ValuePath, sigma: Any) -> None:
        kind = "O" if isinstance(expected, list) else expected.dtype.kind
        items = convert_to_cell(expected, (1,))
        assert items is not None
        port_items = convert_to_cell(actual, items.shape)
        if port_items is not None:
            items, port_items = align_shapes(items, port_items)
        if port_items is None or items.shape != port_items.shape:
            return self._add_type_mismatch(expected, actual, path)
        sigmas = None if sigma is None else sigma.reshape(items.shape)
        notation = {"O": "{}{{{}}}", "V": "{}({})", "U": "{}({},:)"}[kind]
        for reversed_index in np.ndindex(items.shape[::-1]):  # in column-major order
            index = reversed_index[::-1]
            item, port_item = items[index], port_items[index]
            if kind == "U" and isinstance(port_item, str):
                item, port_item = item.rstrip(" "), port_item.rstrip(" ")  # MATLAB pads the rows of a char matrix
            matlab_path = notation.format(path.matlab, ",".join([str(i + 1) for i in index]))
            item_path = ValuePath(matlab_path, path.python + "".join([f"[{i}]" for i in index]), path.option)
            self._compare_value(item, port_item, item_path, None if sigmas is None else sigmas[index])
        return None if items.size else self._add_result(None)


def make_unread_item(name: str, description: str) -> Difference:
    return make_review_item(DifferenceKind.UNREAD, name, f"pyport cannot compare {description}")


def compare_with_defaults(expected: Any, actual: Any) -> Finding:
    """The finding on `actual` against `expected` without any option. Its differences have no paths."""
    return ValueComparer(Settings()).compare(expected, actual, ValuePath("", "", ""))
