"""Split printed or written text into numbers and words."""

import math
import re
from bisect import bisect_left
from typing import NamedTuple

_DIGITS = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_TOKEN = re.compile(
    rf"""
    (?P<imaginary>[-+]\ *{_DIGITS})[ij]\b
    | (?P<number>(?:(?<![A-Za-z\d)\]])[-+−])?(?<![A-Za-z_\d])(?:{_DIGITS}|(?i:inf|nan|true|false)\b))
    | (?P<word>[A-Za-z_][A-Za-z_\d]*(?:(?<=\d)\.\d+)?|[^\W\dA-Za-z_]+)
    """,
    re.VERBOSE | re.MULTILINE,
)
_GROUPED_NUMBER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3}){1,6}(?!\d)")
_LOGICALS = {"true": "1", "false": "0"}
_PYTHON_WORDS = re.compile(r"np|array|dtype|(float|int|uint|complex|bool|str)_?\d*")  # from NumPy's repr


class Token(NamedTuple):
    start: int
    text: str  # a word in lower case, or a number as it is printed
    value: float | None  # None for a word
    is_imaginary: bool = False

    @property
    def is_integer_literal(self) -> bool:
        return self.text.lstrip("+-").isdigit()

    def get_unit(self, min_digit_count: int = 0) -> float:
        """The value of the last digit, after restoring dropped zeros up to `min_digit_count` significant digits."""
        if self.value is None or not math.isfinite(self.value):
            return 0.0
        mantissa, _, exponent = self.text.partition("e")
        unit = 10.0 ** min(int(exponent or 0) - len(mantissa.partition(".")[2]), 308)
        if not min_digit_count:
            return unit
        return min(unit, 10.0 ** (math.floor(math.log10(abs(self.value))) + 1 - min_digit_count)) if self.value else 0.0


def tokenize_text(text: str) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        spelling, category = match[0], match.lastgroup
        if category != "word":
            number = spelling.lower().replace(" ", "").replace("−", "-")
            number = _LOGICALS.get(number.lstrip("+-"), number)
            if category == "imaginary":
                number = number[:-1]
            tokens.append(Token(match.start(), number, float(number), category == "imaginary"))
        elif not _PYTHON_WORDS.fullmatch(spelling):
            tokens.append(Token(match.start(), spelling.casefold(), None))
    return tokens


def join_digit_groups(text: str, tokens: list[Token], expected_text: str, expected_numbers: list[Token]) -> list[Token]:
    """The `tokens` of `text`, with each number such as `1,234.5` as one token.

    It remains two numbers if `expected_text` has that spelling, or if `expected_numbers` has a part and not the whole.
    """
    if "," not in text or not _GROUPED_NUMBER.search(text):
        return tokens
    magnitudes = {round(abs(token.value)) for token in expected_numbers if token.value and math.isfinite(token.value)}
    expected_groups = set(_GROUPED_NUMBER.findall(expected_text))

    def is_expected(digits: str) -> bool:
        return int(digits) in magnitudes or int(digits) + 1 in magnitudes

    starts = [token.start for token in tokens]
    joined: list[Token] = []
    end = 0
    for match in _GROUPED_NUMBER.finditer(text):
        groups = match[0].split(",")
        first = bisect_left(starts, match.start() + 1) - 1  # it may start with a sign
        is_number_start = first >= end and tokens[first].text.lstrip("+-") == groups[0]
        if match[0] in expected_groups or not is_number_start or starts[first] < match.start() - 1:
            continue
        if is_expected("".join(groups)) or not any(map(is_expected, groups)):
            number = "".join(token.text for token in tokens[first : first + len(groups)])
            joined += [*tokens[end:first], Token(starts[first], number, float(number))]
            end = first + len(groups)
    return joined + tokens[end:]


def list_numbers(text: str) -> list[float]:
    return [token.value for token in tokenize_text(text) if token.value is not None]


def list_words(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize_text(text) if token.value is None)


def list_line_formats(text: str) -> list[str]:
    """Each line that is not blank, with 0 for every number and without the spaces that only pad."""

    def mask_number(match: re.Match[str]) -> str:
        return match[0] if match["word"] or match[0].lower() in _LOGICALS else "0"

    masked = re.sub(r"(?<=\W) +| +(?=\W)", "", re.sub(" +", " ", _TOKEN.sub(mask_number, text)))
    return [line.strip() for line in masked.splitlines() if line.strip()]
