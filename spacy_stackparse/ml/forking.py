"""Whether this process is a worker. Threads that its parent started don't exist in a fork."""

import multiprocessing
import os

_IMPORTED_IN = os.getpid()


def is_worker() -> bool:
    """The process id also shows a plain `os.fork`, as in a pre-forking web server."""
    return os.getpid() != _IMPORTED_IN or multiprocessing.parent_process() is not None
