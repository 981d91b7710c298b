"""Tell an error that MATLAB would raise too from one that may come from something that Octave lacks.

Only the first kind can match an error of the port or be caught, so one that is not recognised counts as the second.
"""

import re
from pathlib import Path
from typing import Any

from pyport.engines.octave.errors import describe_script_error, find_source, list_frames, locate_message
from pyport.engines.octave.program import Program, is_library_path
from pyport.engines.octave.undefined_names import is_matlab_function
from pyport.engines.server import Server
from pyport.model.errors import PyportError
from pyport.model.script import PACKAGE_DIRECTORY, Script
from pyport.model.values import iterate_leaves
from pyport.source.matlab.syntax import get_line, get_root_name, get_text, parse_matlab

_RAISING_FUNCTIONS = frozenset(
    "error assert rethrow throw throwAsCaller narginchk nargoutchk validateattributes validatestring parse".split()  # noqa: SIM905
)
_UNDEFINED_NAME = re.compile(r"'(\w+)' undefined")
_MISSING_FEATURE = re.compile(r"(parse|syntax) error|not (yet )?implemented|out of memory|max_recursion_depth")
_COMMON_ERROR = re.compile(
    r"""
    nonconformant | out\ of\ bound | ^index\ \( | subscripts\ must\ be | dimensions?\ mismatch | can't\ reshape
    | must\ (be|have)\ (a\ |the\ |of\ )?(square|positive\ definite|same\ (size|length|number)|vectors?\b|2-D)
    | must\ match | must\ not\ contain\ Inf | contains\ Inf\ or\ NaN | invalid\ use\ of\ undefined\ value
    | null\ assignment | Invalid\ resizing | resize:\ Invalid | conversion\ from\ NaN\ to\ logical
    | some\ elements\ undefined\ in\ return\ list | element\ number\ \d+\ undefined\ in\ return\ list
    | called\ with\ too\ many\ (in|out)puts | conversion\ of\ .*\ to\ .*\ failed
    | unable\ to\ (find|open)\ (input\ )?file | cannot\ open\ file | invalid\ stream\ number
    | key\ .*\ does\ not\ exist | key\ is\ not\ present | found\ \d+\ elements\ that | ^Value\ must
    | cannot\ be\ indexed\ with\ \{ | '\{'\ undefined\ for | structure\ has\ no\ member
    | not\ a\ valid\ initial\ bracketing | wrong\ type\ elements\ or\ mixed\ cells
    | does\ not\ match\ any\ valid\ string | must\ be\ scalars\ when\ UniformOutput | data\ must\ be\ finite
    """,
    re.VERBOSE,
)
_UNDEFINED_OPERATOR = re.compile(r"operator '.+' not implemented for .*'(cell|(scalar )?struct|function handle)'")
_MISSING_FILE = re.compile(r"(?:unable to (?:find|open)(?: input)?|cannot open) file (.*)")
_CALL_ERROR = re.compile(r"return list|called with too many")


def describe_call_error(details: dict[str, Any], server: Server, script: Script, program: Program) -> str:
    """The text of an error that MATLAB would raise too. Raises PyportError for any other."""
    message, frames = details["error"].strip(), list_frames(details)
    if not is_matlab_error(message, frames, server, program):
        raise describe_script_error(details, server, script, program)
    return locate_message(message, frames, server, script, program)


def refuse_missing_data_file(name: str, error: str, arguments: list[Any]) -> None:
    """A function that lacks its own data file fails for any arguments, and so would a broken port."""
    if match := _MISSING_FILE.search(error):
        texts = (leaf for leaf in iterate_leaves(arguments) if isinstance(leaf, str) and leaf)
        if not any(text in match[1] for text in texts):
            raise PyportError(f"{name} needs a file that no argument names, and that is missing: {error}")


