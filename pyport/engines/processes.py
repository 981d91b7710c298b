"""Start a process so that it, and whatever it starts, can be killed and ends with pyport."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from pyport.model.errors import PyportError


def can_fork() -> bool:
    """Whether runs are forks of a started interpreter. Only on Linux is that safe once libraries are loaded."""
    method = os.environ.get("PYPORT_START_METHOD") or ("fork" if sys.platform == "linux" else "spawn")
    if method not in ("fork", "spawn"):
        raise PyportError(f"PYPORT_START_METHOD: expected fork or spawn, not {method!r}")
    if method == "fork" and not hasattr(os, "fork"):
        raise PyportError("PYPORT_START_METHOD is fork, which this system lacks. Set it to spawn, or unset it.")
    return method == "fork"


def find_program(name: str, message: str) -> str:
    """The absolute path of the program `name`. If there is none, raises PyportError with `message`."""
    if not (program := shutil.which(name)):
        raise PyportError(message)
    return os.path.abspath(program)  # noqa: PTH100 - a link, such as conda's octave-cli, must keep its name


if sys.platform == "win32":
    import ctypes

    class _Owner:
        """A job object. Windows kills its processes when its last handle closes."""

        _KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
        _KERNEL.CreateJobObjectW.restype = ctypes.c_void_p
        _EXTENDED_LIMIT_INFORMATION, _KILL_ON_CLOSE = 9, 0x2000

        def __init__(self, process: subprocess.Popen[bytes], directory: Path) -> None:
            self._job = ctypes.c_void_p(self._KERNEL.CreateJobObjectW(None, None))
            information = (ctypes.c_uint32 * 36)()  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
            information[4] = self._KILL_ON_CLOSE  # its LimitFlags
            size = ctypes.sizeof(information)
            handle = ctypes.c_void_p(process._handle)  # type: ignore[attr-defined]
            if not (
                self._KERNEL.SetInformationJobObject(self._job, self._EXTENDED_LIMIT_INFORMATION, information, size)
                and self._KERNEL.AssignProcessToJobObject(self._job, handle)
            ):
                process.kill()
                raise ctypes.WinError(ctypes.get_last_error())

        def request_stack_dump(self) -> None:
            """Windows has no signal for this, so a Python run dumps its stack at its timeout."""

        def kill(self) -> None:
            self._KERNEL.TerminateJobObject(self._job, 1)

        def close(self) -> None:
            self._KERNEL.CloseHandle(self._job)

else:

    class _Owner:
        """A process group, with a watchdog whose input closes when pyport ends, even by SIGKILL."""

        _WATCHDOG = 'read _; kill -KILL "-$0"; PATH=/bin:/usr/bin rm -rf "$1"'

        def __init__(self, process: subprocess.Popen[bytes], directory: Path) -> None:
            self._group_id = process.pid
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", self._WATCHDOG, str(process.pid), str(directory)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def request_stack_dump(self) -> None:
            self._send_signal(signal.SIGUSR1)

        def kill(self) -> None:
            self._send_signal(signal.SIGKILL)

        def _send_signal(self, number: int) -> None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._group_id, number)

        def close(self) -> None:
            self._watchdog.kill()
            self._watchdog.communicate()


class ProcessTree:
    """`streams` are the three standard descriptors. `temporary_directory` is removed if pyport is killed."""

    def __init__(
        self,
        command: Sequence[str],
        working_directory: Path,
        environment: Mapping[str, str],
        streams: Sequence[int],
        temporary_directory: Path,
    ) -> None:
        self.process = subprocess.Popen(
            command,
            cwd=working_directory,
            env=environment,
            stdin=streams[0],
            stdout=streams[1],
            stderr=streams[2],
            start_new_session=True,
        )
        self._owner = _Owner(self.process, temporary_directory)
        self.request_stack_dump = self._owner.request_stack_dump
        self.kill = self._owner.kill

    def close(self) -> int:
        """Kill whatever still runs. Returns the first process's exit status, which is negative for a signal."""
        self.kill()
        status = self.process.wait()
        self._owner.close()
        return status
