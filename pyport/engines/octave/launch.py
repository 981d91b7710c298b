"""Find Octave, and describe how its server starts."""

import os
from collections.abc import Mapping
from pathlib import Path

from pyport.engines.messages import Channel, TextChannel
from pyport.engines.octave.protocol import encode_request
from pyport.engines.octave.stubs import write_stubs
from pyport.engines.pool import freeze_environment
from pyport.engines.processes import can_fork, find_program
from pyport.engines.server import Server, ServerSpec

RUNTIME_DIRECTORY = Path(__file__).parent / "runtime"


def find_octave() -> str:
    name = os.environ.get("PYPORT_OCTAVE") or "octave-cli"
    return find_program(
        name,
        f"Octave is needed to run a .m file, and {name} was not found. Install it "
        "(`apt-get install octave`, `brew install octave`), or set PYPORT_OCTAVE to its octave-cli. "
        "A golden or a .mat file can be checked without it.",
    )


def make_octave_spec(environment: Mapping[str, str] | None = None) -> ServerSpec:
    forks = can_fork()
    return ServerSpec(
        (find_octave(), "--norc", "--no-history", "--quiet", "--eval", f"pyport_serve_requests({int(forks)})"),
        RUNTIME_DIRECTORY / "driver",
        freeze_environment(environment or {}),
        not forks,
        Channel if forks else TextChannel,
        _make_first_request,
    )


def _make_first_request(server: Server) -> bytes:
    write_stubs(server.directory / "stubs")
    return encode_request(server, {})
