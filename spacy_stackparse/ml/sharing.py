"""One copy of what never changes, for all the pipelines of a process that were saved with it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_IN_USE: "WeakValueDictionary[tuple[str, bytes], Any]" = WeakValueDictionary()


def shared(kind: str, source: bytes, make: Callable[[], T]) -> T:
    """What `make` gave for the same kind and source, for as long as that is in use."""
    key = kind, sha256(source).digest()
    if (found := _IN_USE.get(key)) is None:
        found = _IN_USE[key] = make()
    return found
