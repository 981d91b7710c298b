"""Compare again with NumPy's draws taken from MATLAB's stream, when a port that used its own does not pass."""

import re
from collections.abc import Callable
from dataclasses import replace

from pyport.model.comparison import Comparison, Difference, DifferenceKind, Status
from pyport.model.errors import PyportError
from pyport.model.settings import NUMPY_RANDOM, Option, Settings
from pyport.model.snapshot import Snapshot
from pyport.source.matlab.syntax import get_arguments, get_root_name, get_text, parse_matlab

_RANDOM_ITEM = Difference(
    NUMPY_RANDOM,
    "it gives other numbers than MATLAB, so the port was compared with its draws taken from pyport.matlab",
    kind=DifferenceKind.RANDOM,
    option=Option("shared_random"),
)


def retry_with_shared_draws(comparison: Comparison, rerun: Callable[[Settings], Comparison]) -> Comparison:
    """The best of `comparison` and the results of `rerun`, which runs the port again and compares it."""
    reference, settings = comparison.ref, comparison.settings
    # Of saved values, it is not known whether they are random.
    if NUMPY_RANDOM not in comparison.port.random_modules or (reference.engine and not reference.drew_random):
        notes = ["shared_random no longer applies to this pair."] if settings.shared_random else []
        return replace(comparison, notes=comparison.notes + notes)
    best = comparison
    for seed in _list_seed_choices(reference):
        if best.passed:
            break
        if seed is None and settings.shared_random:
            continue
        try:
            shared = rerun(replace(settings, shared_random=True, shared_seed=seed))
        except PyportError:  # the port cannot run on these draws
            continue
        # Even where nothing improves, only shared draws can show which line is wrong.
        is_first_try = not best.settings.shared_random and best.status == Status.FAIL and reference.drew_random
        if is_first_try or _count_failures(shared) < _count_failures(best):
            best = shared
    if settings.shared_random or best is comparison:
        return best
    return replace(best, run_items=(_RANDOM_ITEM, *best.run_items))


def _count_failures(comparison: Comparison) -> tuple[int, int]:
    findings = comparison.findings
    return sum(finding.differs for finding in findings), sum(finding.failed for finding in findings)


def _list_seed_choices(reference: Snapshot) -> list[int | None]:
    """The values of `Settings.shared_seed` to try, since a port's seed need not be the reference's."""
    syntax = parse_matlab(reference.script.text if reference.script else "")
    calls = [call for call in syntax.find("function_call") if get_root_name(call) == "rng"]
    arguments = {get_text(get_arguments(call)[0]) for call in calls if get_arguments(call)}
    if len(arguments) == 1 and re.fullmatch(r"\d{1,9}", literal := arguments.pop()):
        return [None, int(literal)]
    return [None, reference.seed] if "rng" in reference.dependencies.names or not reference.script else [reference.seed]
