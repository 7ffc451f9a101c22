"""The hidden folders in which output is made, so that it appears whole or not at all."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ..errors import InputError

# Of our own, since leftovers with this name are removed.
_PREFIX = ".partial-stackparse-"
# Held while the folder is in use. The system lifts it however its holder dies.
_LOCK = f"{_PREFIX}lock"


@contextmanager
def partial_path(target: Path) -> Iterator[Path]:
    """Where to make a file or folder that takes the place of `target` if the block ends well."""
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        folder = held.enter_context(tempfile.TemporaryDirectory(prefix=_PREFIX, dir=target.parent))
        # Where a file system has no locks, no other run gets this one either.
        with suppress(OSError, NotImplementedError):
            held.enter_context(FileLock(Path(folder, _LOCK), timeout=0))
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
        with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as trial:
            Path(trial, target.resolve().name).touch()
    except OSError as error:
        raise cannot_write(target, error) from None
    for leftover in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError, NotImplementedError):
            # A new one may be about to be locked, or be another run's trial.
            if time.time() - leftover.stat().st_mtime > 60 or len(os.listdir(leftover)) > 1:
                with FileLock(leftover / _LOCK, timeout=0):
                    pass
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
