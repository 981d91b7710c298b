"""The verdicts on two Snapshots."""

import zlib
from dataclasses import dataclass, field
from enum import StrEnum

from pyport.model.figure import Figure
from pyport.model.settings import Option, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array


class Status(StrEnum):
    PASS = "pass"
    REVIEW = "review"  # no compared value differs, but something is unverified or presented differently
    FAIL = "fail"


class Verdict(StrEnum):
    IDENTICAL = "identical"
    ROUNDING = "rounding"
    EQUIVALENT = "equivalent"
    DIFFERENT = "different"
    MISSING = "missing"
    SKIPPED = "skipped"
    REVIEW = "review"


class DifferenceKind(StrEnum):
    VALUE = "value"
    SHAPE = "shape"
    CLASS = "class"
    MISSING = "missing"
    EXTRA = "extra"
    UNREAD = "unread"
    LAYOUT = "layout"
    INDEX = "index"
    ROUNDING = "rounding"
    DIGITS = "digits"
    WORDING = "wording"
    # Of a whole run:
    RANDOM = "random"
    UNVERIFIED = "unverified"
    # Of a figure:
    FIGURE_TITLE = "figure-title"
    TITLE = "title"
    X_LABEL = "x-label"
    Y_LABEL = "y-label"
    Z_LABEL = "z-label"
    LEGEND = "legend"
    X_LIMITS = "x-limits"
    Y_LIMITS = "y-limits"
    Z_LIMITS = "z-limits"
    COLOR_LIMITS = "color-limits"
    SCALE = "scale"
    TICKS = "ticks"
    PANELS = "panels"
    TEXT = "text"


@dataclass(frozen=True)
class Hint:
    """A common mistake that accounts for a difference."""

    kind: str
    cause: str
    fix: str


@dataclass(frozen=True)
class PrintedNumbers:
    """A number in the reference's text, and the different one that the port has in its place."""

    expected: float
    actual: float
    tolerance: float  # absolute; for their last digits and the stated options, without σ


@dataclass(frozen=True, eq=False)
class Difference:
    """The first mismatch between two values. Elements are given only for arrays of one shape.

    With an `option`, it is a review item: no value differs, and that option accepts it.
    """

    path: str  # result.layers{2}.W
    problem: str
    element: str = ""  # result.layers{2}.W(3,1)
    python_element: str = ""  # result['layers'][1]['W'][2, 0]
    ref_value: str = ""
    port_value: str = ""
    count: int = 0
    step: int = 0  # the lowest mismatching index along the longest axis, from 1
    hint: Hint | None = None
    option_name: str = ""  # what --atol calls it
    expected: Array | None = field(default=None, repr=False)
    actual: Array | None = field(default=None, repr=False)
    mismatch_mask: Array | None = field(default=None, repr=False)
    kind: DifferenceKind = DifferenceKind.VALUE
    option: Option | None = None
    port_offset: int | None = None  # of the differing token in the port's printed or written text
    printed_numbers: PrintedNumbers | None = None


def make_allow_option(kind: DifferenceKind, name: str, port_detail: object = None) -> Option:
    """The option `allow KIND:NAME`. A checksum of `port_detail` makes it lapse when that part of the port changes."""
    suffix = f"@{zlib.crc32(ascii(port_detail).encode()):08x}" if port_detail else ""
    return Option("allow", f"{kind}:{name}{suffix}")


def make_review_item(kind: DifferenceKind, name: str, problem: str, port_detail: object = None) -> Difference:
    return Difference(name, problem, kind=kind, option=make_allow_option(kind, name, port_detail))


@dataclass(frozen=True, eq=False)
class Finding:
    """The verdict on one variable, figure or file, or on the printed output."""

    name: str
    verdict: Verdict = Verdict.IDENTICAL
    reason: str = ""  # why it is skipped, missing or equivalent
    differences: tuple[Difference, ...] = ()
    description: str = ""
    noise: int = 0  # the count of elements that needed the measured σ
    line: int | None = None
    port_line: int | None = None
    figures: tuple[Figure | None, Figure | None] = field(default=(None, None), repr=False)
    has_port_value: bool = True  # False if its verdict rests on no value of the port's

    @property
    def failed(self) -> bool:
        """Whether it prevents a pass, as a value that differs or as a review item."""
        return self.verdict in (Verdict.DIFFERENT, Verdict.MISSING, Verdict.REVIEW)

    @property
    def differs(self) -> bool:
        """Whether it fails in a way that no review can accept."""
        return self.verdict == Verdict.DIFFERENT or (self.verdict == Verdict.MISSING and not self.differences)

    @property
    def is_compared(self) -> bool:
        return self.has_port_value and self.verdict not in (Verdict.SKIPPED, Verdict.MISSING)

    @property
    def is_complete(self) -> bool:
        """Whether all of its values were compared and are equal, however they are presented."""
        kinds = (DifferenceKind.MISSING, DifferenceKind.UNREAD)
        return self.is_compared and not self.differs and not any(item.kind in kinds for item in self.differences)

    @property
    def matched(self) -> bool:
        return not self.failed and self.verdict != Verdict.SKIPPED


@dataclass(frozen=True)
class Section:
    """The findings on one kind of observable. Skipped and equivalent findings are listed with their reasons."""

    findings: dict[str, Finding] = field(default_factory=dict)
    not_compared: tuple[str, ...] = ()  # parts of findings that were otherwise compared
    notes: tuple[str, ...] = ()
    equivalences: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    ref: Snapshot
    port: Snapshot
    variables: dict[str, Finding]
    figures: dict[str, Finding]
    outputs: dict[str, Finding]  # the printed output and the written files
    not_compared: list[str]
    equivalences: list[str]
    notes: list[str]
    settings: Settings
    port_names: dict[str, str]  # the port's name for each variable that it has
    run_items: tuple[Difference, ...] = ()  # review items that belong to no single finding

    @property
    def findings(self) -> list[Finding]:
        return [*self.variables.values(), *self.outputs.values(), *self.figures.values()]

    @property
    def compared_nothing(self) -> bool:
        return not any(finding.is_compared for finding in self.findings)

    @property
    def review_items(self) -> list[Difference]:
        """One difference for each option that a pass needs."""
        differences = [*self.run_items, *(item for finding in self.findings for item in finding.differences)]
        items: dict[Option, Difference] = {}
        for difference in differences:
            if difference.option:
                items.setdefault(difference.option, difference)
        return list(items.values())

    @property
    def is_excused(self) -> bool:
        """Whether it is a review that a tolerance or a sign choice accounts for, and so shows no mistake."""
        keys = {item.option.key for item in self.run_items if item.option}
        return self.status == Status.REVIEW and not keys.isdisjoint(("rtol", "atol", "up_to_sign"))

    @property
    def status(self) -> Status:
        findings = self.findings
        if self.compared_nothing or any(finding.differs for finding in findings):
            return Status.FAIL
        return Status.REVIEW if self.run_items or any(finding.failed for finding in findings) else Status.PASS

    @property
    def passed(self) -> bool:
        return self.status == Status.PASS
