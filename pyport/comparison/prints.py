"""Compare printed text: the reference's results must occur in the port's text, in order."""

import re
from collections.abc import Sized
from dataclasses import replace

from pyport.comparison.counterparts import CounterpartFinder, Mismatch
from pyport.comparison.expectations import Expectation
from pyport.comparison.texts import Groups, TextComparer, TextResult, group_by_statement
from pyport.comparison.tokens import list_words
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import quote_text
from pyport.model.transcript import Field, OutputStatement

_WARNING = re.compile(r"^warning: (?!\w*_\w*: )(.*)", re.MULTILINE)  # not from an internal function of Octave's
_PYTHON_WARNING = re.compile(r"^.+:\d+: \w*Warning: .*(\n  \S.*)?", re.MULTILINE)


def remove_python_warnings(port_text: str) -> str:
    """`port_text` with spaces in place of each warning, whose line number would count as a printed result."""
    if "Warning: " not in port_text:
        return port_text
    return _PYTHON_WARNING.sub(lambda match: " " * len(match[0]), port_text)


def compare_prints(text: TextComparer, port_branch_texts: tuple[str, ...]) -> TextResult:
    """`port_branch_texts` are the literals that the port prints only inside an `if`."""
    expectations = [item for item in text.expectations if not item.is_label and not item.is_line_number]
    groups = group_by_statement(expectations)
    if text.is_identical:
        return replace(text.build_result(groups, groups), not_compared=_list_not_compared(text, []))
    optional = {s for s, group in groups.items() if s.is_progress or text.coverage.is_covered(group)}
    _align_statements(text, expectations, groups, optional)
    finder = CounterpartFinder(text.reference, text.port, expectations, text.alignment, text.matcher)
    for mismatch in finder.find_wrong_values(text.coverage.is_compared):
        text.add_wrong_value(mismatch)
    number_count, wordings = _summarize_unmatched(text)
    port_detail = (number_count, wordings) if number_count or wordings else None
    shown, omitted = {}, []
    for statement, group in groups.items():
        if statement in optional and _is_omitted(text, group, number_count, wordings):
            omitted.append(statement)
        elif _check_statement(text, group, port_detail):
            shown[statement] = group
    for mismatch in (*finder.find_additions(), *finder.find_displaced_lines(shown)):
        text.add_review_item(DifferenceKind.EXTRA, mismatch, port_detail)
    _check_branches(text, finder, port_branch_texts, port_detail)
    unverified = [statement for statement in omitted if not text.coverage.is_covered(groups[statement])]
    return replace(text.build_result(groups, shown), not_compared=_list_not_compared(text, unverified))


def _align_statements(
    text: TextComparer, expectations: list[Expectation], groups: Groups, optional: set[OutputStatement]
) -> None:
    """A statement that may be omitted is paired last, so that it cannot take the numbers of another."""
    alignment = text.alignment

    def select(statements: set[OutputStatement]) -> list[Expectation]:
        ids = set(map(id, statements))
        return [item for item in expectations if id(item.statement) in ids]

    matches = alignment.match_all(expectations, text.coverage.is_compared)
    incomplete = set()
    if matches is None:
        incomplete = {s for s in optional if alignment.match_all(groups[s], lambda _: True) is None}
    if incomplete:
        matches = alignment.match_all(select(groups.keys() - incomplete), text.coverage.is_compared)
    if matches is None:
        alignment.add_best_matches(select(groups.keys() - optional))
        alignment.add_best_matches(select(optional - incomplete))
    else:
        alignment.add_matches(matches)
    _mark_labels_used(text, expectations)
    _mark_counters_used(text, expectations)
    alignment.add_best_matches(select(incomplete))


def _mark_labels_used(text: TextComparer, expectations: list[Expectation]) -> None:
    """The port's versions of timings and of numbers in labels, and its `+0j`, are not unmatched results."""
    matches, port = text.alignment.matches, text.port
    text.alignment.used_offsets.update(token.start for token in port.numbers if token.is_imaginary and not token.value)
    open_lines = {text.reference.find_line_number(e.token) for e in expectations if e.token.start not in matches}
    open_wordings = {text.reference.lines[number].wording for number in open_lines}
    for wording, lines in text.reference.lines_by_wording.items():
        port_lines = port.lines_by_wording.get(wording, [])
        if wording[0] and wording not in open_wordings and len(port_lines) <= len(lines):
            text.alignment.used_offsets.update(token.start for line in port_lines for token in line.numbers)


