"""Compare the files that the two runs delete."""

from collections.abc import Iterator

from pyport.model.comparison import Comparison, Difference, DifferenceKind, make_review_item


def list_unmatched_deletions(comparison: Comparison) -> Iterator[Difference]:
    """A review item for each file that one run of `comparison` deletes and the other keeps."""
    expected, actual = comparison.ref.deleted_files, comparison.port.deleted_files
    if expected is None or actual is None:
        return
    for name in sorted(set(expected) ^ set(actual)):
        if comparison.settings.get_skip_reason(name):
            continue
        if name in expected:
            yield make_review_item(DifferenceKind.MISSING, name, "only the reference deletes this file")
        else:
            yield make_review_item(DifferenceKind.EXTRA, name, "only the port deletes this file")
