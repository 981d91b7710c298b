"""Expressions whose values are no results: timings, graphics handles, file ids.

This analysis only selects what to mark. The values that a run really marks decide what is skipped.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from pyport.source.matlab.edits import Edit, PassContext, replace_node, wrap_node, wrap_statement
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.syntax import (
    ARITHMETIC_TYPES,
    LOOP_TYPES,
    Assignment,
    get_arguments,
    get_operands,
    get_path,
    get_root_name,
    get_text,
    is_placeholder,
)

GRAPHICS_HANDLE = "a graphics handle"
TIMING = "a time or a date"
RUN_PATH = "a path of this run"
_CONTOUR_MATRIX = "the matrix of a contour plot"

GRAPHICS_FUNCTIONS = list_functions("graphics")
DESCRIPTIONS = {
    **dict.fromkeys(GRAPHICS_FUNCTIONS, GRAPHICS_HANDLE),
    **dict.fromkeys(list_functions("timing"), TIMING),
    **dict.fromkeys(list_functions("run_path"), RUN_PATH),
    **dict.fromkeys(("contour", "contourf"), _CONTOUR_MATRIX),
    "VideoWriter": "a video writer",
    "getframe": "a frame of a figure",
    "MException": "an exception",
    "fopen": "a file id",
    "rng": "a state of the random generator",
    "parula": "a colour map that Octave lacks",
}
# The properties of a graphics object that are handles in turn.
_HANDLE_PROPERTIES = {"XAxis", "YAxis", "ZAxis", "Title", "XLabel", "YLabel", "ZLabel", "Label", "Parent", "Children"}


class IncidentalFlow:
    """For each expression, the function in DESCRIPTIONS that its value derives from."""

    def __init__(self, context: PassContext, known_sources: Mapping[str, str] | None = None) -> None:
        """`known_sources` has paths of the script's body that a run has shown to be incidental."""
        self._context = context
        self.sources: dict[tuple[Node | None, str], str] = {(None, p): s for p, s in (known_sources or {}).items()}
        self.assignments: dict[tuple[Node | None, str], list[Assignment]] = defaultdict(list)
        if not self.sources and context.syntax.words.isdisjoint(DESCRIPTIONS):
            return
        for assignment in context.syntax.assignments:
            value = assignment.value
            if not (is_placeholder(value) or get_text(value) == "0") or get_root_name(value) == "gobjects":
                self.assignments[assignment.scope, get_path(assignment.target)].append(assignment)
        for _ in range(2):  # a loop can use a value above its assignment
            for key, assignments in self.assignments.items():
                sources = [self.find_assignment_source(assignment) for assignment in assignments]
                if sources[-1] and all(sources):
                    self.sources[key] = sources[-1]

    def is_handle(self, name: str, node: Node) -> bool:
        key = self._context.syntax.get_scope(node), name
        source, assignments = self.sources.get(key, ""), self.assignments.get(key, [])
        is_in_loop = bool(self._context.syntax.list_enclosing(node, LOOP_TYPES))
        if not is_in_loop and assignments and node.end_byte <= assignments[0].node.start_byte:
            return False  # a struct, whose name is reused for a handle
        if not source and (earlier := [item for item in assignments if item.node.end_byte <= node.start_byte]):
            # A name that is reused for data holds a handle from such an assignment to the next.
            source = get_root_name(earlier[-1].value) if earlier[-1].output_index is None else ""
            if not self._context.is_library_function(source, node):
                return False
        return DESCRIPTIONS.get(source) == GRAPHICS_HANDLE

    def find_assignment_source(self, assignment: Assignment) -> str:
        source = self.find_source(assignment.value)
        if assignment.output_index is None or source not in GRAPHICS_FUNCTIONS:
            return source
        if DESCRIPTIONS[source] == _CONTOUR_MATRIX:
            return "plot" if assignment.output_index else source
        return ""  # `[x, y] = stairs(...)` gives data

    def find_source(self, node: Node) -> str:
        if node.type in ARITHMETIC_TYPES:
            return self._find_propagated_source(get_operands(node))
        if node.type == "matrix":
            elements = [element for row in get_operands(node) for element in get_operands(row)]
            is_text = any(element.type == "string" for element in elements)
            # In a numeric matrix each element is marked alone, so that its neighbours are still compared.
            return self._find_propagated_source(elements) if is_text or all(map(self.find_source, elements)) else ""
        if not (name := get_root_name(node)):
            return ""
        if node.type == "field_expression" and self.is_handle(name, node):
            return "gca" if get_root_name(node.named_children[-1]) in _HANDLE_PROPERTIES else ""
        if source := self.sources.get((self._context.syntax.get_scope(node), get_path(node))):
            return source
        if node.type == "field_expression" or not self._context.is_library_function(name, node):
            return ""
        return name if name in DESCRIPTIONS else self._find_call_source(name, get_arguments(node))

    def _find_call_source(self, name: str, arguments: list[Node]) -> str:
        """The source that a call of the library function `name` passes on from its `arguments`."""
        if name in list_functions("mixing"):
            return self._find_propagated_source(arguments)
        # A function of durations alone is a timing. With other arguments it may be a container of results, and with a
        # date or a path it may read a file.
        sources = [self.find_source(item) for item in arguments if item.type != "number"]
        has_only_durations = bool(sources) and set(sources) <= {"toc", "cputime", "timeit"}
        return sources[0] if has_only_durations and name not in list_functions("measures_size") else ""

    def _find_propagated_source(self, operands: list[Node]) -> str:
        # What is computed from a handle or a file id is data.
        sources = (self.find_source(operand) for operand in operands)
        return next((source for source in sources if DESCRIPTIONS.get(source) in (TIMING, RUN_PATH)), "")


