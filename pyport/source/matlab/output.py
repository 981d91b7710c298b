"""The pass that attributes printed and written text to the statements that produce it."""

from collections.abc import Iterator

from tree_sitter import Node

from pyport.model.transcript import Field, OutputStatement
from pyport.source.matlab.data_flow import get_data_flow
from pyport.source.matlab.edits import Edit, PassContext, wrap_node, wrap_statement
from pyport.source.matlab.library import list_functions
from pyport.source.matlab.nodes import get_library_name
from pyport.source.matlab.syntax import (
    BRANCH_TYPES,
    COMPOUND_TYPES,
    LOOP_TYPES,
    MatlabSyntax,
    get_arguments,
    get_line,
    get_operands,
    get_root_name,
    get_string_value,
    get_text,
)
from pyport.source.matlab.templates import Template, TemplateBuilder

# A statement's number from 1 precedes its text, and the negative follows it. With a plus sign, the marker is a part of
# the statement's format, so it recurs whenever the format does. No digit follows the octal escape that starts it.
MARKER_PATTERN = r"\x1e#([-+]?\d+);"

PRINT_FUNCTIONS = list_functions("print")
# With the index of the argument that names the file, and of the one that holds the data.
WRITE_FUNCTIONS = {"csvwrite": (0, 1), "dlmwrite": (0, 1), "writematrix": (1, 0), "fputs": (0, 1), "fdisp": (0, 1)}
_OCTAVE_ENDS = {"endif", "endfor", "endwhile", "endswitch", "endfunction", "end_try_catch"}
_SILENT_TYPES = {"break_statement", "continue_statement", "return_statement", "global_operator", "persistent_operator"}


class OutputMarker:
    """Collects the output statements of all the files of one run."""

    def __init__(self) -> None:
        self.statements: list[OutputStatement] = []
        self.branch_texts: list[str] = []
        self.event_file_id: int | None = None  # if the engine keeps its file of events open under a fixed id

    def mark_output(self, context: PassContext) -> Iterator[Edit]:
        syntax, builder = context.syntax, TemplateBuilder(context)
        for node in syntax.statements:
            if node.type in COMPOUND_TYPES or node.type in _SILENT_TYPES or node.has_error or _is_octave_end(node):
                continue
            template, destination = _describe_output(context, builder, node)
            is_diagnostic = not destination and _is_diagnostic(context, node)
            if not template and not is_diagnostic:
                continue
            self.statements.append(_make_statement(context, node, template, is_diagnostic))
            if self.statements[-1].is_conditional and not destination:
                self.branch_texts.append(" ".join(part for part in template if isinstance(part, str)))
            yield from self._mark_statement(context, node, destination)
        yield from _unmark_captured_output(syntax)
        self.branch_texts += [
            get_string_value(assignment.value)
            for assignment in syntax.assignments
            if assignment.value.type == "string" and syntax.list_enclosing(assignment.node, BRANCH_TYPES)
        ]

    def _mark_statement(self, context: PassContext, statement: Node, destination: Node | None) -> Iterator[Edit]:
        """Mark the text of the last of `statements`. Each call costs as much as a print, so there are few."""
        number, arguments = len(self.statements), get_arguments(statement)
        start, end = (f"builtin('fprintf', '\\036#{marker};')" for marker in (number, -number))
        is_fprintf = bool(arguments) and get_library_name(context, statement) == "fprintf"
        literal = arguments[1 if get_text(destination) in ("1", "2") else 0] if is_fprintf else None
        if literal and literal.type == "string" and get_text(literal).startswith("'"):
            yield Edit(literal.start_byte, literal.start_byte + 1, suffix=f"\\036#+{number};")
            start = ""
        elif is_fprintf and destination and self.event_file_id and _is_file_variable(context, destination):
            file_id = get_text(destination)
            is_file = f"{file_id} > 2 && {file_id} < 32"  # false for the characters of a format
            record = self._format_offset_record(file_id)
            other_file = f"if {file_id} > 2, [~] = pyport_mark_file({file_id}, {number}, 0); end"
            start = f"if {is_file}, {record}; else, {start}; {other_file}; end"
            end = f"if {is_file}, else, {end}; end"
        elif destination:
            appends = any(get_string_value(argument) in ("-append", "append") for argument in arguments)
            yield wrap_node(destination, "pyport_mark_file(", f", {number}, {int(appends)})")
        yield wrap_statement(context.syntax, statement, start, end)

    def _format_offset_record(self, file_id: str) -> str:
        """The code that records where the last of `statements` starts to write to `file_id`."""
        number, template = len(self.statements), self.statements[-1].template
        record = f"fprintf({self.event_file_id}, 'passage\\000{number} %d %d\\0', ftell({file_id}), {file_id})"
        if isinstance(template[-1], Field):  # its end would be ambiguous in a passage that repeats it
            return record
        # A statement that wrote last continues its passage. This setting is otherwise unused, and unlike a variable
        # it is hidden from the user's code. pyport_record_event.m resets it.
        writer = f"{32 * number} + {file_id}"
        return f"if octave_core_file_limit({writer}) ~= {writer}, {record}; end"