def is_matlab_error(message: str, frames: list[tuple[str, int]], server: Server, program: Program) -> bool:
    sources = [(find_source(Path(file), server, program.request.script, program), line) for file, line in frames]
    user_frames = [(source, line) for source, line in sources if source]
    if match := _UNDEFINED_NAME.search(message):
        name = match[1]
        return _is_unassigned_variable(name, user_frames, program) or _is_unknown_name(name, message, user_frames)
    if user_frames and _is_raising_line(*user_frames[0]):
        return not _MISSING_FEATURE.match(message) and not message.startswith("Invalid call to")
    if "return list" in message and program.scripts and not user_frames and program.request.script.path.suffix != ".m":
        return True  # the called function has not assigned an output
    if _CALL_ERROR.search(message):
        return _is_wrong_user_call(message, frames, program)
    if _UNDEFINED_OPERATOR.search(message):
        return True
    return bool(_COMMON_ERROR.search(message)) and not _MISSING_FEATURE.search(message)


def is_user_error(frames: list[tuple[str, int]], server: Server, program: Program) -> bool:
    """Whether the innermost of `frames` is a call of `error` in the user's code, with no other call on its line."""
    if not frames or not (script := find_source(Path(frames[0][0]), server, program.request.script, program)):
        return False
    return _list_called_names(script, frames[0][1]) - {""} == {"error"}


def _is_wrong_user_call(message: str, frames: list[tuple[str, int]], program: Program) -> bool:
    """Whether the user's code made the wrong call, of its own function. Octave's may differ from MATLAB's in arity."""
    callers = [Path(file) for file, _ in frames[:2]]
    if any(is_library_path(path) and PACKAGE_DIRECTORY not in path.parents for path in callers):
        return False  # a function of the user's shadows a helper that only Octave's library has
    return any(message.partition(":")[0] in syntax.function_names for syntax in program.syntaxes)


def _is_raising_line(script: Script, line: int) -> bool:
    """Whether the line raises errors on purpose: it calls such a function, or is in an `arguments` block."""
    blocks = parse_matlab(script.text).find("arguments_statement")
    is_validation = any(get_line(block) <= line <= block.end_point[0] + 1 for block in blocks)
    names = _list_called_names(script, line)
    if "eval" in names:
        names.update(re.findall(r"(\w+)\s*\(", script.text.split("\n")[line - 1]))
    return is_validation or not names.isdisjoint(_RAISING_FUNCTIONS)


def _list_called_names(script: Script, line: int) -> set[str]:
    statements = (node for node in parse_matlab(script.text).statements if get_line(node) <= line)
    nodes = (node for node in statements if line <= node.end_point[0] + 1)
    return {get_root_name(node.named_children[-1] if node.type == "field_expression" else node) for node in nodes}


def _is_unknown_name(name: str, message: str, user_frames: list[tuple[Script, int]]) -> bool:
    """Whether `name` is read like a variable, and is no function of MATLAB's that Octave or pyport knows of."""
    if not user_frames or _MISSING_FEATURE.search(message) or "belongs to" in message or is_matlab_function(name):
        return False
    script, line = user_frames[0]
    return not re.search(rf"\b{name}\s*[(.]|@{name}\b|(^|[,;])\s*{name}\b", script.text.split("\n")[line - 1])


def _is_unassigned_variable(name: str, user_frames: list[tuple[Script, int]], program: Program) -> bool:
    """An omitted argument, or a variable or an output that the branch taken does not assign."""
    scripts = [user_frames[0][0]] if user_frames else program.scripts.values()
    for syntax in (parse_matlab(script.text) for script in scripts):
        uses = [node for node in syntax.find("identifier") if get_text(node) == name]
        if user_frames and (on_line := [node for node in uses if get_line(node) == user_frames[0][1]]):
            # In `x = x(...)`, the undefined name may be a function's.
            is_call = any((parent := syntax.get_parent(node)) and parent.type == "function_call" for node in on_line)
            is_assigned = any(a.name == name and get_line(a.node) == user_frames[0][1] for a in syntax.assignments)
            return syntax.is_variable(name, on_line[0]) and not (is_call and is_assigned)
        if any(name in syntax.find_names(node) for node in syntax.find("function_output")):
            return True
    return False
