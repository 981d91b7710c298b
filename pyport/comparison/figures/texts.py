"""Compare the strings and positions of texts. The port may draw more of them."""

from collections import defaultdict

import numpy as np

from pyport.comparison.figures.checker import Checker, is_same_rounded
from pyport.comparison.figures.limits import are_coordinates_equal, format_coordinates
from pyport.comparison.figures.matching import Matcher
from pyport.figures.labels import split_numbers
from pyport.model.comparison import DifferenceKind
from pyport.model.errors import quote_text
from pyport.model.figure import Panel, Series

_MIN_DIGIT_COUNT = 4  # a number with fewer significant digits does not stand for a longer one
_CANDIDATE_COUNT = 4
_COMPARABLE_UNITS = ("data", "axes")


def check_texts(
    texts: list[Series], port_texts: list[Series], panel: Panel, path: str, checker: Checker
) -> list[Series]:
    """Check `texts`, which are in `panel`, and return those of `port_texts` that have no counterpart."""
    paths = [f"{path}, text {quote_text(text.options['text'])}" for text in texts]
    indices_by_template = defaultdict(set)
    for index, text in enumerate(port_texts):
        indices_by_template[_get_template(text)].add(index)

    def check_pair(index: int, port_index: int, trial: Checker) -> None:
        _check_text(texts[index], port_texts[port_index], panel, paths[index], trial)

    def list_nearest(index: int) -> list[int]:
        """The unused texts nearest to the text `index`: those with its wording, if there are any."""
        candidates = matcher.unused & indices_by_template[_get_template(texts[index])] or matcher.unused
        ranked = sorted(candidates, key=lambda other: (_measure_distance(texts[index], port_texts[other]), other))
        return ranked[:_CANDIDATE_COUNT]

    matcher = Matcher(len(texts), len(port_texts), check_pair, checker)
    matcher.pair_equal(list_nearest, is_exact=True)
    for index in sorted(matcher.unpaired):
        matcher.add_pairs([index], list_nearest(index))
    matcher.merge_trials()
    for index in sorted(matcher.unpaired):
        checker.add_review_item(DifferenceKind.TEXT, paths[index], "the port does not draw it")
    return [port_texts[index] for index in sorted(matcher.unused)]


def list_texts(panel: Panel) -> list[Series]:
    return [series for series in panel.series if series.kind == "text"]


def _get_template(text: Series) -> str:
    return "".join(split_numbers(text.options["text"])[0].split())


def _measure_distance(text: Series, other: Series) -> tuple[float, bool]:
    """The distance between the positions of `text` and `other`, and whether their numbers differ."""
    distance = 0.0
    if text.options["units"] in _COMPARABLE_UNITS:
        distance = sum(abs(text.data[key][0] - other.data[key][0]) for key in "xy" if key in other.data)
    return float(distance), not np.array_equal(text.data["numbers"], other.data["numbers"])


def _has_same_string(expected: Series, actual: Series, checker: Checker) -> bool:
    """Whether the strings differ at most in how their numbers are rounded, as num2str and an f-string may."""
    tokens, port_tokens = (split_numbers(text.options["text"])[1] for text in (expected, actual))
    if _get_template(expected) != _get_template(actual) or len(tokens) != len(port_tokens):
        return False
    numbers = expected.data["numbers"]
    is_rounded = [is_same_rounded(*pair, _MIN_DIGIT_COUNT) for pair in zip(tokens, port_tokens, strict=True)]
    port_numbers = np.where(is_rounded, numbers, actual.data["numbers"])
    sigma = checker.get_sigma(expected, "numbers")
    return checker.create_trial().check_array("", "numbers", numbers, port_numbers, checker.find_tolerance(), sigma)


def _check_text(expected: Series, actual: Series, panel: Panel, path: str, checker: Checker) -> None:
    checker.array_count += 1
    if not _has_same_string(expected, actual, checker):
        checker.check_label(DifferenceKind.TEXT, path, "string", expected.options["text"], actual.options["text"])
    units = expected.options["units"]
    if units not in _COMPARABLE_UNITS:
        checker.not_compared.append(f"{path}: its position")
        return
    # Only a 3-D port has a z, and the reference omits a z of 0.
    port_position = {key: actual.data[key] for key in "xyz" if key in actual.data}
    if units != actual.options["units"] or not all(
        are_coordinates_equal(expected.data.get(key, np.zeros(1)), values, key, panel, checker)
        for key, values in port_position.items()
    ):
        position = format_coordinates(np.ravel(list(port_position.values())))
        problem = f"the port draws it elsewhere, at ({position}) in {actual.options['units']} coordinates"
        checker.add_review_item(DifferenceKind.TEXT, path, problem, position)