def _is_file_variable(context: PassContext, node: Node) -> bool:
    is_variable = node.type == "identifier" and context.syntax.is_variable(get_text(node), node)
    return is_variable and context.is_library_function("ftell", node)


def _unmark_captured_output(syntax: MatlabSyntax) -> Iterator[Edit]:
    for call in syntax.find("function_call"):
        if get_root_name(call) == "evalc" and not syntax.is_statement(call):
            yield wrap_node(call, "regexprep(", f", '{MARKER_PATTERN}', '')")


def _is_diagnostic(context: PassContext, statement: Node) -> bool:
    """Whether `statement` calls a function that may print in Octave's own wording."""
    functions = context.syntax.find_names(statement) & list_functions("diagnostic")
    if statement.type == "assignment" and (functions == {"toc"} or not context.syntax.is_terminated(statement)):
        return False
    is_print = get_root_name(statement) in PRINT_FUNCTIONS
    return not is_print and any(context.is_library_function(name, statement) for name in functions)


def _is_octave_end(node: Node) -> bool:
    """The grammar reads Octave's `endif` and its like as commands."""
    return node.type == "command" and get_root_name(node) in _OCTAVE_ENDS


def _describe_output(context: PassContext, builder: TemplateBuilder, node: Node) -> tuple[Template, Node | None]:
    """The statement's template, which is empty if it prints nothing, and the argument that may name a file."""
    name = get_root_name(node)
    arguments = get_operands(node)[1:] if node.type == "command" else get_arguments(node)
    if arguments and (name in PRINT_FUNCTIONS or name in WRITE_FUNCTIONS) and context.is_library_function(name, node):
        return _describe_output_call(builder, node, arguments)
    definitions = (
        [a.value for a in context.syntax.assignments if a.name == name] if node.type == "function_call" else []
    )
    if len(definitions) == 1 and definitions[0].type == "lambda":
        body = get_operands(definitions[0])[-1]
        if get_root_name(body) in PRINT_FUNCTIONS:
            return _describe_output(context, builder, body)[0], None
    if context.syntax.is_terminated(node):
        return [], None
    shown = [a.target for a in context.syntax.assignments if a.node == node] if node.type == "assignment" else [node]
    return [builder.make_field("display", shown) if shown else Field("display")], None


def _describe_output_call(builder: TemplateBuilder, call: Node, arguments: list[Node]) -> tuple[Template, Node | None]:
    """As `_describe_output`, for a `call` of a library function that prints or writes its `arguments`."""
    name = get_root_name(call)
    if name in WRITE_FUNCTIONS and len(arguments) > 1 and call.type != "command":
        destination, data = (arguments[index] for index in WRITE_FUNCTIONS[name])
        return [builder.make_field("text", [data], 5)], destination
    if not name.endswith("printf"):
        return builder.build_display(arguments[0]), None
    template = builder.build_format(arguments)
    has_format_first = any(isinstance(part, str) for part in template)
    if name == "printf" or has_format_first or len(arguments) == 1 or call.type == "command":
        return template, None
    return builder.build_format(arguments[1:]), arguments[0]


def _make_statement(context: PassContext, node: Node, template: Template, is_diagnostic: bool) -> OutputStatement:
    syntax, flow = context.syntax, get_data_flow(context.syntax)
    branches = syntax.list_enclosing(node, BRANCH_TYPES)
    loops = syntax.list_enclosing(node, LOOP_TYPES)
    is_progress = any(flow.carries_state(loop) for loop in loops)
    has_alternative = bool(branches) and any(
        block not in syntax.iterate_ancestors(node) and syntax.find_names(block) & PRINT_FUNCTIONS
        for block in syntax.find("block", branches[0])
    )
    if is_progress and not has_alternative:
        branches = [branch for branch in branches if not flow.is_periodic(get_operands(branch)[0], loops[-1])]
    return OutputStatement(
        context.file_name,
        get_line(node),
        tuple(template),
        is_conditional=bool(branches),
        has_alternative=has_alternative,
        is_progress=is_progress and not has_alternative,
        is_diagnostic=is_diagnostic,
    )
