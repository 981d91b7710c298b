"""Texts as lines of tokens, and the rule by which a token of the port's shows one of the reference's."""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from pyport.comparison.expectations import Expectation
from pyport.comparison.tokens import Token
from pyport.comparison.tolerance import DOUBLE_RTOL, get_tolerance
from pyport.model.errors import quote_text
from pyport.model.settings import Settings
from pyport.model.snapshot import SIGMA_FACTOR
from pyport.model.values import Array

_DROPPED_DIGIT_RTOL = 1e-13  # the default tolerance must not excuse digits that the port leaves out

type Wording = tuple[tuple[str | None, ...], int]  # a line's words, with None for any word, and its count of numbers


class Line(NamedTuple):
    words: list[Token]
    numbers: list[Token]

    @property
    def tokens(self) -> list[Token]:
        return self.words + self.numbers

    @property
    def wording(self) -> Wording:
        return tuple([word.text for word in self.words]), len(self.numbers)


class TokenizedText:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text, self.tokens = text, tokens
        self.words = [token for token in self.tokens if token.value is None]
        self.numbers = [token for token in self.tokens if token.value is not None]
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text)), len(text) + 1]

    def find_line_number(self, token: Token) -> int:
        return bisect_right(self._line_starts, token.start)

    def find_line(self, token: Token) -> Line:
        return self.lines[self.find_line_number(token)]

    def get_spelling(self, word: Token) -> str:
        return self.text[word.start : word.start + len(word.text)]

    def quote_line(self, token: Token) -> str:
        start = self._line_starts[self.find_line_number(token) - 1]
        return quote_text(self.text[start : token.start + 200].partition("\n")[0], token.start - start)

    @cached_property
    def lines(self) -> dict[int, Line]:
        """Each line that has tokens, by its number."""
        lines = {}
        line_end = 0
        for token in self.tokens:
            if token.start >= line_end:
                number = self.find_line_number(token)
                line = lines[number] = Line([], [])
                line_end = self._line_starts[number]
            if token.value is None:
                line.words.append(token)
            else:
                line.numbers.append(token)
        return lines

    @cached_property
    def lines_by_wording(self) -> dict[Wording, list[Line]]:
        groups = defaultdict(list)
        for line in self.lines.values():
            groups[line.wording].append(line)
        return dict(groups)

    def select_lines(self, wording: Wording) -> list[Line]:
        """The lines that have `wording`, in order."""
        pattern, number_count = wording
        if None not in pattern:
            return self.lines_by_wording.get(wording, [])
        lines = []
        for (words, count), group in self.lines_by_wording.items():
            if (len(words), count) != (len(pattern), number_count):
                continue
            if all(label in (None, word) for label, word in zip(pattern, words, strict=True)):
                lines += group
        return sorted(lines)


class TokenMatcher:
    def __init__(self, name: str, settings: Settings, sigma: Array | None) -> None:
        self._name, self._settings, self._sigma = name, settings, sigma
        self._tolerances: dict[tuple[str, ...], tuple[float | None, float]] = {}

    def _get_stated_allowance(self, expectation: Expectation, default_rtol: float = DOUBLE_RTOL) -> float:
        """The absolute tolerance of `expectation`: the largest that is stated for its text or its variables."""
        variables = expectation.field.variables if expectation.field else ()
        if variables not in self._tolerances:
            stated = [get_tolerance(name, self._settings) for name in (self._name, *variables)]
            rtols = [tolerance.rtol for tolerance in stated if tolerance.rtol is not None]
            self._tolerances[variables] = max(rtols, default=None), max(tolerance.atol for tolerance in stated)
        rtol, atol = self._tolerances[variables]
        return (default_rtol if rtol is None else rtol) * abs(expectation.token.value or 0) + atol

    def _get_noise_allowance(self, expectation: Expectation) -> float:
        return 0.0 if self._sigma is None else SIGMA_FACTOR * float(self._sigma.flat[expectation.token_index])

    def get_allowance(self, expectation: Expectation) -> float:
        """How far a number may be from the expected one, apart from the rounding of their digits."""
        return self._get_stated_allowance(expectation) + self._get_noise_allowance(expectation)

    def is_shown(self, expectation: Expectation, token: Token, accepts_fewer_digits: bool = False) -> bool:
        """Whether `token` is the expected word or number. Digits that `token` lacks are zeros, unless accepted."""
        expected = expectation.token
        if expected.value is None or token.value is None or expected.text == token.text:
            return expected.text == token.text
        error = abs(expected.value - token.value)
        if not math.isfinite(error):
            return expected.value == token.value
        if error <= 0.5 * expectation.unit or (error == 1 and expectation.is_step_from_zero(token)):
            return True
        unit, default_rtol = token.get_unit(), DOUBLE_RTOL
        if unit > expectation.unit and not accepts_fewer_digits:
            unit, default_rtol = expectation.unit, _DROPPED_DIGIT_RTOL
        error -= self._get_stated_allowance(expectation, default_rtol) + self._get_noise_allowance(expectation)
        # The finer number was rounded too. At one precision, neighbours differ.
        return error <= 0.5 * (unit if unit == expectation.unit else unit + expectation.unit)

    def get_max_error(self, expectation: Expectation, token: Token) -> float:
        """An upper bound on how far `token` may be from the expected number without σ."""
        return 1.01 * max(expectation.unit, token.get_unit()) + self._get_stated_allowance(expectation)

    def measure_noise(self, expectation: Expectation, token: Token) -> float:
        """The relative difference that only σ excuses, or 0 if there is none or the number is all noise."""
        value, allowance = expectation.token.value, self._get_noise_allowance(expectation)
        if not value or token.value is None or not 0 < allowance < abs(value):
            return 0.0
        error = abs(value - token.value)
        return 0.0 if error <= self.get_max_error(expectation, token) else error / abs(value)
