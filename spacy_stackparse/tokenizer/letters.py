"""Telling from a pattern that it finds nothing in a run of letters, which most new words are."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_LETTERS = "".join(filter(str.isalpha, map(chr, range(0x100))))
# With those that match one of them where case is ignored.
_CODES = sorted(map(ord, _LETTERS + "İıſŸΜμẞ\u212a\u212b"))
_NO_LETTERS = ("CATEGORY_DIGIT", "CATEGORY_SPACE")

is_letters = re.compile(f"[{_LETTERS}]+").fullmatch


def passes_over_letters(search: Callable | None) -> bool:
    """Whether this is the method of a pattern that can't match in a string that `is_letters`."""
    pattern = getattr(search, "__self__", None)
    return isinstance(pattern, re.Pattern) and _needs_other(pattern.pattern, pattern.flags)


@lru_cache(maxsize=64)
def _needs_other(pattern: str, flags: int) -> bool:
    return not _may_match(_parser.parse(pattern, flags))


def _may_match(sequence: Iterable[tuple[Any, Any]]) -> bool:
    return all(_admits_letters(str(kind), value) for kind, value in sequence)


def _admits_letters(kind: str, value: Any) -> bool:
    """True wherever that isn't plain, which only costs the search."""
    if kind == "LITERAL":
        return value in _CODES
    if kind == "RANGE":
        return any(value[0] <= code <= value[1] for code in _CODES)
    if kind == "CATEGORY":
        return str(value) not in _NO_LETTERS
    if kind == "IN":
        return any(_admits_letters(str(part), detail) for part, detail in value)
    if kind == "BRANCH":
        return any(map(_may_match, value[1]))
    if kind in ("SUBPATTERN", "ASSERT") or (kind.endswith("_REPEAT") and value[0] > 0):
        return _may_match(value[-1])
    return True
