"""After the alignment, find the lines of the port that are versions of the reference's, and differ from them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from typing import NamedTuple

from pyport.comparison.alignment import Alignment
from pyport.comparison.expectations import Expectation
from pyport.comparison.text_matching import Line, TokenizedText, TokenMatcher, Wording
from pyport.comparison.tokens import Token, list_words
from pyport.model.transcript import OutputStatement


class Mismatch(NamedTuple):
    expectation: Expectation | None
    token: Token | None
    problem: str
    is_pair: bool = False  # whether `token` certainly stands for `expectation`


class CounterpartFinder:
    def __init__(
        self,
        reference: TokenizedText,
        port: TokenizedText,
        expectations: list[Expectation],
        alignment: Alignment,
        matcher: TokenMatcher,
    ) -> None:
        self._reference, self._port, self._alignment, self._matcher = reference, port, alignment, matcher
        self._expectations = {expectation.token.start: expectation for expectation in expectations}
        computed_offsets = {item.token.start for item in expectations if item.field and item.token.value is None}
        self._groups: dict[Wording, list[Line]] = defaultdict(list)  # with None for each computed word
        for line in reference.lines.values():
            self._groups[_mask_words(line, computed_offsets)].append(line)

    def _list_expectations(self, line: Line) -> list[Expectation]:
        return [self._expectations[token.start] for token in line.tokens if token.start in self._expectations]

    def find_wrong_values(self, is_covered: Callable[[Expectation], bool]) -> Iterator[Mismatch]:
        """The first wrong value in each set of lines that has the same wording in both texts."""
        for wording, lines, port_lines in self._list_counterparts():
            if not (first := next((item for line in lines for item in self._list_expectations(line)), None)):
                continue
            has_label, is_same_count = any(wording[0]), len(lines) == len(port_lines)
            if first.statement.is_progress and not (has_label and _have_same_steps(lines, port_lines)):
                continue
            if not has_label and not is_same_count:
                continue
            is_certain = has_label and is_same_count and None not in wording[0]
            for expectation, token in self._list_mismatches(lines, port_lines):
                is_paired = expectation.token.start in self._alignment.matches
                is_free = not is_paired and not self._is_accounted_for(token, is_same_count)
                if is_certain or (is_free and (has_label or not is_covered(expectation))):
                    yield Mismatch(expectation, token, "a line with the same wording has another value", is_certain)
                    break

    def _list_counterparts(self) -> list[tuple[Wording, list[Line], list[Line]]]:
        """Each wording of the reference, with its lines in both texts.

        Two texts that are only numbers, and equally many, count as one line each.
        """
        numbers = [token for token in self._reference.numbers if token.start in self._expectations]
        has_words = self._port.words or any(token.start in self._expectations for token in self._reference.words)
        if not has_words and len(numbers) == len(self._port.numbers):
            return [(((), len(numbers)), [Line([], numbers)], [Line([], self._port.numbers)])]
        return [(wording, lines, self._port.select_lines(wording)) for wording, lines in self._groups.items()]

    def _is_accounted_for(self, token: Token, is_same_count: bool) -> bool:
        """Whether `token` is paired. With `is_same_count` its whole line must be, since one may pair by chance."""
        tokens = self._port.find_line(token).numbers if is_same_count and token.value is not None else [token]
        return all(item.start in self._alignment.used_offsets for item in tokens)

    def _list_mismatches(self, lines: list[Line], port_lines: list[Line]) -> Iterator[tuple[Expectation, Token]]:
        for line, port_line in zip(lines, port_lines, strict=False):
            for expected, token in zip(line.tokens, port_line.tokens, strict=True):
                expectation = self._expectations.get(expected.start)
                if expectation and not self._matcher.is_shown(expectation, token, accepts_fewer_digits=True):
                    yield expectation, token

    def find_additions(self) -> Iterator[Mismatch]:
        """What the port adds to a statement whose results it shows: more lines, a longer list, or reordered labels."""
        matches = self._alignment.matches
        computed_offsets = {token.start for start, token in matches.items() if self._expectations[start].field}
        port_wordings: dict[Wording, tuple[Expectation, int]] = {}
        for lines in self._groups.values():
            for line in lines:
                items = [item for item in self._list_expectations(line) if item.token.start in matches]
                if not items or (items[0].statement.is_progress and not items[0].statement.is_conditional):
                    continue
                token = matches[items[-1].token.start]
                port_line = self._port.find_line(token)
                if problem := self._compare_line_forms(line, port_line, items):
                    yield Mismatch(items[0], token, problem)
                port_wording = _mask_words(port_line, computed_offsets)
                if any(port_wording[0]) or len(lines) > 1 or (None in port_wording[0] and port_wording[1]):
                    port_wordings.setdefault(port_wording, (items[0], len(lines)))
        yield from self._find_extra_lines(port_wordings)

    def _find_extra_lines(self, port_wordings: dict[Wording, tuple[Expectation, int]]) -> Iterator[Mismatch]:
        """`port_wordings` has, for the port's version of each statement, a result and the reference's line count."""
        used_offsets = self._alignment.used_offsets
        for port_wording, (expectation, count) in port_wordings.items():
            port_lines = self._port.select_lines(port_wording)
            extra = [line for line in port_lines if used_offsets.isdisjoint(token.start for token in line.tokens)]
            if extra and len(port_lines) > max(count, len(self._reference.select_lines(port_wording))):
                yield Mismatch(expectation, extra[0].tokens[0], "the port prints more lines of this kind")

    def find_displaced_lines(self, statements: Container[OutputStatement]) -> Iterator[Mismatch]:
        """In texts with equally many lines of numbers, the unmatched lines in the place of one of `statements`."""
        lines = [line for line in self._reference.lines.values() if line.numbers]
        port_lines = [line for line in self._port.lines.values() if line.numbers]
        if len(lines) != len(port_lines):
            return
        for line, port_line in zip(lines, port_lines, strict=True):
            is_unmatched = self._alignment.used_offsets.isdisjoint(token.start for token in port_line.tokens)
            if is_unmatched and len(line.numbers) == len(port_line.numbers):
                items = [item for item in self._list_expectations(line) if item.token.start in self._alignment.matches]
                if items and items[0].statement in statements:
                    yield Mismatch(items[0], port_line.numbers[0], "the port shows it elsewhere, and this in its place")

    def _compare_line_forms(self, line: Line, port_line: Line, items: list[Expectation]) -> str:
        """How `port_line`, which shows the results `items` of `line`, changes their meaning; or ''."""
        count, port_count = len(line.numbers), len(port_line.numbers)
        words, port_words = [word.text for word in line.words], [word.text for word in port_line.words]
        if count == port_count > 1 and words != port_words and sorted(words) == sorted(port_words):
            return "the port has the same labels in another order"
        if port_count <= count or self._alignment.used_offsets.issuperset(token.start for token in port_line.numbers):
            return ""
        is_list = len(items) == count > 1 and len({id(item.field) for item in items}) == 1
        is_one_list = all(word.start < port_line.numbers[0].start for word in port_line.words)
        return "the port lists more numbers" if (words and words == port_words) or (is_list and is_one_list) else ""

    def list_unprinted(self, texts: Iterable[str]) -> list[str]:
        """The words of each of `texts` that the reference does not print, joined and surrounded by spaces."""
        printed = _join_words(token.text for token in self._reference.words)
        phrases = (_join_words(words) for words in map(list_words, texts) if words)
        return [phrase for phrase in phrases if phrase not in printed]

    def find_phrases(self, phrases: Iterable[str]) -> Iterator[Token]:
        """Where the port first prints each of `phrases`. A single word counts only as a line's whole wording."""
        printed = _join_words(token.text for token in self._port.words)
        for phrase in phrases:
            if phrase in printed:
                token = self._port.words[printed.count(" ", 0, printed.index(phrase))]
                if " " in phrase.strip() or len(self._port.find_line(token).words) == 1:
                    yield token


def _join_words(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


def _mask_words(line: Line, offsets: set[int]) -> Wording:
    return tuple([None if word.start in offsets else word.text for word in line.words]), len(line.numbers)


def _have_same_steps(lines: list[Line], port_lines: list[Line]) -> bool:
    """Whether two sets of progress lines are for the same iterations, which the port may count from 0."""
    if len(lines) != len(port_lines):
        return False
    offsets = set()
    for pair in zip(lines, port_lines, strict=True):
        step, port_step = (next((t.value for t in line.numbers if t.is_integer_literal), None) for line in pair)
        offsets.add(0 if step is None or port_step is None else step - port_step)
    return offsets in ({0}, {1})
