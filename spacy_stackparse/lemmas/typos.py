"""The words that a misspelled one may stand for."""

import re
from itertools import product
from string import ascii_lowercase

_VOWELS = "aeiou"
# A shorter word is too often one slip away from another, and a longer one is no word at all.
_MIN_LETTERS, _MAX_LETTERS = 7, 24
_STRETCH = re.compile(r"([^\W\d])\1{2,}")
_MOST_STRETCHES = 3


def intended_spellings(word: str) -> set[str]:
    """With a letter dropped, added or swapped, or another vowel. The first letter stays."""
    if not (_MIN_LETTERS <= len(word) <= _MAX_LETTERS and word.isalpha() and word.islower()):
        return set()
    found = set()
    for cut in range(1, len(word) + 1):
        start, rest = word[:cut], word[cut:]
        found |= {start + rest[1:], start + rest[1:2] + rest[:1] + rest[2:]}
        found |= {start + letter + rest for letter in ascii_lowercase}
        if rest and rest[0] in _VOWELS:
            found |= {start + vowel + rest[1:] for vowel in _VOWELS}
    return found - {word}


def unstretched(word: str) -> set[str]:
    """With each run of three or more like letters as one or two: "goooood" is "god" or "good"."""
    parts = _STRETCH.split(word)
    if not 0 < len(parts) // 2 <= _MOST_STRETCHES:
        return set()
    choices = ([part, 2 * part] if i % 2 else [part] for i, part in enumerate(parts))
    return set(map("".join, product(*choices)))