def _mark_counters_used(text: TextComparer, expectations: list[Expectation]) -> None:
    matches, port = text.alignment.matches, text.port
    counted_ids = {
        id(statement)
        for statement in text.transcript.statements
        if any(isinstance(part, Field) and part.kind == "counter" for part in statement.template)
    }
    counted = (item.token.start for item in expectations if id(item.statement) in counted_ids)
    for number in {port.find_line_number(matches[start]) for start in counted if start in matches}:
        text.alignment.used_offsets.update(t.start for t in port.lines[number].numbers if t.is_integer_literal)


def _summarize_unmatched(text: TextComparer) -> tuple[int, list[tuple[str | None, ...]]]:
    """The count of the port's unpaired numbers, and the words of its lines that the reference does not have."""
    used_offsets = text.alignment.used_offsets
    known = {words for words, _ in text.reference.lines_by_wording}
    wordings = dict.fromkeys(words for words, _ in text.port.lines_by_wording if words and words not in known)
    return sum(token.start not in used_offsets for token in text.port.numbers), list(wordings)


def _is_omitted(text: TextComparer, group: list[Expectation], number_count: int, wordings: Sized) -> bool:
    """Whether the port shows none of `group`, and has no unmatched numbers or words that may be a version of it."""
    if number_count or any(item.token.start in text.alignment.matches for item in group):
        return False
    return not wordings or all(item.token.value is not None for item in group)


def _check_statement(text: TextComparer, group: list[Expectation], port_detail: object) -> bool:
    """Add the review items of one statement's results, and return whether the port shows them all in full."""
    matches = text.alignment.matches
    unshown = text.list_unshown(group)
    for mismatch in unshown:
        if mismatch.expectation and mismatch.expectation.token.start not in matches:
            text.add_review_item(DifferenceKind.MISSING, mismatch, port_detail)
        else:
            unverified = [item for item in group if item.token.start in matches and not text.coverage.is_compared(item)]
            for coarse in text.list_unshown(unverified):
                text.add_review_item(DifferenceKind.DIGITS, coarse)
    for item in group:
        # The case of a label does not count, but that of a computed word is part of its value.
        token = matches.get(item.token.start) if item.field and item.token.value is None else None
        if token and text.reference.get_spelling(item.token) != text.port.get_spelling(token):
            text.add_review_item(DifferenceKind.WORDING, Mismatch(item, token, "the letter case differs"), port_detail)
            return False
    return not unshown


def _check_branches(
    text: TextComparer, finder: CounterpartFinder, port_branch_texts: tuple[str, ...], port_detail: object
) -> None:
    if not (untaken := finder.list_unprinted(text.transcript.branch_texts)):
        return
    if token := next(finder.find_phrases(untaken), None):
        problem = "the port prints the text of a branch that the reference does not take"
        text.add_wrong_value(Mismatch(None, token, problem))
        return
    for token in finder.find_phrases(finder.list_unprinted(port_branch_texts)):
        line = text.port.find_line(token)
        if text.alignment.used_offsets.isdisjoint(item.start for item in line.tokens):
            problem = "the port prints this in a branch, and the reference has a branch that prints nothing in this run"
            text.add_review_item(DifferenceKind.EXTRA, Mismatch(None, token, problem), port_detail)


def _list_not_compared(text: TextComparer, omitted_progress: list[OutputStatement]) -> tuple[str, ...]:
    transcript = text.transcript
    reasons = {statement: "Octave's own wording" for statement in transcript.statements if statement.is_diagnostic}
    reasons |= dict.fromkeys(omitted_progress, "progress lines that the port does not show")
    entries = [f"{text.format_location(statement)} ({reason})" for statement, reason in reasons.items()]
    if warning := _WARNING.search(transcript.text):
        entries.append(f"the reference's warnings (the first is {quote_text(warning[1])})")
    # Labels cannot be told from results in text that Octave's library or an `eval` printed.
    spans = zip(transcript.passages, [*transcript.passages[1:], (None, 0)], strict=False)
    passages = (transcript.text[start:end] for (start, index), (end, _) in spans if index < 0)
    if not text.is_identical and any(list_words(re.sub("(?m)^warning: .*", "", passage)) for passage in passages):
        entries.append(f"words in {text.name} (their statement is not known)")
    return tuple(entries)
