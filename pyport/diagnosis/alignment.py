"""The executions of each of the port's sites, beside those of its counterpart in the reference."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from pyport.diagnosis.agreement import are_equal
from pyport.diagnosis.flow import RESULT_NAME, DataFlow
from pyport.diagnosis.pairing import pair_sites
from pyport.model.comparison import Comparison, Finding
from pyport.model.trace import Event, Site, SiteKind, Trace


@dataclass(frozen=True)
class Divergence:
    """An event whose value is not the reference's."""

    time: float  # the event's index
    event: Event
    expected: Any = None
    actual: Any = None
    is_part: bool = False  # the values are what an update stored
    finding: Finding | None = None  # if only the final comparison shows it
    is_omission: bool = False  # the event agrees, so a later execution or statement is missing
    alternatives: tuple[Site, ...] = ()  # other sinks that may have produced the finding


@dataclass
class History:
    """The executions of one of the port's sites."""

    times: list[int] = field(default_factory=list)
    divergence: Divergence | None = None
    near_divergence: Divergence | None = None  # harmless, unless the variable's final value fails
    unverified_time: float = math.inf  # of its first execution that is not known to agree
    has_other_count: bool = False  # its counterpart ran more or less often
    has_right_final_value: bool = False
    is_allocation: bool = False  # it only makes room for values that are stored later

    @property
    def is_incomplete(self) -> bool:
        """Whether executions are missing or extra, even if those that correspond agree."""
        return self.has_other_count or bool(self.divergence and self.divergence.is_omission)

    @property
    def is_verified(self) -> bool:
        return self.unverified_time == math.inf and not self.divergence


class TraceAlignment:
    """The `histories` start without results, which verification.py adds.

    A `reference` with sites and no events, as for a golden, leaves the final values as the only evidence.
    """

    def __init__(self, comparison: Comparison, reference: Trace, port: Trace) -> None:
        self.comparison, self.reference, self.port, self.flow = comparison, reference, port, DataFlow(port)
        self.names = {port_name: name for name, port_name in comparison.port_names.items()}
        self.histories: dict[Site, History] = defaultdict(History)
        for time, event in enumerate(self.flow.events):
            self.histories[event.site].times.append(time)
        self.reference_events: dict[Site, list[Event]] = {}
        for event in reference.events:
            self.reference_events.setdefault(event.site, []).append(event)
        entry_scopes = {comparison.ref.label.rpartition(".")[2]: port.entry_scope} if port.entry_scope else {}
        self.pairs = pair_sites(
            reference.sites, port.sites, entry_scopes, comparison.settings.rename, self._compare_starts
        )
        self.result_writers = {name: self._list_result_writers(name) for name in comparison.variables}

    def get_event(self, site: Site, index: int) -> Event:
        return self.flow.events[self.histories[site].times[index]]

    def get_first_value(self, site: Site) -> Any:
        """The value of the first execution of `site`, or None if it has none."""
        return self.get_event(site, 0).value if self.histories[site].times else None

    def is_saturated(self, site: Site) -> bool:
        """Whether `site` may have run more often than the trace shows."""
        return len(self.histories[site].times) >= self.port.event_limit

    def list_failed_writers(self) -> list[Site]:
        """The sites that the final values of the failed variables come from."""
        failed_names = (name for name, finding in self.comparison.variables.items() if finding.failed)
        return [site for name in failed_names for site in self.result_writers[name]]

    def _list_result_writers(self, name: str) -> list[Site]:
        """The sites that the final value of the reference's variable `name` comes from, in the port."""
        writers, scope, port_names = self.flow.writers, self.port.entry_scope, self.comparison.port_names
        if name in self.comparison.port.modified_arguments:
            return list(writers.get(("", name), ()))
        if name not in port_names or not scope:
            return list(writers.get(("", port_names.get(name, "")), ()))
        returns = [site for site in writers.get((scope, RESULT_NAME), ()) if site.kind == SiteKind.RETURN]
        return [site for site in returns if site.name == str(list(self.comparison.ref).index(name))] or returns

    def _compare_starts(self, site: Site, port_site: Site) -> tuple[bool, bool]:
        """Whether the first values of both sites are equal, and whether both or neither ran."""
        has_run, has_port_run = site in self.reference_events, port_site in self.histories
        if not has_run or not has_port_run:
            return False, has_run == has_port_run or not self.reference.events
        event, port_event = self.reference_events[site][0], self.get_event(port_site, 0)
        return are_equal(event.value, port_event.value) or are_equal(event.part, port_event.part), True
