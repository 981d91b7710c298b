"""What the comparisons of printed text and of written text share."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain

from pyport.comparison.alignment import Alignment
from pyport.comparison.counterparts import Mismatch
from pyport.comparison.coverage import Coverage
from pyport.comparison.expectations import UNKNOWN_STATEMENT, Expectation, list_expectations
from pyport.comparison.text_matching import TokenizedText, TokenMatcher
from pyport.comparison.tokens import Token, join_digit_groups, tokenize_text
from pyport.comparison.tolerance import MAX_NOISE_RTOL, make_rounding_item
from pyport.model.comparison import Difference, DifferenceKind, Finding, PrintedNumbers, Verdict, make_allow_option
from pyport.model.settings import Settings
from pyport.model.transcript import OutputStatement, Transcript
from pyport.model.values import Array

_MAX_DIFFERENCE_COUNT = 20

type Groups = dict[OutputStatement, list[Expectation]]


@dataclass(frozen=True)
class TextResult:
    finding: Finding | None  # None if the text holds no result
    shown: Groups = field(default_factory=dict)  # the statements that the port shows with all their digits
    differing_statements: tuple[OutputStatement, ...] = ()
    not_compared: tuple[str, ...] = ()


def group_by_statement(expectations: Iterable[Expectation]) -> Groups:
    groups: dict[int, list[Expectation]] = defaultdict(list)  # hashing a statement for each token is slow
    for expectation in expectations:
        groups[id(expectation.statement)].append(expectation)
    return {group[0].statement: group for group in groups.values()}


@lru_cache(maxsize=4)  # the search for a fix compares one reference with many ports
def _parse_transcript(transcript: Transcript) -> tuple[TokenizedText, list[Expectation]]:
    text = TokenizedText(transcript.text, tokenize_text(transcript.text))
    return text, list(list_expectations(transcript, text.tokens))


class TextComparer:
    """Accumulates the differences between the text `name` of the reference and that of the port."""

    def __init__(
        self,
        name: str,
        transcript: Transcript,
        port_text: str,
        coverage: Coverage,
        settings: Settings,
        sigma: Array | None,
    ) -> None:
        self.name, self.transcript, self.coverage = name, transcript, coverage
        self.matcher = TokenMatcher(name, settings, sigma)
        self.reference, expectations = _parse_transcript(transcript)
        self.port = self.reference
        self.is_identical = port_text == transcript.text
        if not self.is_identical:
            tokens = join_digit_groups(port_text, tokenize_text(port_text), transcript.text, self.reference.numbers)
            self.port = TokenizedText(port_text, tokens)
        self.alignment = Alignment(self.port, self.matcher)
        self.expectations = [item for item in expectations if not coverage.is_excluded(item, transcript)]
        self._has_sigma = sigma is not None
        self._wrong: list[Mismatch] = []
        self._review_items: dict[object, tuple[Mismatch, Difference]] = {}

    def add_wrong_value(self, mismatch: Mismatch) -> None:
        self._wrong.append(mismatch)

    def add_review_item(self, kind: DifferenceKind, mismatch: Mismatch, port_detail: object = None) -> None:
        """One item for each kind and statement."""
        name = self.name
        if mismatch.expectation and (statement := mismatch.expectation.statement) is not UNKNOWN_STATEMENT:
            is_own = statement.file_name == self.coverage.script_name
            name += f":{statement.line}" if is_own else f":{statement.file_name}:{statement.line}"
        if (kind, name) not in self._review_items:
            item = replace(self._describe(mismatch), kind=kind, option=make_allow_option(kind, name, port_detail))
            self._review_items[kind, name] = mismatch, item

    def list_unshown(self, expectations: Iterable[Expectation]) -> list[Mismatch]:
        """The first of `expectations` that has no match, and the first whose match has too few digits."""
        absent = coarse = previous = None
        for expectation in expectations:
            token, text = self.alignment.matches.get(expectation.token.start), expectation.token.text
            if token is None:
                absent = absent or Mismatch(expectation, self._find_unused(previous), f"the port does not show {text}")
            elif not coarse and not self.matcher.is_shown(expectation, token):
                coarse = Mismatch(expectation, token, f"the port shows {text} with fewer digits")
            previous = token or previous
        return [mismatch for mismatch in (absent, coarse) if mismatch]

    def _find_unused(self, previous: Token | None) -> Token | None:
        """The port's first unpaired number after `previous`, or else its first unpaired word."""
        start = previous.start if previous else -1
        tokens = chain(self.port.numbers, self.port.words)
        return next((t for t in tokens if t.start > start and t.start not in self.alignment.used_offsets), None)

    def build_result(self, groups: Groups, shown: Groups) -> TextResult:
        """`groups` are all the results, and `shown` those that the port shows in full."""
        wrong = sorted(self._wrong, key=lambda item: item.expectation.token_index if item.expectation else math.inf)
        differing = dict.fromkeys(item.expectation.statement for item in wrong if item.expectation)
        open_items = [
            (mismatch, item)
            for mismatch, item in self._review_items.values()
            if not (mismatch.expectation and mismatch.expectation.statement in differing)
        ]
        differences = [self._describe(item) for item in wrong[:_MAX_DIFFERENCE_COUNT]]
        differences += [item for _, item in open_items] + self._list_rounding_items(groups)
        if not differences and not groups:
            return TextResult(None)
        finding = self._build_finding(differences, [*wrong, *(mismatch for mismatch, _ in open_items)])
        shown = {statement: group for statement, group in shown.items() if statement not in differing}
        return TextResult(finding, shown, tuple(differing))

    def _build_finding(self, differences: list[Difference], mismatches: list[Mismatch]) -> Finding:
        has_port_value = bool(self.is_identical or self.alignment.matches or self._wrong)
        finding = Finding(self.name, differences=tuple(differences), description="text", has_port_value=has_port_value)
        first = mismatches[0].expectation if mismatches else None
        if first and first.statement.file_name == self.coverage.script_name:
            finding = replace(finding, line=first.statement.line)
        if self._wrong:
            omitted_count = len(self._wrong) - _MAX_DIFFERENCE_COUNT
            reason = f"{omitted_count:,} more differences are not listed." if omitted_count > 0 else ""
            return replace(finding, verdict=Verdict.DIFFERENT, reason=reason)
        if differences:
            return replace(finding, verdict=Verdict.REVIEW if self.port.tokens else Verdict.MISSING)
        if not has_port_value:
            return replace(finding, verdict=Verdict.EQUIVALENT, reason="the port need not print it")
        return finding if self.is_identical else replace(finding, verdict=Verdict.ROUNDING)

    def _list_rounding_items(self, groups: Groups) -> list[Difference]:
        if not self._has_sigma:
            return []
        matches = self.alignment.matches
        items = (item for group in groups.values() for item in group if item.token.start in matches)
        error = max((self.matcher.measure_noise(item, matches[item.token.start]) for item in items), default=0.0)
        return [make_rounding_item(self.name, self.name, error)] if error > MAX_NOISE_RTOL else []

    def format_location(self, statement: OutputStatement) -> str:
        return self.name if statement is UNKNOWN_STATEMENT else f"{self.name} of {statement.file_name}:{statement.line}"

    def _describe(self, mismatch: Mismatch) -> Difference:
        expectation, token, problem, is_pair = mismatch
        numbers = None
        if is_pair and expectation and token and expectation.token.value is not None and token.value is not None:
            tolerance = self.matcher.get_max_error(expectation, token)
            numbers = PrintedNumbers(expectation.token.value, token.value, tolerance)
        return Difference(
            self.format_location(expectation.statement) if expectation else self.name,
            problem,
            ref_value=self.reference.quote_line(expectation.token) if expectation else "",
            port_value=self.port.quote_line(token) if token else "",
            option_name=self.name,
            port_offset=token.start if token else None,
            printed_numbers=numbers,
        )
