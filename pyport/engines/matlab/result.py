"""Turn what the MATLAB driver saved into a Snapshot."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from pyport.engines.matlab.program import ObservedProgram
from pyport.engines.octave.dependencies import collect_dependencies
from pyport.engines.octave.errors import describe_limit_error, list_frames
from pyport.engines.octave.incidental import IncidentalFilter
from pyport.engines.octave.protocol import Events, select_events
from pyport.engines.octave.transcripts import attribute_files, parse_output
from pyport.engines.server import Server
from pyport.engines.written_files import read_written_files
from pyport.figures.from_matlab import read_figures
from pyport.model import limits
from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.snapshot import Snapshot
from pyport.source.matlab.syntax import parse_matlab
from pyport.storage.matfile import read_mat

# An error with such an identifier comes from this installation or from pyport, and not from the arguments.
_SETUP_ERROR = re.compile(r"undefined-?function|undefinedVarOrClass|licen[sc]|^pyport:", re.IGNORECASE)
# Warnings and hyperlinks, as the Command Window gets them.
_MARKUP = re.compile(r"""[\[\]{}]\x08|</?strong>|<a href="matlab:[^"]*"[^>]*>|</a>""")


def read_result(server: Server, program: ObservedProgram, events: Events) -> Snapshot:
    request, guard = program.request, program.guard
    script, label = request.script, format_path(request.script.path)
    result = read_mat(server.run_directory / "result.mat", extra_nesting=3)
    error = _describe_error(result["failure"], server, program) if "failure" in result else ""
    if error and (script.is_matlab or _SETUP_ERROR.search(result["failure"]["identifier"])):
        raise describe_limit_error(error, label) or PyportError(f"{label} failed in MATLAB: {error}")
    if len(result["output"]) > limits.OUTPUT_BYTES:
        raise PyportError(f"{label} printed more than {limits.OUTPUT_BYTES / 1e6:g} MB. Print less.")
    variables = dict(zip(result["workspace"]["names"].flat, result["workspace"]["values"].flat, strict=True))
    marks = [] if request.keeps_files and not script.is_matlab else select_events(events, "value")
    user_names = {*variables, *(path.stem for path in program.scripts)}
    incidental = IncidentalFilter(marks, user_names, np.empty(0), server.directory)
    helpers = [parse_matlab(helper.text) for helper in program.scripts.values()]
    variables = incidental.filter_workspace(variables, program.make_context(script), helpers)
    files = {
        name: incidental.filter_value(content, "") if isinstance(content, dict) else content
        for name, content in read_written_files(guard, {}).items()
    }
    output = server.paths.unmap_text(_MARKUP.sub("", result["output"]))
    writes = [("write", str(path)) for path in guard.changes.written_files]
    return Snapshot(
        variables,
        label,
        result["engine"],
        read_figures(result["figures"]),
        parse_output(output, program.output_marker, incidental.list_timings()),
        attribute_files(files, guard.start_directory, events, program.output_marker),
        script,
        request.settings.seed or 0,
        request.settings.params,
        deleted_files=guard.list_deleted_files(),
        drew_random=bool(result["drew_random"].item()),
        notes=tuple(select_events(events, "note")),
        timings=incidental.timings,
        dependencies=collect_dependencies(server, program, [*writes, *events, *program.list_possible_reads()]),
        is_repeatable=program.is_repeatable,
        error=error,
    )


def _describe_error(failure: dict[str, Any], server: Server, program: ObservedProgram) -> str:
    """The message of `failure`, with its innermost lines in the user's files."""
    script, locations = program.request.script, []
    for name, line in list_frames(failure):
        path = server.paths.unmap_path(Path(name))
        is_main_script = path.parent == script.path.parent and path.stem in (script.path.stem, "pyport_main_script")
        if source := program.scripts.get(path, script if is_main_script else None):
            locations.append(f"\n  at {source.quote_line(line)}")
    return server.paths.unmap_text(_MARKUP.sub("", failure["error"]).strip()) + "".join(locations[:3])
