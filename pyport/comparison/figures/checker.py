"""Check the values of one figure, and accumulate the results."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

import numpy as np

from pyport.comparison.arrays import ValuePath, compare_arrays
from pyport.comparison.tolerance import Tolerance, get_tolerance
from pyport.figures.labels import is_same_label, split_numbers
from pyport.model.comparison import Difference, DifferenceKind, make_review_item
from pyport.model.errors import quote_text
from pyport.model.figure import Series
from pyport.model.settings import Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array, is_numeric

EVERY_FIGURE = "figure"


@dataclass
class Checker:
    name: str
    reference: Snapshot
    settings: Settings
    sigmas: dict[int, dict[str, Array]]  # by the id of a reference series
    differences: list[Difference] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    not_compared: list[str] = field(default_factory=list)
    equivalences: list[str] = field(default_factory=list)
    extra_texts: list[Series] = field(default_factory=list)  # of the port's panels
    is_identical: bool = True
    noise_count: int = 0
    array_count: int = 0  # that were compared

    @property
    def differs(self) -> bool:
        return any(difference.option is None for difference in self.differences)

    @property
    def has_same_data(self) -> bool:
        """Whether every point has an equal counterpart, however it is labelled and laid out."""
        kinds = (DifferenceKind.MISSING, DifferenceKind.EXTRA)
        return not self.differs and not any(difference.kind in kinds for difference in self.differences)

    def create_trial(self) -> Checker:
        """An empty Checker for a tentative pairing. Its results count only if they are merged."""
        return Checker(self.name, self.reference, self.settings, self.sigmas)

    def merge_trial(self, trial: Checker) -> None:
        self.differences += trial.differences
        self.notes += trial.notes
        self.not_compared += trial.not_compared
        self.equivalences += trial.equivalences
        self.extra_texts += trial.extra_texts
        self.is_identical &= trial.is_identical
        self.noise_count += trial.noise_count
        self.array_count += trial.array_count

    def add_difference(self, path: str, problem: str, kind: DifferenceKind = DifferenceKind.VALUE) -> None:
        self.differences.append(Difference(path, problem, kind=kind))

    def add_series_difference(self, path: str, problem: str, port_series: Series) -> None:
        """A difference in `port_series` as a whole. Its data lets the diagnosis find the call that drew it."""
        self.differences.append(Difference(path, problem, actual=port_series.data.get("y")))

    def add_review_item(self, kind: DifferenceKind, path: str, problem: str, port_detail: object = None) -> None:
        self.differences.append(make_review_item(kind, path, problem, port_detail))

    def add_color_item(self, path: str, port_series: list[Series]) -> None:
        """The review item for colours that the reference gives to each point, and that are not shown to be equal."""
        checksums = [series.options["rgb"] for series in port_series if "rgb" in series.options]
        problem = "the reference gives each point its own colour, and the port's colours differ or cannot be compared"
        self.add_review_item(DifferenceKind.UNREAD, f"{path}, colours", problem, checksums)

    def check_label(self, kind: DifferenceKind, path: str, description: str, expected: str, actual: str) -> None:
        """Add a review item if `actual` has another wording than `expected`, or a failure for another number."""
        if is_same_label(expected, actual):
            return
        item = make_review_item(kind, path, f"the {description} differs", (description, actual))
        item = replace(item, ref_value=quote_text(expected), port_value=quote_text(actual))
        (template, numbers), (port_template, port_numbers) = split_numbers(expected), split_numbers(actual)
        is_same_wording = len(numbers) == len(port_numbers) and template.split() == port_template.split()
        if is_same_wording and not all(map(is_same_rounded, numbers, port_numbers, strict=True)):
            item = replace(item, option=None)
        self.differences.append(item)

    def check_array(
        self, path: str, key: str, expected: Array, actual: Array, tolerance: Tolerance, sigma: Array | None
    ) -> bool:
        """Whether the arrays are equal within `tolerance` and `sigma`."""
        result = compare_arrays(expected, actual, ValuePath(key, key, self.name), tolerance, sigma)
        if result.difference:
            self.differences.append(replace(result.difference, path=f"{path}, {key}", option_name=""))
        self.is_identical &= result.is_identical
        self.noise_count += result.noise_count
        self.array_count += 1
        return not result.differs

    def get_sigma(self, series: Series, key: str) -> Array | None:
        """The measured rounding sensitivity of each element of `series.data[key]`."""
        sigma = self.sigmas.get(id(series), {}).get(key)
        return sigma if sigma is not None and key in series.data and sigma.shape == series.data[key].shape else None

    def get_max_sigma(self, all_series: list[Series], key: str) -> Array | None:
        """The largest σ under `key` in `all_series`, for reordered or derived values; None if there is none."""
        sigmas = [sigma for series in all_series if (sigma := self.get_sigma(series, key)) is not None]
        return np.asarray(max(sigma.max(initial=0) for sigma in sigmas)) if sigmas else None

    def find_tolerance(self, *arrays: Array) -> Tolerance:
        """The tolerance stated for a variable that one of `arrays` plots, or else for this figure or all figures."""
        stated_names = [*self.settings.rtol, *self.settings.atol]
        for name in stated_names:
            value = self.reference.variables.get(name)
            if is_numeric(value) and any(_is_part_of(array, value) for array in arrays):
                return get_tolerance(name, self.settings)
        return get_tolerance(self.name if self.name in stated_names else EVERY_FIGURE, self.settings)


def is_same_rounded(number: str, other: str, min_digit_count: int = 1) -> bool:
    """Whether the number with fewer decimals is the other one rounded, and has `min_digit_count` digits."""
    coarse, fine = sorted((Decimal(number), Decimal(other)), key=lambda item: -int(item.as_tuple().exponent))
    _, digits, exponent = coarse.as_tuple()
    return len(digits) >= min_digit_count and abs(float(coarse) - float(fine)) <= float(f"0.5000001e{exponent}")


def _is_part_of(data: Array, value: Array) -> bool:
    """Whether `data` is the whole variable, or one of its rows or columns."""
    if data.size == value.size:
        return np.array_equal(data.ravel("F"), value.ravel("F"), equal_nan=True)
    matrices = (value, value.T) if value.ndim == 2 and data.ndim == 1 else ()
    return any(matrix.shape[1] == data.size and (matrix == data).all(axis=1).any() for matrix in matrices)
