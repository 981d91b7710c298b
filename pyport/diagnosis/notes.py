"""Remarks that follow from a whole run, and not from one pair of arrays."""

from collections.abc import Iterator

import numpy as np

from pyport.model.blocks import find_max_magnitude
from pyport.model.comparison import Comparison
from pyport.model.errors import abridge_list
from pyport.model.golden import PACKAGE_PREFIX
from pyport.model.settings import NUMPY_RANDOM
from pyport.model.snapshot import Snapshot
from pyport.model.values import is_numeric, is_single

# The replacements that stand for no single function.
_REPLACEMENT_LABELS = {
    "convert_format": "%d and %s of fractions",
    "get_code_units": "non-ASCII text",
    "get_colormap": "colormap lengths",
}


def describe_runtime(reference: Snapshot) -> Iterator[str]:
    """What the run of the reference used besides Octave's core functions."""
    versions = dict(sorted(reference.runtime_versions.items()))
    if labels := [_REPLACEMENT_LABELS.get(name, name) for name in versions if not name.startswith(PACKAGE_PREFIX)]:
        yield f"pyport replaced Octave's behaviour with MATLAB's documented one for: {', '.join(labels)}."
    packages = [f"{name} {version}" for name, version in versions.items() if name.startswith(PACKAGE_PREFIX)]
    if packages:
        yield f"Toolbox functions came from Octave's {', '.join(packages)}."


def describe_divergence(reference: Snapshot) -> Iterator[str]:
    """A note if a variable of `reference` overflows, since any port that overflows too agrees from there on."""
    overflows = []
    for name, value in reference.variables.items():
        if is_numeric(value) and value.size > 2 and np.isfinite(value.flat[0]) and not np.isfinite(value.flat[-1]):
            history = np.moveaxis(value, int(np.argmax(value.shape)), 0)
            step = int(np.argmin(np.isfinite(history).reshape(len(history), -1).all(axis=1)))
            # NaN after moderate values is a history that was preallocated and stopped early.
            if step and find_max_magnitude(history[step - 1 : step]) > (1e15 if is_single(value) else 1e30):
                overflows.append((step + 1, name))
    if overflows:
        step, name = min(overflows)
        yield (
            f"The run diverged: {name} overflows to Inf or NaN at step {step}. "
            "From there on, agreement means only that both runs overflowed."
        )


def describe_foreign_random(comparison: Comparison) -> Iterator[str]:
    is_shared = comparison.settings.shared_random
    modules = [name for name in comparison.port.random_modules if not (is_shared and name == NUMPY_RANDOM)]
    if comparison.ref.drew_random and modules:
        yield (
            f"The .m file draws random numbers, and the port draws other ones from {' and '.join(modules)}. "
            "Use `from pyport.matlab import rng, rand, randn, randi, randperm`."
        )


def describe_sensitivity(comparison: Comparison) -> Iterator[str]:
    if sensitivity := comparison.ref.sensitivity:
        if names := [name for name in sensitivity.unstable_names if comparison.variables[name].failed]:
            yield (
                f"Rounding alone changes {abridge_list(names, 5)} in the .m file, through a tie in a comparison, a "
                "chaotic run or an ill-conditioned problem, so such a change gets no allowance."
            )
        if sensitivity.failure_reason:
            yield f"Rounding sensitivity was not measured, so noise gets no allowance: {sensitivity.failure_reason}."
