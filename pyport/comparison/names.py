"""Pair the names of the reference with the port's."""

import keyword
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping

from pyport.model.errors import normalize_name


def match_names(names: Collection[str], port_names: Iterable[str]) -> dict[str, str]:
    """The port's name for each of `names`: the same, or its only spelling in another convention."""
    unused = set(port_names)
    matches = {name: name for name in names if name in unused}
    unused.difference_update(matches)
    matches |= {name: name + "_" for name in names if name not in matches and name + "_" in unused}
    unused.difference_update(matches.values())
    keys = {name: normalize_name(name) for name in names if name not in matches}
    return matches | pair_by_unique_key(keys, {name: normalize_name(name) for name in unused})


def pair_by_unique_key(keys: Mapping[str, Hashable], port_keys: Mapping[str, Hashable]) -> dict[str, str]:
    """The name in `port_keys` for each name in `keys`, where both have one key that no other name has."""
    groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for name, key in keys.items():
        groups[key][0].append(name)
    for name, key in port_keys.items():
        groups[key][1].append(name)
    return {names[0]: port_names[0] for names, port_names in groups.values() if len(names) == len(port_names) == 1}


def get_python_name(name: str) -> str:
    return name + "_" if keyword.iskeyword(name) else name
