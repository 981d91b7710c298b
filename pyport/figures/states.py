"""Order the recorded states of a run's figures, and merge those that show the same drawing."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

import numpy as np

from pyport.model.figure import Figure, FigureState


def order_states(histories: Iterable[list[Figure]]) -> list[Figure]:
    """`histories` holds the states of each figure, in order of creation. The result is in order of figure number.

    A number that is reused after a close starts a new sequence.
    """
    sequences: list[dict[int, list[Figure]]] = [{}]
    for history in histories:
        if states := _merge_repeated_states(history):
            if states[0].number in sequences[-1]:
                sequences.append({})
            sequences[-1][states[0].number] = states
    ordered = (sequence[number] for sequence in sequences for number in sorted(sequence))
    return [state for states in ordered for state in states]


def _merge_repeated_states(history: list[Figure]) -> list[Figure]:
    states: list[Figure] = []
    for figure in history:
        if states and states[-1].title == figure.title and is_identical(states[-1].panels, figure.panels):
            state = states[-1].state if figure.state == FigureState.CLEARED else figure.state
            states[-1] = replace(figure, state=state, file_stems=states[-1].file_stems + figure.file_stems)
        elif figure.panels:
            states.append(figure)
    return states


def is_identical(first: Any, second: Any) -> bool:
    """Whether `first` and `second`, which are parts of the figure model, are exactly equal. NaN equals NaN."""
    if type(first) is not type(second):
        return False
    if isinstance(first, np.ndarray):
        return np.array_equal(first, second, equal_nan=True)
    if isinstance(first, tuple):
        return len(first) == len(second) and all(map(is_identical, first, second, strict=True))
    if isinstance(first, dict):
        return first.keys() == second.keys() and all(is_identical(first[key], second[key]) for key in first)
    if is_dataclass(first):
        return all(is_identical(getattr(first, field.name), getattr(second, field.name)) for field in fields(first))
    return bool(first == second)
