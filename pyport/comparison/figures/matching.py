"""Pair the items of two lists: figures, panels, series or texts. Items with the same data pair first."""

from collections.abc import Callable, Iterable
from itertools import islice

from pyport.comparison.figures.checker import Checker

_MAX_CANDIDATE_COUNT = 50  # comparing every pair of items would cost the square of their number


class Matcher:
    """Items are named by their indices. `check_pair(index, port_index, trial)` adds their differences to `trial`."""

    def __init__(
        self, count: int, port_count: int, check_pair: Callable[[int, int, Checker], None], checker: Checker
    ) -> None:
        self.pairs: dict[int, int] = {}  # the port's index, by the reference's
        self.unpaired = set(range(count))
        self.unused = set(range(port_count))
        self._check_pair, self._checker = check_pair, checker
        self._trials: dict[tuple[int, int], Checker] = {}

    def get_trial(self, index: int, port_index: int) -> Checker:
        """The results of checking the item `index` against the port's item `port_index`."""
        if (index, port_index) not in self._trials:
            trial = self._trials[index, port_index] = self._checker.create_trial()
            self._check_pair(index, port_index, trial)
        return self._trials[index, port_index]

    def add_pairs(self, indices: Iterable[int], port_indices: Iterable[int]) -> None:
        """Pair `indices` with `port_indices` in order, whatever their data, until one of them ends."""
        for index, port_index in zip(indices, port_indices, strict=False):
            self.pairs[index] = port_index
            self.unpaired.discard(index)
            self.unused.discard(port_index)

    def pair_first_equal(self, index: int, candidates: Iterable[int], is_exact: bool = False) -> None:
        """Pair `index` with the first of `candidates` that has the same data; with `is_exact`, no review item too."""
        for candidate in islice(candidates, _MAX_CANDIDATE_COUNT):
            trial = self.get_trial(index, candidate)
            if trial.has_same_data and not (is_exact and trial.differences):
                self.add_pairs([index], [candidate])
                return

    def pair_equal(self, list_candidates: Callable[[int], Iterable[int]], is_exact: bool = False) -> None:
        """Pair each item with the first unused one of its candidates that is equal."""
        for index in sorted(self.unpaired):
            self.pair_first_equal(index, (other for other in list_candidates(index) if other in self.unused), is_exact)

    def pair_remaining(self) -> None:
        """Pair the items that differ in order, so that the report can show their differences."""
        self.add_pairs(sorted(self.unpaired), sorted(self.unused))

    def remove_items(self, indices: Iterable[int], port_indices: Iterable[int]) -> None:
        """Leave out items that are accounted for without a pair."""
        for index in indices:
            self.pairs.pop(index, None)
            self.unpaired.discard(index)
        self.unused.difference_update(port_indices)

    def merge_trials(self) -> None:
        """Add the results of every pair to the checker."""
        for index, port_index in sorted(self.pairs.items()):
            self._checker.merge_trial(self.get_trial(index, port_index))
