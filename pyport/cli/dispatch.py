"""Load and execute one command, and turn every expected failure into one message and an exit status."""

import gc
import importlib
import io
import os
import signal
import sys
import traceback
from argparse import Namespace

from pyport.cli.console import print_error
from pyport.model.errors import PyportError

ERROR_STATUS = 2
_INTERRUPTED_STATUS = 130


def dispatch_command(arguments: Namespace) -> int:
    _prepare_process()
    try:
        command = "check_functions" if getattr(arguments, "functions", False) else arguments.command
        if command not in ("list", "scan", "check_functions"):
            importlib.import_module("pyport.cli.prestart").prestart_servers(arguments)
        status: int = importlib.import_module(f"pyport.cli.commands.{command}").execute_command(arguments)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print("pyport: interrupted.", file=sys.stderr)
        return _INTERRUPTED_STATUS
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python reports it again at exit
    except (PyportError, OSError, MemoryError) as error:
        print_error(error)
    except Exception:
        # A bug in pyport must not exit with 1, which would read as a verdict on the port.
        traceback.print_exc()
    finally:
        gc.freeze()  # avoids the last collection, which takes longer than many commands
    return ERROR_STATUS


def _prepare_process() -> None:
    gc.set_threshold(100_000)  # imports create many objects and little garbage
    sys.setswitchinterval(2e-4)  # a thread that serves a run must not wait for one that imports
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # idle BLAS threads would spin, in every process
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Servers run in sessions of their own, so these signals must unwind as Ctrl-C does.
    numbers = [signal.SIGTERM]
    if sys.platform != "win32":
        numbers.append(signal.SIGHUP)
    for number in numbers:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
