"""Turn what the Octave driver saved into a Snapshot."""

from pathlib import Path
from typing import Any

from pyport.engines.octave.call_errors import describe_call_error
from pyport.engines.octave.compatibility import collect_runtime_versions, collect_unverified_calls
from pyport.engines.octave.dependencies import collect_dependencies
from pyport.engines.octave.errors import describe_script_error
from pyport.engines.octave.incidental import IncidentalFilter
from pyport.engines.octave.program import Program
from pyport.engines.octave.protocol import Events, select_events
from pyport.engines.octave.transcripts import attribute_files, parse_output
from pyport.engines.server import Server
from pyport.engines.written_files import read_written_files
from pyport.figures.from_octave import read_figures
from pyport.model.errors import PyportError
from pyport.model.script import format_path
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.model.values import USER_EXCEPTION, Opaque
from pyport.source.matlab.compatibility.language import RENAMED_PREFIX
from pyport.source.matlab.incidental import DESCRIPTIONS
from pyport.source.matlab.syntax import parse_matlab
from pyport.storage.matfile import read_mat


def read_result(server: Server, request: RunRequest, program: Program, events: Events) -> Snapshot:
    script, settings, guard = request.script, request.settings, program.guard
    try:
        result = read_mat(server.run_directory / "result.mat", extra_nesting=3)
    except PyportError, FileNotFoundError:
        raise PyportError(
            f"Octave could not save its results in {server.directory.parent}. Is that disk full?"
        ) from None
    if "error" in result:
        raise describe_script_error(result, server, script, program)
    variables, failure = _zip_names(result["workspace"]), result.get("failure")
    user_names = {*variables, *(path.stem for path in program.scripts)}
    incidental = IncidentalFilter(select_events(events, "value"), user_names, result["handles"], server.directory)
    helpers = [parse_matlab(helper.text) for helper in program.scripts.values()]
    variables = incidental.filter_workspace(variables, program.make_context(script), helpers)
    if select_events(events, "caught") == ["user"]:
        exception = Opaque(DESCRIPTIONS["MException"])
        variables |= {name: USER_EXCEPTION for name, v in variables.items() if isinstance(v, Opaque) and v == exception}
    saved_files = {
        Path(name): {key: incidental.filter_value(value, key) for key, value in _zip_names(contents).items()}
        for name, contents in _zip_names(result["saved_files"]).items()
    }
    files = read_written_files(guard, saved_files, reads_external_files=failure is not None)
    return Snapshot(
        variables,
        format_path(script.path),
        result["engine"],
        read_figures(result["figures"]),
        parse_output(server.paths.unmap_text(server.read_output()), program.output_marker, incidental.list_timings()),
        attribute_files(files, guard.start_directory, events, program.output_marker),
        script,
        settings.seed or 0,
        settings.params,
        deleted_files=guard.list_deleted_files(),
        drew_random=bool(result["drew_random"].item()),
        notes=(*program.notes, *select_events(events, "note")),
        timings=incidental.timings,
        dependencies=collect_dependencies(server, program, events),
        runtime_versions=collect_runtime_versions(program, events),
        unverified_calls=collect_unverified_calls(events),
        is_repeatable=guard.is_repeatable,
        error=describe_call_error(failure, server, script, program) if isinstance(failure, dict) else "",
    )


def _zip_names(table: dict[str, Any]) -> dict[str, Any]:
    names = (name.removeprefix(RENAMED_PREFIX) for name in table["names"].flat)
    return dict(zip(names, table["values"].flat, strict=True))
