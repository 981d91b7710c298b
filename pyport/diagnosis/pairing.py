"""Find the reference's counterpart of each of the port's sites, by name, structure and value."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import zip_longest

from pyport.comparison.names import match_names
from pyport.model.trace import CONTROL_KINDS, SINK_KINDS, Site, SiteKind

# The criteria by which a reference's site fits a port's, the decisive one first; empty if they cannot correspond.
type Criteria = tuple[int, ...]
type Groups = dict[str, dict[str, list[Site]]]  # by scope and name

_MAX_ALIGNED_PAIR_COUNT = 10_000
_VARIABLE_KINDS = {SiteKind.ASSIGNMENT, SiteKind.UPDATE}


def pair_sites(
    sites: list[Site],
    port_sites: list[Site],
    entry_scopes: Mapping[str, str],
    rename: Mapping[str, str],
    compare_starts: Callable[[Site, Site], tuple[bool, bool]],
) -> dict[Site, Site]:
    """The counterparts in `sites`, by the port's site."""

    def compare_writes(site: Site, port_site: Site) -> Criteria:
        if not _may_correspond(site, port_site):
            return ()
        return *compare_starts(site, port_site), 1, len(_list_inputs(site) & _list_inputs(port_site))

    pairs: dict[Site, Site] = {}
    groups, port_groups = _group_sites(sites), _group_sites(port_sites)
    for scope, port_scope in _pair_scopes(groups, port_groups, entry_scopes):
        names = match_names(groups[scope], port_groups[port_scope]) | ({} if scope else dict(rename))
        for name, port_name in names.items():
            group, port_group = groups[scope].get(name, []), port_groups[port_scope].get(port_name, [])
            if name.isdigit():
                if len(port_group) == 1:  # the executions of several `return` statements cannot be aligned
                    pairs[port_group[0]] = group[0]
            elif len(group) == len(port_group) == 1 and _may_correspond(group[0], port_group[0]):
                pairs[port_group[0]] = group[0]  # without a comparison of their values
            else:
                pairs |= _align_sites(group, port_group, compare_writes)
    pairs |= _pair_controls(sites, port_sites, pairs)
    for kind in SINK_KINDS:
        group = [site for site in sites if site.kind == kind]
        port_group = [site for site in port_sites if site.kind == kind]
        pairs |= _align_sites(group, port_group, _compare_sinks)
    return pairs


def _may_correspond(site: Site, port_site: Site) -> bool:
    """Whether `site` and `port_site` have the same loop depth and kind. In a loop, an update may be an assignment."""
    if len(site.loops) != len(port_site.loops):
        return False
    return site.kind == port_site.kind or (bool(site.loops) and {site.kind, port_site.kind} == _VARIABLE_KINDS)


def _compare_sinks(site: Site, port_site: Site) -> Criteria:
    """How well two sinks fit by their code. They have no traced values to compare."""
    shared_count = len(_list_inputs(site) & _list_inputs(port_site))
    is_same_function = site.name == port_site.name.removeprefix("set_")
    return (shared_count, is_same_function, 1) if is_same_function or shared_count else ()


def _list_inputs(site: Site) -> set[str]:
    return {term.text for term in site.terms if term.category == "variable"} - {"np", "math"}


def _group_sites(sites: Iterable[Site]) -> Groups:
    groups: Groups = defaultdict(lambda: defaultdict(list))
    for site in sites:
        if site.kind not in (*CONTROL_KINDS, *SINK_KINDS):
            groups[site.scope][site.name].append(site)
    return groups


def _pair_scopes(groups: Groups, port_groups: Groups, entry_scopes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The corresponding scopes of `groups` and `port_groups`: by name, and then by their shared variables."""
    # A check's entry point may be a thin wrapper around the port that has the function's own name.
    scopes = dict(entry_scopes) | match_names(groups, port_groups)
    yield from scopes.items()
    # The port may have moved the script's body into a function.
    open_scopes = [scope for scope in groups if not scope or scope in entry_scopes or scope not in scopes]
    for port_scope in list(port_groups):
        if port_scope in scopes.values():
            continue
        port_names = {name for name in port_groups[port_scope] if not name.isdigit()}
        counts = {scope: len(match_names(groups[scope], port_names)) for scope in open_scopes}
        best = max(counts, key=counts.__getitem__, default=None)
        if best is not None and counts[best] >= max(3, 0.6 * len(port_names)):
            yield best, port_scope


def _pair_controls(sites: list[Site], port_sites: list[Site], pairs: Mapping[Site, Site]) -> dict[Site, Site]:
    """The counterparts of the port's loops and conditions: those that control `pairs`, or leave the same loops."""
    votes: Counter[tuple[Site, Site]] = Counter()
    vetoes = set()
    for port_site, site in pairs.items():
        if site.kind == SiteKind.COUNTER:
            continue  # unrelated loops often share the name of their counter
        while site.parent and port_site.parent and site.parent.kind == port_site.parent.kind:
            if site.is_in_else != port_site.is_in_else:
                vetoes.add((site.parent, port_site.parent))
            site, port_site = site.parent, port_site.parent
            votes[site, port_site] += 1

    def compare_controls(site: Site, port_site: Site) -> Criteria:
        if (site.kind, site.has_exit) != (port_site.kind, port_site.has_exit) or (site, port_site) in vetoes:
            return ()
        inputs, port_inputs = _list_inputs(site), _list_inputs(port_site)
        if site.kind == SiteKind.BRANCH:
            is_same_exit = site.has_exit and inputs == port_inputs and len(site.loops) == len(port_site.loops)
            is_counterpart = is_same_exit or bool(votes[site, port_site] and inputs & port_inputs)
        else:
            is_counterpart = bool(votes[site, port_site])
        return (votes[site, port_site], 1, len(inputs & port_inputs)) if is_counterpart else ()

    controls: dict[Site, Site] = {}
    for scope, port_scope in sorted({(site.scope, port_site.scope) for port_site, site in pairs.items()}):
        group = [site for site in sites if site.kind in CONTROL_KINDS and site.scope == scope]
        port_group = [site for site in port_sites if site.kind in CONTROL_KINDS and site.scope == port_scope]
        controls |= _align_sites(group, port_group, compare_controls)
    return controls


def _align_sites(
    sites: list[Site], port_sites: list[Site], compare: Callable[[Site, Site], Criteria]
) -> dict[Site, Site]:
    """The pairing that keeps both orders and has the best summed criteria. A tie goes to the later statements."""
    if len(sites) * len(port_sites) > _MAX_ALIGNED_PAIR_COUNT:
        return dict(zip(port_sites, sites, strict=True)) if len(sites) == len(port_sites) else {}
    best: list[tuple[Criteria, tuple[tuple[Site, Site], ...]]] = [((), ())] * (len(port_sites) + 1)
    for site in sites:
        row = [best[0]]
        for index, port_site in enumerate(port_sites):
            options = [row[index], best[index + 1]]
            if criteria := compare(site, port_site):
                totals, pairs = best[index]
                new_totals = tuple(map(sum, zip_longest(totals, criteria, fillvalue=0)))
                options.insert(0, (new_totals, (*pairs, (port_site, site))))
            row.append(max(options, key=lambda option: option[0]))
        best = row
    return dict(best[-1][1])
