"""An interpreter that runs requests, and that can neither hang, flood nor outlive pyport.

One process serves many runs, as by forking for each, or else each run has a new process that is started in advance.
What a run prints goes to a log.
"""

import contextlib
import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Buffer, Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from pyport.engines.isolation.guard import Handler
from pyport.engines.isolation.listing import TEMPORARY_PREFIX
from pyport.engines.isolation.mirror import Mirror, remove_tree
from pyport.engines.messages import Channel
from pyport.engines.processes import ProcessTree
from pyport.model import limits
from pyport.model.errors import PyportError, RunTimeoutError

_START_UP_SECONDS = 180
_POLL_SECONDS = 0.05
_REPLY_PREFIX = b"return\0"


@dataclass(frozen=True)
class ServerSpec:
    """Servers with equal specs are interchangeable."""

    command: tuple[str, ...]
    working_directory: Path
    environment: frozenset[tuple[str, str]]
    is_single_use: bool  # a process ends with its run, unless that run replies
    channel_type: type[Channel] = Channel
    make_first_request: Callable[[Server], bytes] | None = None  # for each process; it gets no reply


@dataclass(frozen=True)
class Exit:
    status: int  # negative for a signal
    stop_reason: str = ""  # if pyport stopped the run
    is_timeout: bool = False
    reply: memoryview | None = None  # if the run has not ended, and waits for another request


@dataclass
class _Watch:
    """What the monitor enforces during one request."""

    timeout: float
    deadline: float
    cancellation: threading.Event | None
    stop: Exit | None = None


