"""Run a failed pair again: traced, or with an edited port."""

from dataclasses import dataclass, replace
from typing import Protocol

from pyport.engines.python.traced_calls import call_edited_port
from pyport.engines.reference import FunctionCaller
from pyport.model.call import Call, Port
from pyport.model.comparison import Comparison
from pyport.model.script import Script
from pyport.model.settings import RunRequest, TraceLimits
from pyport.model.snapshot import Snapshot
from pyport.model.trace import Trace
from pyport.workflows.running import make_rerun_settings, run_script


class Reruns(Protocol):
    @property
    def has_live_reference(self) -> bool: ...

    def trace_reference(self, limits: TraceLimits, timeout: float) -> Trace | None: ...

    def run_port(self, timeout: float, edit: Script | None = None, limits: TraceLimits | None = None) -> Snapshot:
        """`edit` stands in for the file at its path. With `limits`, the Snapshot holds a Trace."""


@dataclass(frozen=True)
class ScriptReruns:
    comparison: Comparison

    @property
    def has_live_reference(self) -> bool:
        return self.comparison.ref.is_live

    def trace_reference(self, limits: TraceLimits, timeout: float) -> Trace | None:
        reference = self.comparison.ref
        assert reference.script
        settings = make_rerun_settings(self.comparison.settings, reference, timeout)
        return run_script(RunRequest(reference.script, settings, trace_limits=limits)).trace

    def run_port(self, timeout: float, edit: Script | None = None, limits: TraceLimits | None = None) -> Snapshot:
        port = self.comparison.port
        assert port.script
        request = RunRequest(port.script, make_rerun_settings(self.comparison.settings, port, timeout))
        if edit and edit.path == port.script.path:
            request = replace(request, script=edit)
        elif edit:
            request = replace(request, edited_modules=(edit,))
        return run_script(replace(request, trace_limits=limits))


@dataclass(frozen=True)
class CallReruns:
    port: Port
    call: Call
    caller: FunctionCaller | None  # None for a golden

    @property
    def has_live_reference(self) -> bool:
        return self.caller is not None and self.call.function.script is not None

    def trace_reference(self, limits: TraceLimits, timeout: float) -> Trace | None:
        assert self.caller
        return self.caller.run_call(self.call.replace_timeout(timeout), trace_limits=limits).trace

    def run_port(self, timeout: float, edit: Script | None = None, limits: TraceLimits | None = None) -> Snapshot:
        call = self.call.replace_timeout(limits.seconds if limits else timeout)
        return call_edited_port(self.port, call, edit, limits)
