"""The messages for MATLAB code that could not run."""

import re
from pathlib import Path
from typing import Any

from pyport.engines.octave.program import MAIN_SCRIPT_NAME, Program
from pyport.engines.octave.stubs import USER_PREFIX
from pyport.engines.octave.undefined_names import describe_undefined_name
from pyport.engines.server import Server
from pyport.model import limits
from pyport.model.errors import PyportError, find_nearest_name
from pyport.model.script import Script, format_path
from pyport.source.matlab.file_kinds import is_script_code

_CAUGHT_PREFIX = "pyport: caught: "
_REMEDY = 'If you have MATLAB, use it as the reference: --engine matlab, or engine = "matlab" in [tool.pyport].'


def refuse_function_file(script: Script) -> None:
    if not is_script_code(script.text):
        raise PyportError(
            f"{format_path(script.path)} defines a function or a class, and this command compares scripts. "
            f'Check a function with `matlab.assert_parity("{script.path.stem}", {script.path.stem}, *arguments)` in '
            "pytest, or with `pyport.start_engine()`: see docs/functions.md."
        )


def describe_limit_error(message: str, label: str) -> PyportError | None:
    """The error for the run `label` if the runtime's `message` says that a variable exceeds a limit."""
    if not (match := re.match(r"pyport: too (large|deep): (.*)", message)):
        return None
    if match[1] == "deep":
        return PyportError(f"{label}: the variable {match[2]} {limits.TOO_DEEP}")
    return PyportError(f"{label}: with the variable {match[2]}, the workspace {limits.TOO_LARGE}")


def describe_script_error(details: dict[str, Any], server: Server, script: Script, program: Program) -> PyportError:
    message, label = details["error"].strip(), format_path(script.path)
    is_caught, message = message.startswith(_CAUGHT_PREFIX), message.removeprefix(_CAUGHT_PREFIX)
    message, frames = re.sub(r"^feval: function ('\w+') not found", r"\1 undefined", message), list_frames(details)
    if limit_error := describe_limit_error(message, label):
        return limit_error
    if match := re.search(r"(?:parse|syntax) error.*?near line (\d+)(?:, column \d+)? (?:of|in) file (.*)", message):
        frames.insert(0, (match[2].strip(), int(match[1])))
        reason = message[match.end() :].partition(">>>")[0].strip()
        message = f"Octave cannot parse it: {reason or 'syntax error'}"
    elif match := re.match(r"'(\w+)' undefined|the '(\w+)' function (?:is not yet|belongs to)", message):
        message = describe_undefined_name(match[1] or match[2], message, program.request)
        if match[1] == script.path.name and (similar := find_nearest_name(match[1], program.user_names)):
            message += f" Did you mean {similar}?"
    elif match := re.search(r"unable to find function for @(\w+)$", message):
        message = describe_undefined_name(match[1], message, program.request)
    elif match := re.match(r"Invalid call to (\w+)", message):
        message = f"Octave's {match[1]} does not accept these arguments."
    if is_caught:
        message += "\nThe code catches this error, and MATLAB may not raise it, so the run stops here."
    remedy = "" if "--matlab-path" in message else f"\n{_REMEDY}"
    return PyportError(f"{label} failed in Octave: {locate_message(message, frames, server, script, program)}{remedy}")


def list_frames(details: dict[str, Any]) -> list[tuple[str, int]]:
    """The file and the line of each frame of an error's stack, innermost first."""
    frames = zip(details["stack_files"].flat, details["stack_lines"].flat, strict=True)
    return [(file if isinstance(file, str) else "", int(line)) for file, line in frames]


def locate_message(
    message: str, frames: list[tuple[str, int]], server: Server, script: Script, program: Program
) -> str:
    sources = ((find_source(Path(file), server, script, program), line) for file, line in frames if line > 0)
    locations = list(dict.fromkeys(f"\n  at {source.quote_line(line)}" for source, line in sources if source))
    return server.paths.unmap_text(message) + "".join(locations[:3])


def find_source(path: Path, server: Server, script: Script, program: Program) -> Script | None:
    if path.name == MAIN_SCRIPT_NAME or path.is_relative_to(server.run_directory / "script"):
        return program.scripts.get(script.path.parent / "private" / path.name, script)
    return program.scripts.get(server.paths.unmap_path(path.parent / path.name.removeprefix(USER_PREFIX)))
