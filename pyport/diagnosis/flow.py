"""Which sites each of the port's sites depended on in one run."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from pyport.model.trace import CONTROL_KINDS, SINK_KINDS, Event, Site, SiteKind, Trace

type Key = tuple[str, str]  # a scope and a name

_MAX_RESOLVED_COUNT = 16  # once every running site has run more often, the dependencies only repeat
RESULT_NAME = "<result>"
_RANDOM_STATE = "", "<random state>"
_RANDOM_FUNCTIONS = {"rand", "randn", "randi", "randperm"}


class DataFlow:
    """In `events`, each change through an alias is an update of the changed variable, with a site of its own."""

    def __init__(self, trace: Trace) -> None:
        self.dependencies: dict[Site, dict[Site, None]] = defaultdict(dict)
        self.writers: dict[Key, dict[Site, None]] = defaultdict(dict)  # at the end of the run
        self.definitions: dict[Site, Site] = {}  # for an update: the assignment that created its variable
        self.events = _name_mutations(trace.events)
        self.counters = {site.parent: site for site in reversed(trace.sites) if site.kind == SiteKind.COUNTER}
        self.index_variables = {(site.scope, name) for site in trace.sites for name in site.index_names}
        self._controlled: dict[Site, set[Key]] = defaultdict(set)
        self._exits: dict[Site, list[Site]] = defaultdict(list)
        for site in trace.sites:
            if site.has_exit:
                self._exits[site.loops[0] if site.loops else site].append(site)
        for site in trace.sites:
            if key := _get_key(site):
                for control in self._list_controls(site):
                    self._controlled[control].add(key)
        counts: Counter[Site] = Counter()
        resolved_until = 0
        for time, event in enumerate(self.events):
            counts[event.site] += 1
            if counts[event.site] <= _MAX_RESOLVED_COUNT:
                resolved_until = time + len(trace.sites)
            if time <= resolved_until:
                self._add_reads(event)
            self._add_write(event.site, lambda site: counts[site] >= trace.event_limit)

    def _list_controls(self, site: Site) -> list[Site]:
        """The loops and conditions that decide whether `site` runs."""
        controls = list(site.iterate_controls())
        return controls + [branch for control in controls for branch in self._exits.get(control, ()) if branch != site]

    def _add_reads(self, event: Event) -> None:
        site, reader = event.site, event.caller or event.site
        dependencies = self.dependencies[site]
        dependencies |= dict.fromkeys(self._list_controls(reader))
        for name in sorted(reader.reads):
            identifier = name.lstrip(".")
            if name == identifier:
                keys = ((scope, name) for scope in (reader.scope, reader.outer_scope, ""))
                dependencies |= next((self.writers[key] for key in keys if key in self.writers), {})
            else:  # a variable of an imported module
                dependencies |= {s: None for s in self.writers.get(("", identifier), ()) if s.script != reader.script}
            if not (event.caller and identifier == site.scope):
                dependencies |= self.writers.get((identifier, RESULT_NAME), {})
            if identifier in _RANDOM_FUNCTIONS:
                dependencies |= self.writers.get(_RANDOM_STATE, {})
        if site.kind == SiteKind.UPDATE:
            writers = self.writers.get(self._find_updated_key(site), ())
            if definition := next((s for s in writers if s.kind in (SiteKind.ASSIGNMENT, SiteKind.PARAMETER)), None):
                self.definitions.setdefault(site, definition)

    def _find_updated_key(self, site: Site) -> Key:
        keys = [(scope, site.name) for scope in (site.scope, site.outer_scope, "")]
        return next((key for key in keys if key in self.writers), keys[0])

    def _add_write(self, site: Site, is_saturated: Callable[[Site], bool]) -> None:
        if site.kind in CONTROL_KINDS:  # a statement that did not run matters too
            for key in self._controlled[site]:
                if key in self.writers:
                    self.writers[key][site] = None
        elif site.kind == SiteKind.UPDATE:
            writers = self.writers[self._find_updated_key(site)]
            writers.pop(site, None)
            writers[site] = None
        elif key := _get_key(site):  # type: ignore[assignment]
            kept = []
            if site.kind == SiteKind.RETURN:
                kept = list(self.writers[key])
            elif site.parent:  # a site whose events are no longer recorded may still write in a later iteration
                kept = list(filter(is_saturated, self.writers[key]))
            self.writers[key] = dict.fromkeys((*(other for other in kept if other != site), site))

    def find_slice(self, roots: Iterable[Site], is_included: Callable[[Site], bool]) -> list[Site]:
        """`roots` and what they depend on through included sites, the nearest first."""
        sites = list(dict.fromkeys(roots))
        visited = set(sites)
        for site in sites:
            sites += [other for other in self.dependencies.get(site, ()) if other not in visited and is_included(other)]
            visited.update(self.dependencies.get(site, ()))
        return sites


def _get_key(site: Site) -> Key | None:
    """The variable that `site` writes, or None."""
    if site.kind in (*CONTROL_KINDS, *SINK_KINDS):
        return _RANDOM_STATE if site.name == "rng" else None
    return site.scope, RESULT_NAME if site.kind == SiteKind.RETURN else site.name


def _name_mutations(events: list[Event]) -> list[Event]:
    """`events`, with an update site of its own for each change through an alias."""
    sites: dict[tuple[Site, Site], Site] = {}

    def name_mutation(event: Event) -> Event:
        assert event.mutation
        changed, mutator = event.site, event.mutation.site
        if (changed, mutator) not in sites:
            sites[changed, mutator] = replace(mutator, kind=SiteKind.UPDATE, scope=changed.scope, name=changed.name)
        return event._replace(site=sites[changed, mutator])

    return [name_mutation(event) if event.mutation else event for event in events]
