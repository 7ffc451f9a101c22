"""How every command ends: with one plain line for a mistake, a full disk or an interruption."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import typer

from ..corpus.partial import cannot_write
from ..errors import InputError, InputWarning

_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Stopped(BaseException):
    """Unwinds the stack as Ctrl-C does, so that workers and unfinished output are removed."""


def notice(message: str) -> None:
    print(message, file=sys.stderr)


def with_messages(command: Callable[..., None]) -> Callable[..., None]:
    """Typer would wrap a message in a box, breaking paths."""

    @wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A report may quote words that the console's encoding lacks.
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with _stopping_on_signals(), _warnings_as_notices():
                command(*args, **kwargs)
                _flush()
            return
        except BrokenPipeError:
            # The reader, such as `head`, has all that it wants.
            message, status = "", 0
        except InputError as error:
            message, status = f"Error: {error}", 1
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            message, status = f"Error: {place}{error.strerror or error}.", 1
        except MemoryError:
            message, status = "Error: Out of memory.", 1
        except KeyboardInterrupt:
            message, status = "Interrupted.", 128 + signal.SIGINT
        except _Stopped as stop:
            message, status = f"Stopped by {signal.Signals(stop.args[0]).name}.", 128 + stop.args[0]
        if status > 128:
            # Flushing could wait for ever on a reader that has paused.
            _drop_output()
        _flush_or_drop_output()
        if message:
            with suppress(OSError):
                notice(message)
        raise typer.Exit(status)

    return run


def _flush() -> None:
    try:
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write("standard output", error) from None


def _flush_or_drop_output() -> None:
    """Otherwise Python tries again on exit, and prints the exception."""
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()


def _drop_output() -> None:
    if (output := sys.__stdout__) is sys.stdout and output:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), output.fileno())


@contextmanager
def _stopping_on_signals() -> Iterator[None]:
    def stop(number: int, frame: object) -> None:
        raise _Stopped(number)

    in_main = threading.current_thread() is threading.main_thread()
    # A signal that is ignored, as under nohup, stays so.
    numbers = [n for n in _STOP_SIGNALS if in_main and signal.getsignal(n) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, stop)
    # The program starts with a handler of Ctrl-C that cleans nothing up.
    on_interrupt = signal.getsignal(signal.SIGINT) if in_main else None
    if callable(on_interrupt):
        signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        if callable(on_interrupt):
            signal.signal(signal.SIGINT, on_interrupt)


@contextmanager
def _warnings_as_notices() -> Iterator[None]:
    shown: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is not InputWarning:
            show_other(message, category, *place, **more)
        elif str(message) not in shown:
            shown.add(str(message))
            notice(str(message))

    with warnings.catch_warnings(action="always", category=InputWarning):
        warnings.showwarning = show
        yield
