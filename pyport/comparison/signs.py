"""Sign choices that several arrays share, as the factors of a decomposition do."""

from dataclasses import replace
from typing import Any

import numpy as np

from pyport.comparison.names import match_names
from pyport.comparison.tolerance import allow_residues
from pyport.model.blocks import find_max_magnitude
from pyport.model.errors import PyportError, suggest_name
from pyport.model.settings import SIGN_GROUP_SEPARATOR, Settings
from pyport.model.snapshot import Snapshot
from pyport.model.values import Array, is_numeric


def apply_joint_signs(reference: Snapshot, port: Snapshot, settings: Settings) -> tuple[Snapshot, Settings]:
    """The port with the signs of each group in `up_to_sign` chosen together, and the settings for what remains."""
    if not settings.up_to_sign:
        return port, settings
    variables = dict(port.variables)
    groups = [entry.split(SIGN_GROUP_SEPARATOR) for entry in settings.up_to_sign]
    for names in groups:
        if len(names) == 1:
            continue
        for name in names:
            if name not in reference:
                advice = suggest_name(name, reference.variables)
                raise PyportError(f"--up-to-sign {name}: {reference.label} has nothing of that name. {advice}")
        renamed = {settings.rename.get(name, name): reference.variables[name] for name in names}
        pairs = {key: (renamed[name], variables[key]) for name, key in match_names(renamed, variables).items()}
        variables |= _align_group(pairs)
    # A perturbed run may choose other signs, and then measures no σ for an element that stands for a zero.
    arrays = {name: reference.variables.get(name) for name in settings.sign_names}
    settings = allow_residues(settings, {name: array for name, array in arrays.items() if is_numeric(array)})
    single_names = tuple(names[0] for names in groups if len(names) == 1)
    return replace(port, variables=variables), replace(settings, up_to_sign=single_names)


def _align_group(pairs: dict[str, tuple[Any, Any]]) -> dict[str, Array]:
    """The port's array of each pair, with vector k of them all multiplied by one sign or phase."""
    aligned, members = {}, []
    for key, (expected, actual) in pairs.items():
        if is_numeric(expected) and is_numeric(actual) and expected.ndim == 2 and expected.size == actual.size:
            # The port's array is a view of `aligned[key]`, whose columns are the vectors that have a free sign.
            aligned[key] = np.array(actual, np.result_type(actual, expected, np.float32), order="C")
            members.append(_orient_member(expected, aligned[key]))
    totals = np.zeros(max((view.shape[1] for _, view, _ in members), default=0), complex)
    for expected, view, is_conjugate in members:
        products = _sum_products(expected, view) / (find_max_magnitude(expected) or 1) ** 2
        totals[: products.size] += products.conj() if is_conjugate else products
    phases = np.where(totals == 0, 1, np.sign(totals))
    for _, view, is_conjugate in members:
        factors = (phases.conj() if is_conjugate else phases)[: view.shape[1]]
        view *= factors if view.dtype.kind == "c" else factors.real
    return aligned


def _sum_products(expected: Array, actual: Array) -> Array:
    return np.asarray(np.nansum(expected * actual.conj(), axis=0))


def _orient_member(expected: Array, actual: Array) -> tuple[Array, Array, bool]:
    """The views of both arrays whose columns agree best up to sign, and whether those are rows, as in R of Q*R."""
    layouts = [actual.reshape(expected.shape), actual.reshape(expected.shape[::-1]).T]
    candidates = [(expected, layout, False) for layout in layouts] + [(expected.T, item.T, True) for item in layouts]
    if expected.shape[0] == 1:  # any row agrees element by element
        candidates.reverse()
    scores = np.array([np.abs(_sum_products(first, second)).sum() for first, second, _ in candidates])
    return candidates[int(np.argmax(scores >= scores.max() * (1 - 1e-12)))]
