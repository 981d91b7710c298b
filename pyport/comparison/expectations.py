"""Select the numbers and words of the reference's text that are results, and not labels, layout or timings."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pyport.comparison.tokens import Token
from pyport.model.transcript import Field, OutputStatement, Transcript

UNKNOWN_STATEMENT = OutputStatement("", 0, (Field("text"),))

_DISPLAY_DIGITS = 5
_NUMBER_PATTERN = r" *(?:[-+]?(?:[\d.]+(?:[eE][-+]?\d+)?|Inf|NaN|NA))? *?"
# What Octave adds to the values that it displays.
_DISPLAY_LAYOUT = re.compile(
    r"""
    ^\ *[\w.\[\](),:{}]+\ =(?=\s)|\[\]\(\d+(x\d+)+\)|\{\}\(\d+(x\d+)+\)|^\ *Columns?\ \d+.*|@\(.*|<.*>
    | ^\ *(Diagonal|Permutation)\ Matrix|^\ *Compressed\ Column\ Sparse.*|^\ *\(\d+,\ \d+\)\ ->
    | ^.*(containing\ the\ fields|object\ with\ properties):$
    """,
    re.VERBOSE | re.MULTILINE,
)
_WARNING = re.compile(r"^warning: .*", re.MULTILINE)


class Expectation(NamedTuple):
    """One token of the reference's text that is no mere layout."""

    token_index: int
    token: Token
    statement: OutputStatement
    field: Field | None  # None for a fixed word that only one branch prints, and for a number in a label
    unit: float

    @property
    def is_label(self) -> bool:
        return self.field is None and self.token.value is not None

    @property
    def is_line_number(self) -> bool:
        """Whether this is a loop's counter, and no branch selects which of its values are printed."""
        if not self.field or self.field.kind != "counter":
            return False
        return not self.statement.is_conditional or self.statement.is_progress or self.statement.has_alternative

    def is_step_from_zero(self, token: Token) -> bool:
        """Whether this is the whole number that starts a progress line, and `token` is one lower."""
        if not (self.statement.is_progress and self.token.is_integer_literal):
            return False
        first_field = next((part for part in self.statement.template if isinstance(part, Field)), None)
        return self.field is first_field and self.token.value == (token.value or 0) + 1


def list_expectations(transcript: Transcript, tokens: list[Token]) -> Iterator[Expectation]:
    text, starts = transcript.text, [token.start for token in tokens]
    passages = transcript.passages or ((0, -1),)
    for (start, index), end in zip(passages, [*(start for start, _ in passages[1:]), len(text)], strict=True):
        statement = transcript.statements[index] if index >= 0 else UNKNOWN_STATEMENT
        if statement.is_diagnostic:
            continue
        is_branch_text = _is_branch_text(statement)
        for span_start, span_end, field, has_words in _split_passage(text, start, end, statement):
            if field and field.kind == "incidental":
                continue
            for token_index in range(bisect_left(starts, span_start), bisect_left(starts, span_end)):
                token = tokens[token_index]
                if token.value is None:
                    if has_words and (field or is_branch_text):
                        yield Expectation(token_index, token, statement, field, 0.0)
                elif token.value or not token.is_imaginary:
                    yield Expectation(token_index, token, statement, field, _get_unit(token, field) if field else 0.0)


def _is_branch_text(statement: OutputStatement) -> bool:
    """Whether the statement's fixed words are a result, since they show which branch ran."""
    if not statement.is_conditional:
        return False
    return statement.has_alternative or not any(isinstance(part, Field) for part in statement.template)


def _get_unit(token: Token, field: Field) -> float:
    """The value of the last digit of `token`, counting the trailing zeros that the format of `field` drops."""
    keeps_zeros = field.kind == "text" and token.text.endswith("0") and "." in token.text and "e" not in token.text
    if field.digit_count and not keeps_zeros:
        return token.get_unit(field.digit_count)
    return token.get_unit(_DISPLAY_DIGITS if token.is_integer_literal and field.kind != "number" else 0)


@lru_cache(maxsize=4096)
def _compile_template(template: tuple[str | Field, ...]) -> re.Pattern[str]:
    field_patterns = {"number": _NUMBER_PATTERN, "counter": _NUMBER_PATTERN}
    patterns = [re.escape(part) if isinstance(part, str) else field_patterns.get(part.kind, ".*?") for part in template]
    if patterns[-1] == ".*?":
        patterns[-1] = ".*"
    # A label that fills a `%10s` is padded.
    groups = (
        f" *?({pattern})" if isinstance(part, str) else f"({pattern})"
        for part, pattern in zip(template, patterns, strict=True)
    )
    return re.compile("".join(groups), re.DOTALL)


def _split_passage(
    text: str, start: int, end: int, statement: OutputStatement
) -> Iterator[tuple[int, int, Field | None, bool]]:
    """Each span with its field, which is None for a label, and whether its words can be results."""
    template = statement.template
    pattern = _compile_template(template)
    # A format is reused while arguments remain.
    while start < end and (match := pattern.match(text, start, end)) and match.end() > start:
        for group, part in enumerate(template, 1):
            field = part if isinstance(part, Field) else None
            for span in _remove_layout(text, *match.span(group), field):
                yield *span, field, statement is not UNKNOWN_STATEMENT
        start = match.end()
    if start < end and (fields := [part for part in template if isinstance(part, Field)]):
        field = next((field for field in fields if field.kind != "incidental"), fields[0])
        yield from ((*span, field, False) for span in _remove_layout(text, start, end, field))


def _remove_layout(text: str, start: int, end: int, field: Field | None) -> Iterator[tuple[int, int]]:
    if field and field.kind in ("display", "text"):
        excerpt = text[start:end]
        layouts = (_WARNING, _DISPLAY_LAYOUT) if field.kind == "display" else (_WARNING,)
        offset = start
        spans = [match.span() for layout in layouts for match in layout.finditer(excerpt)]
        for layout_start, layout_end in sorted(spans):
            yield start, offset + layout_start
            start = max(start, offset + layout_end)
    yield start, end
