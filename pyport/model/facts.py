"""What the analysis of a script's text gives to the comparison and the diagnosis, for either language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

type Position = tuple[int, int]  # line and column

FIGURE_SINK = "<figure>"
CALL_SINK = "<call>"  # a statement that calls a function for its effects


def name_line_sink(line: int) -> str:
    """The node of the data-flow graph for what the statement at `line` prints or writes as text."""
    return f"<line {line}>"


def name_field_node(name: str, field_name: str = "") -> str:
    """The node of the data-flow graph for the reads of one field of `name`, or for those of the whole struct."""
    return f"{name}.{field_name or '*'}"


def find_successors(graph: Mapping[str, set[str]], names: Iterable[str]) -> set[str]:
    """The nodes of `graph` that one or more edges lead to from any of `names`."""
    successors: set[str] = set()
    pending = list(names)
    while pending:
        targets = graph.get(pending.pop(), set()) - successors
        successors |= targets
        pending += targets
    return successors


@dataclass(frozen=True)
class Write:
    """One assignment to a variable."""

    position: Position
    statement_position: Position  # of the outermost loop around it, or its own
    in_loop: bool = False
    is_update: bool = False  # `x(k) = ...` or `x = x + ...`
    is_conditional: bool = False
    is_counter: bool = False  # a `for` variable, or the counter of a `while` loop that only runs up to a bound
    can_break: bool = False  # that loop may end early


@dataclass(frozen=True)
class Facts:
    writes: dict[str, list[Write]] = field(default_factory=dict)
    names: frozenset[str] = frozenset()  # every identifier
    flows: dict[str, set[str]] = field(default_factory=dict)  # from a variable to the variables and sinks that read it
    consumed_names: frozenset[str] = frozenset()  # variables whose final value is read
    size_only_names: frozenset[str] = frozenset()  # those of them of which only the size is read
    subscript_names: frozenset[str] = frozenset()  # variables that a port uses as a 0-based index
    index_names: frozenset[str] = frozenset()  # a reference's loop counters and index outputs
    field_names: frozenset[str] | None = None  # the fields that a reference spells out; None without source code
    branch_texts: tuple[str, ...] = ()  # the literals that a port prints inside an `if`

    def get_last_line(self, name: str) -> int | None:
        """The line of the variable's last assignment."""
        return self.writes[name][-1].position[0] if self.writes.get(name) else None

    def find_reachable(self, name: str) -> set[str]:
        """The variables and sinks that the final value of a variable, or the result of a function, flows into."""
        return find_successors(self.flows, [name])

    def is_counter(self, name: str) -> bool:
        """Whether `name` is a loop counter at the end of the script."""
        writes = self.writes.get(name)
        if not writes:
            return False
        # A loop inside an `if` may not have run, and then an earlier value remains.
        return all(write.is_counter for write in writes) if writes[-1].is_conditional else writes[-1].is_counter

    def is_dead_counter(self, name: str) -> bool:
        """Whether `name` counts a loop without `break`, and nothing reads its final value."""
        return self.is_counter(name) and not self.writes[name][-1].can_break and name not in self.consumed_names