class Server:
    def __init__(self, spec: ServerSpec, *extra_arguments: str) -> None:
        self.spec = spec
        self.directory = Path(tempfile.mkdtemp(prefix=TEMPORARY_PREFIX)).resolve()
        self.run_directory = self.directory / "run"
        self.mirror = Mirror(self.directory / "root")
        self.paths = self.mirror.paths
        self.events = (self.directory / "events").open("a+b", buffering=0)
        self.allocate_buffer: Callable[[int], Buffer] = bytearray  # for each message that the server sends
        self._log = (self.directory / "log").open("a+b", buffering=0)
        self._tree: ProcessTree | None = None
        self._watch: _Watch | None = None
        self._lock = threading.Lock()  # of `_tree` and `_watch`, which the monitor uses
        self._is_closed = threading.Event()
        self.start_process(*extra_arguments)
        threading.Thread(target=self._monitor_requests, daemon=True).start()

    @property
    def is_running(self) -> bool:
        tree = self._tree
        return tree is not None and tree.process.poll() is None

    def start_process(self, *extra_arguments: str) -> None:
        """Start the interpreter unless it runs, so that its start-up overlaps with other work."""
        if self.is_running:
            return
        self.end_process()
        self.clear_output()
        spec = self.spec
        channel, *descriptors = spec.channel_type.create(self.directory, self._log.fileno())
        environment = dict(spec.environment) | {"PYPORT_SERVER_DIRECTORY": str(self.directory)}
        command, streams = (*spec.command, *extra_arguments), (*descriptors, self._log.fileno())
        self._tree = ProcessTree(command, spec.working_directory, environment, streams, self.directory)
        for descriptor in descriptors:
            os.close(descriptor)
        channel.is_peer_running = lambda: self.is_running
        self._channel, self._is_ready = channel, False
        self.has_served = False  # whether this process has been given a run
        if spec.make_first_request:
            with contextlib.suppress(EOFError):  # the next run reports a server that could not start
                self._channel.send_message(spec.make_first_request(self))

    def wait_until_started(self) -> bool:
        """Start the interpreter unless it runs. Returns False if it ends or hangs before it is ready."""
        self.start_process()
        if not self._is_ready:
            self._run_watched([], {}, _Watch(0, time.monotonic() + _START_UP_SECONDS, None))
        return self.is_running

    def reset_run_directory(self) -> None:
        remove_tree(self.run_directory)
        (self.run_directory / "tmp").mkdir(parents=True, exist_ok=True)

    def execute(
        self,
        request: bytes,
        handlers: Mapping[str, Handler],
        timeout: float,
        cancellation: threading.Event | None = None,
        has_started: bool = False,
        further_messages: Iterable[bytes] = (),
    ) -> Exit:
        """Send a request, and answer the run's calls with `handlers` until it replies or ends.

        With `has_started`, the request goes to a run that has replied before, and the timeout starts at once.
        """
        if not has_started:
            self.start_process()
            self.clear_output()
            self.has_served = True
        deadline = time.monotonic() + timeout + (0 if has_started else _START_UP_SECONDS)
        return self._run_watched(chain([request], further_messages), handlers, _Watch(timeout, deadline, cancellation))

    def _run_watched(self, requests: Iterable[bytes], handlers: Mapping[str, Handler], watch: _Watch) -> Exit:
        self._watch = watch
        try:
            exit_record = self._exchange_messages(requests, handlers, watch)
        except EOFError:
            exit_record = Exit(self.end_process(waits=True))
        except BaseException:  # Ctrl-C or a handler's error leaves the run waiting
            self.end_process()
            raise
        finally:
            with self._lock:
                self._watch = None
        stop = watch.stop or self._check_output_size()
        if stop or (exit_record.reply is None and self.spec.is_single_use):
            self.end_process()
        return stop or exit_record

    def _exchange_messages(self, requests: Iterable[bytes], handlers: Mapping[str, Handler], watch: _Watch) -> Exit:
        channel = self._channel
        if not self._is_ready:
            channel.wait_until_ready()
            self._is_ready = True
        if not requests:
            return Exit(0)
        for request in requests:
            channel.send_message(request)
        while True:
            message = channel.receive_message(self.allocate_buffer)
            if message[: len(_REPLY_PREFIX)] == _REPLY_PREFIX:
                return Exit(0, reply=message[len(_REPLY_PREFIX) :])
            method, _, argument = os.fsdecode(bytes(message)).partition("\0")
            if method == "exit":
                return Exit(int(argument))
            if method == "start":
                watch.deadline = time.monotonic() + watch.timeout
                self.clear_output()  # the server's start-up warnings are not the run's output
                channel.send_message(b"")
            else:
                channel.send_message(handlers[method](argument) or b"")

    def _monitor_requests(self) -> None:
        """Kill a run that has to stop. That closes its pipe, on which `execute` waits."""
        while not self._is_closed.wait(_POLL_SECONDS):
            with self._lock:
                if self._watch and self._tree:
                    self._enforce_limits(self._watch, self._tree)

    def _enforce_limits(self, watch: _Watch, tree: ProcessTree) -> None:
        if watch.cancellation and watch.cancellation.is_set():
            watch.stop = Exit(1, "was cancelled.")
        elif time.monotonic() > watch.deadline:
            reason = f"did not end within {watch.timeout:g} s. Fix the loop, or allow more with --timeout."
            watch.stop = Exit(1, reason, is_timeout=True)
        else:
            watch.stop = self._check_output_size()
        if watch.stop:
            tree.request_stack_dump()
            time.sleep(0.1)
        if watch.stop or tree.process.poll() is not None:  # a process that it started may still hold the pipe
            tree.kill()

    def _check_output_size(self) -> Exit | None:
        if self.output_size <= limits.OUTPUT_BYTES:
            return None
        advice = "Print less: look for a print, or a missing semicolon, inside a loop."
        return Exit(1, f"printed more than {limits.OUTPUT_BYTES / 1e6:g} MB. {advice}")

    @property
    def output_size(self) -> int:
        return os.fstat(self._log.fileno()).st_size

    def clear_output(self) -> None:
        if self.output_size:
            self._log.truncate(self._log.seek(0))

    def read_output(self) -> str:
        with (self.directory / "log").open("rb") as file:
            return (
                file.read(min(self.output_size, limits.OUTPUT_BYTES)).decode(errors="replace").replace(os.linesep, "\n")
            )

    def describe_failure(self, exit_record: Exit, subject: str, location: str) -> PyportError:
        """Why a run that left no result ended."""
        location = f"\n  at {location}" if location else ""
        if exit_record.stop_reason:
            error_type = RunTimeoutError if exit_record.is_timeout else PyportError
            return error_type(f"{subject} {exit_record.stop_reason}{location}")
        status = exit_record.status
        ending = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        last_lines = "".join(f"\n  | {line[:200]}" for line in self.read_output().split("\n")[-6:] if line)
        return PyportError(
            f"{subject} {ending} before its results were saved. Check that memory and disk space are free."
            f"{location}{last_lines}"
        )

    def kill(self) -> None:
        """Kill the interpreter and whatever it started. Any thread may call this."""
        with self._lock:
            if self._tree:
                self._tree.kill()

    def end_process(self, waits: bool = False) -> int:
        """End the interpreter, and return its exit status. It `waits` for one that has closed its pipe to exit."""
        with self._lock:
            tree, self._tree = self._tree, None
        if not tree:
            return 0
        if waits:
            with contextlib.suppress(subprocess.TimeoutExpired):
                tree.process.wait(1)
        self._channel.close()
        return tree.close()

    def close(self) -> None:
        self._is_closed.set()
        self.end_process()
        self._log.close()
        self.events.close()
        remove_tree(self.directory)
