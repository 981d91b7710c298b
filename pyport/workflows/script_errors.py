"""Report what prevents a script from running as early and as completely as its source allows."""

import ast
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pyport.model.errors import PyportError
from pyport.model.script import PYTHON_SUFFIXES, Script
from pyport.source.matlab.syntax import get_line, get_root_name, parse_matlab
from pyport.source.python.rewrite import compile_port
from pyport.source.python.syntax import parse_python
from pyport.source.reading import read_python

_INPUT_FUNCTIONS = {"input", "menu", "inputdlg", "ginput", "uigetfile"}
_INPUT_REFUSAL = "asks for input"  # both engines stop a run with these words


def compile_ports(paths: Iterable[Path]) -> None:
    """Raise the syntax error of any Python file in `paths`, so that nobody waits for Octave to learn of it."""
    for path in paths:
        if path.suffix.lower() in PYTHON_SUFFIXES:
            compile_port(read_python(path), {}, path)


@contextmanager
def report_all_inputs(script: Script, set_names: Collection[str]) -> Iterator[None]:
    """If a run stops at a request for input, list all those of `script` that `set_names` do not replace."""
    try:
        yield
    except PyportError as error:
        lines = _find_input_lines(script, set_names) if _INPUT_REFUSAL in str(error) else []
        if len(lines) < 2:
            raise
        quotes = "".join(f"\n  at {script.quote_line(line)}" for line in lines)
        heading = str(error).partition("\n")[0]
        raise PyportError(f"{heading} All {len(lines)} lines that ask:{quotes}") from None


def _find_input_lines(script: Script, set_names: Collection[str]) -> list[int]:
    if script.is_matlab:
        syntax = parse_matlab(script.text)
        lines = {get_line(call) for call in syntax.find("function_call") if get_root_name(call) in _INPUT_FUNCTIONS}
    else:
        calls = (node for node in ast.walk(parse_python(script)) if isinstance(node, ast.Call))
        lines = {call.lineno for call in calls if getattr(call.func, "id", "") == "input"}
    texts = script.text.split("\n")
    return sorted(line for line in lines if texts[line - 1].partition("=")[0].rstrip() not in set_names)
