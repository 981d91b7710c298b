"""Compare a written text file. Another program reads it, so its header, delimiters and digits are results too."""

from pathlib import PurePath

from pyport.comparison.counterparts import Mismatch
from pyport.comparison.expectations import Expectation
from pyport.comparison.texts import TextComparer, TextResult, group_by_statement
from pyport.comparison.tokens import list_line_formats
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import format_count, quote_text

_TABLE_SUFFIXES = (".csv", ".tsv")


def compare_text_file(text: TextComparer, is_same_format: bool) -> TextResult:
    """The result for the file `text`. Without `is_same_format`, only its values are compared."""
    expectations = [item for item in text.expectations if item.field]
    groups = group_by_statement(expectations)
    if text.is_identical:
        return text.build_result(groups, groups)
    if mismatch := _find_wrong_number(text, expectations):
        text.add_wrong_value(mismatch)
        return text.build_result(groups, groups)
    text.alignment.add_best_matches(expectations)
    if unshown := text.list_unshown(expectations):
        text.add_wrong_value(unshown[0])
    elif is_same_format:
        _check_format(text)
    elif len(text.port.numbers) > len(text.reference.numbers):
        text.add_review_item(DifferenceKind.EXTRA, Mismatch(None, None, "the port writes more numbers"))
    return text.build_result(groups, groups)


def _find_wrong_number(text: TextComparer, expectations: list[Expectation]) -> Mismatch | None:
    """The first differing number, if the port has as many as `expectations`, so that they pair in order."""
    numbers = [item for item in expectations if item.token.value is not None]
    if len(numbers) == len(text.port.numbers):
        for item, token in zip(numbers, text.port.numbers, strict=True):
            if not text.matcher.is_shown(item, token, accepts_fewer_digits=True):
                return Mismatch(item, token, f"the port does not show {item.token.text}", is_pair=True)
    return None


def _check_format(text: TextComparer) -> None:
    """A table must have the reference's format. Other text may be a report for a reader, who decides."""
    formats, port_formats = list_line_formats(text.reference.text), list_line_formats(text.port.text)
    if not (mismatch := _find_format_mismatch(formats, port_formats) or _find_label_mismatch(text)):
        return
    rows = formats[1:] or formats
    if PurePath(text.name).suffix.lower() in _TABLE_SUFFIXES or (rows and all(map(_is_numeric_row, rows))):
        text.add_wrong_value(mismatch)
    else:
        text.add_review_item(DifferenceKind.WORDING, mismatch, port_formats)


def _is_numeric_row(line_format: str) -> bool:
    return "0" in line_format and not line_format.strip("0,; \t")


def _find_format_mismatch(formats: list[str], port_formats: list[str]) -> Mismatch | None:
    if len(formats) != len(port_formats):
        counts = f"{format_count(len(formats), 'line')}, and the port {len(port_formats):,}"
        return Mismatch(None, None, f"the reference writes {counts}")
    for number, (line, port_line) in enumerate(zip(formats, port_formats, strict=True), 1):
        if line != port_line:
            forms = f"{quote_text(line)} in the reference and {quote_text(port_line)} in the port"
            return Mismatch(None, None, f"with 0 for each number, line {number:,} is {forms}")
    return None


def _find_label_mismatch(text: TextComparer) -> Mismatch | None:
    """The first literal number of `text` that differs from the one at its position. Both texts have one format."""
    port_numbers = dict(zip(text.reference.numbers, text.port.numbers, strict=False))
    for item in text.expectations:
        if item.is_label and (token := port_numbers.get(item.token)) and token.value != item.token.value:
            return Mismatch(item, token, "a literal number differs")
    return None
