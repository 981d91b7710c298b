"""Run calls of MATLAB functions, each in the session that was prepared for its function."""

import threading
from collections import defaultdict
from pathlib import Path
from typing import Any

from pyport.conversion.arguments import convert_arguments
from pyport.engines.octave.call_errors import refuse_missing_data_file
from pyport.engines.octave.runner import require_file
from pyport.engines.octave.session import Session
from pyport.engines.reachable_code import make_call_request
from pyport.model.call import Call
from pyport.model.settings import RunRequest
from pyport.model.snapshot import Snapshot
from pyport.model.values import iterate_leaves
from pyport.source.matlab.rewrite import Pass

_MAX_SESSION_COUNT = 6


class OctaveCaller:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sessions: dict[tuple[Any, ...], Session] = {}  # the most recently used is the last
        self._called_keys: set[tuple[Any, ...]] = set()
        self._required_files: dict[str, set[Path]] = defaultdict(set)

    def run_call(
        self, call: Call, extra_passes: tuple[Pass, ...] = (), is_first: bool = False, **request_fields: Any
    ) -> Snapshot:
        """With `is_first` the call gets a new session."""
        name, settings = call.function.name, call.settings
        arguments = convert_arguments(call.arguments, call.has_columns)
        leaves = list(iterate_leaves(arguments))
        request = make_call_request(call, arguments, request_fields)
        variant = tuple(sorted(field for field, value in request_fields.items() if value))
        key: tuple[Any, ...] = (request.script, request.local_function, settings.matlab_path, settings.encoding)
        key += (extra_passes, variant, any(isinstance(leaf, str) and not leaf.isascii() for leaf in leaves))
        with self._lock:
            if is_first:
                if session := self._sessions.pop(key, None):
                    session.close()
                self._required_files[name].clear()
            while not isinstance(outcome := self._attempt_call(key, call, arguments, request, extra_passes), Snapshot):
                require_file(outcome, self._required_files[name], request)
        if outcome.error:
            refuse_missing_data_file(name, outcome.error, arguments)
        return outcome

    def _attempt_call(
        self,
        key: tuple[Any, ...],
        call: Call,
        arguments: list[Any],
        request: RunRequest,
        extra_passes: tuple[Pass, ...],
    ) -> Snapshot | Path:
        session = self._sessions.pop(key, None)
        if session and not session.is_current():
            session.close()
            session = None
        if not session:
            # A further server costs as much as ten sessions, so only a function that is called again gets one.
            if len(self._sessions) >= (_MAX_SESSION_COUNT if key in self._called_keys else 1):
                self._sessions.pop(next(iter(self._sessions))).close()
            self._called_keys.add(key)
            session = Session(request, self._required_files[call.function.name], extra_passes, has_unicode_data=key[-1])
        try:
            return session.call(call, arguments, request)
        finally:
            if session.is_reusable:
                self._sessions[key] = session
            else:
                session.close()

    def close(self) -> None:
        with self._lock:
            while self._sessions:
                self._sessions.popitem()[1].close()
            self._required_files.clear()
