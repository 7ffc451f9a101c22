"""The start of the `stackparse` command."""

import os
import signal


def _leave_at_once(number: int, frame: object) -> None:
    """Nothing is to be cleaned up yet, and an exception in an import would show a traceback."""
    os.write(2, b"Interrupted.\n")
    os._exit(128 + number)


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _leave_at_once)
    from .cli import app

    app(prog_name="stackparse")


if __name__ == "__main__":
    main()