def mark_incidental_values(context: PassContext) -> Iterator[Edit]:
    syntax, flow = context.syntax, IncidentalFlow(context)
    for key, assignments in flow.assignments.items():
        for assignment in assignments:
            source = flow.find_assignment_source(assignment)
            is_field = assignment.target.type == "field_expression"
            if not source or (is_field and flow.is_handle(assignment.name, assignment.node)):
                continue
            # A name that is assigned data afterwards does not identify the value.
            name = key[1].rpartition(".")[2] if key in flow.sources or assignment is assignments[-1] else ""
            arguments = f", '{source}', '{name}')"
            if assignment.output_index is None:
                yield wrap_node(assignment.value, "pyport_mark_value(", arguments)
            elif assignment.target.type == "identifier":
                yield wrap_statement(syntax, assignment.node, after=f"[~] = pyport_mark_value({name or 0}{arguments}")
    if flow.assignments:
        yield from _mark_embedded_timings(context, flow)
    for call in syntax.find("function_call"):
        seeds = get_arguments(call) if get_root_name(call) == "rng" and context.is_library_function("rng", call) else []
        if seeds and DESCRIPTIONS.get(flow.find_source(seeds[0])) == TIMING:  # no port could match such a seed
            yield replace_node(seeds[0], "'shuffle'")


def _mark_embedded_timings(context: PassContext, flow: IncidentalFlow) -> Iterator[Edit]:
    """Timings that go straight into a matrix, a struct or a call are identified by their values."""
    syntax = context.syntax
    for container in (*syntax.find("row"), *syntax.find("arguments")):
        for node in get_operands(container):
            if DESCRIPTIONS.get(source := flow.find_source(node)) == TIMING and "{" not in get_text(node):
                is_single_value = node.type != "field_expression" and not syntax.find("end_keyword", node)
                parent = syntax.get_parent(container)
                if is_single_value and parent and parent.type != "lambda":
                    yield wrap_node(node, "pyport_mark_value(", f", '{source}', '')")
