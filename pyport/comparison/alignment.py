"""Find the results of the reference's text in the port's text, as an ordered subsequence."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import numpy as np

from pyport.comparison.expectations import Expectation
from pyport.comparison.text_matching import TokenizedText, TokenMatcher
from pyport.comparison.tokens import Token
from pyport.model.values import Array

type Matches = dict[int, Token]  # the port's token, by the offset of the reference's

_NEAR_COUNT = 8  # the numbers that are tried one by one before a vectorised search
_MAX_FAILED_SEARCH_COUNT = 50  # for one statement; each is a pass over the rest of the text
_MIN_ROUNDED_INTEGER = 100  # a smaller whole number is too common to stand for a fraction


class Alignment:
    def __init__(self, port: TokenizedText, matcher: TokenMatcher) -> None:
        self.matches: Matches = {}
        self.used_offsets: set[int] = set()  # of the port's tokens that are accounted for
        self._port, self._matcher = port, matcher

    def add_matches(self, matches: Matches) -> None:
        self.matches |= matches
        self.used_offsets.update(token.start for token in matches.values())

    def match_all(
        self, expectations: Iterable[Expectation], accepts_fewer_digits: Callable[[Expectation], bool]
    ) -> Matches | None:
        """An unused token for every expectation, or None if one has none."""
        matches = {}
        for expectation, token in self._iterate_matches(expectations, accepts_fewer_digits):
            if token is None:
                return None
            matches[expectation.token.start] = token
        return matches

    def add_best_matches(self, expectations: Iterable[Expectation]) -> None:
        """Pair the expectations that have an unused token, with any number of digits."""
        pairs = self._iterate_matches(expectations, lambda _: True)
        self.add_matches({expectation.token.start: token for expectation, token in pairs if token})

    def _iterate_matches(
        self, expectations: Iterable[Expectation], accepts_fewer_digits: Callable[[Expectation], bool]
    ) -> Iterator[tuple[Expectation, Token | None]]:
        """Each of `expectations` with the next unused token that shows it, or with None.

        Words and numbers are two separate subsequences, since a rewording may move one past the other.
        """
        word_index = number_index = 0
        failure_counts: Counter[int] = Counter()
        for expectation in expectations:
            if expectation.token.value is None:
                index = self._find_word(expectation.token.text, word_index)
                word_index = word_index if index is None else index + 1
                yield expectation, None if index is None else self._port.words[index]
                continue
            searches_all = failure_counts[id(expectation.statement)] < _MAX_FAILED_SEARCH_COUNT
            for index in self._list_number_candidates(expectation, number_index, searches_all):
                token = self._port.numbers[index]
                if token.start not in self.used_offsets and self._is_match(expectation, token, accepts_fewer_digits):
                    number_index = index + 1
                    yield expectation, token
                    break
            else:
                failure_counts[id(expectation.statement)] += 1
                yield expectation, None

    def _is_match(
        self, expectation: Expectation, token: Token, accepts_fewer_digits: Callable[[Expectation], bool]
    ) -> bool:
        if expectation.token.text == token.text:
            return True
        if not self._matcher.is_shown(expectation, token, accepts_fewer_digits=True):
            return False
        is_small_integer = token.is_integer_literal and abs(token.value or 0) < _MIN_ROUNDED_INTEGER
        return self._matcher.is_shown(expectation, token) or (
            not is_small_integer and accepts_fewer_digits(expectation)
        )

    def _find_word(self, word: str, start: int) -> int | None:
        indices = self._word_indices.get(word, [])
        later = (indices[position] for position in range(bisect_left(indices, start), len(indices)))
        return next((index for index in later if self._port.words[index].start not in self.used_offsets), None)

    def _list_number_candidates(self, expectation: Expectation, start: int, searches_all: bool) -> Iterator[int]:
        """The indices from `start` of the port's numbers that may show the expected one, in order."""
        count, value = len(self._port.numbers), expectation.token.value or 0.0
        end = min(start + (_NEAR_COUNT if searches_all else 2), count)
        yield from range(start, end)
        while searches_all and end < count:
            # Growing windows keep the cost in proportion to the distance.
            window = slice(end, end := min(count, end + 16 * (end - start)))
            values, units = self._number_table[:, window]
            if np.isfinite(value):
                margin = self._matcher.get_allowance(expectation) + expectation.unit + units
                is_near = (np.abs(values - value) <= margin) | (values == value - 1)
            else:
                is_near = ~np.isfinite(values)
            yield from (window.start + np.flatnonzero(is_near)).tolist()

    @cached_property
    def _word_indices(self) -> dict[str, list[int]]:
        indices = defaultdict(list)
        for index, word in enumerate(self._port.words):
            indices[word.text].append(index)
        return indices

    @cached_property
    def _number_table(self) -> Array:
        numbers = self._port.numbers
        return np.array([[token.value for token in numbers], [token.get_unit() for token in numbers]])
