"""The hidden folders in which output is made, so that it appears whole or not at all."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import InputError

# Of our own, since leftovers with this name are removed.
PREFIX = ".partial-stackparse-"
_MINUTE, _DAY = 60, 24 * 60 * 60


@contextmanager
def partial_path(target: Path) -> Iterator[Path]:
    """Where to make a file or folder that takes the place of `target` if the block ends well."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=PREFIX, dir=target.parent) as folder:
        with ExitStack() as held:
            with suppress(OSError):
                _lock(Path(folder), held)
            partial = Path(folder, target.name)
            yield partial
            if target.exists():
                _copy_permissions(target, partial)
            if target.is_dir():
                target.rmdir()
            os.replace(partial, target)


def check_writable(target: Path) -> None:
    """Fail before the work rather than after it, and clear away what killed runs left there."""
    try:
        folder = next(parent for parent in target.resolve().parents if parent.exists())
        with tempfile.TemporaryDirectory(prefix=PREFIX, dir=folder) as trial:
            Path(trial, target.resolve().name).touch()
    except OSError as error:
        raise cannot_write(target, error) from None
    for leftover in folder.glob(f"{PREFIX}*"):
        with suppress(OSError):
            if _is_abandoned(leftover):
                shutil.rmtree(leftover)


def cannot_write(target: Path | str, error: OSError) -> InputError:
    return InputError(f"Can't write {target}: {error.strerror or error}.")


def _copy_permissions(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    # Some file systems have no modes.
    with suppress(OSError):
        shutil.copymode(old, new)


def _lock(folder: Path, held: ExitStack) -> None:
    """The system lifts the lock however its holder dies. OSError if it is taken, or unsupported."""
    if sys.platform != "win32":
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        held.callback(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _is_abandoned(folder: Path) -> bool:
    contents = list(folder.iterdir())
    idle = time.time() - max(path.stat().st_mtime for path in (folder, *contents))
    # An empty one may be about to be locked.
    if not contents or sys.platform == "win32":
        return idle > (_DAY if contents else _MINUTE)
    with ExitStack() as held:
        try:
            _lock(folder, held)
        except OSError as error:
            return not isinstance(error, BlockingIOError) and idle > _DAY
    return True
