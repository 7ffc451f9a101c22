"""What the classifiers are told about a gap."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from .characters import SPACE, Array, Characters
from .lexicon import Lexicon, Stretches, mixed, short

# Stretches of characters, by where they start and end relative to the gap.
_GRAMS = np.array(
    [
        *((-left, right) for left in range(4) for right in range(4) if left or right),
        *((-4, 0), (-5, 0), (0, 4), (0, 5), (-4, 2), (-2, 4)),
        *((-2, -1), (-3, -2), (-3, -1), (1, 2), (2, 3), (1, 3)),
    ]
)
_SHAPE_GRAMS = np.array([(-1, 1), (-2, 2), (-3, 1), (-1, 3), (-1, 0), (0, 1)])
_LONG_RUN = 6
ABBREVIATION = re.compile(r"(?<![\w.])(?:[^\W\d_]{1,12}\.){1,5}")


class Features(NamedTuple):
    """`[gaps, features]` hashes. `dense` are the few with so few values that each is common."""

    sparse: Array
    dense: Array


class _Runs:
    """The letters of one script in a row, or digits, or a single sign. Spaces are in none."""

    def __init__(self, chars: Characters, stretches: Stretches) -> None:
        scripts, is_space = chars.scripts, chars.codes == SPACE
        changes = (scripts[1:] != scripts[:-1]) | (scripts[1:] == 0)
        opens = np.append(True, changes) & ~is_space
        self.starts = np.flatnonzero(opens)
        self.ends = np.flatnonzero(np.append(changes, True) & ~is_space) + 1
        self.of_char = np.cumsum(opens) - 1
        spaced, lengths = chars.spaced[self.starts], self.ends - self.starts
        outline = _joined(chars.shapes[self.starts], chars.shapes[self.ends - 1], spaced)
        self.table = np.zeros((5, len(self.starts) + 4), np.uint64)
        self.table[:, 2:-2] = [
            stretches(self.starts, self.ends),
            stretches(self.ends - 1, self.ends),
            _joined(outline, np.minimum(lengths, _LONG_RUN)),
            outline,
            _joined(chars.categories[self.starts], spaced),
        ]

    def at(self, runs: Array) -> Array:
        """Their text, last character, shape with and without the length, and category."""
        return self.table[:, runs + 2]


def features_of(
    chars: Characters,
    gaps: Array,
    lexicons: Sequence[Lexicon],
    abbreviations: Sequence[Container[str]],
) -> Features:
    stretches, spaced = Stretches(chars.codes), chars.spaced[gaps]
    runs, ends = _Runs(chars, stretches), gaps - spaced
    left_run, right_run = runs.of_char[ends - 1], runs.of_char[gaps]
    first, last = runs.starts[left_run], runs.ends[right_run]
    sides = stretches(np.array([first, gaps, first]), np.array([ends, last, last]))
    left, right, _ = sides
    both = _joined(left, right)
    before, before_end, _, before_shape, before_kind = runs.at(left_run - 1)
    *_, left_size, left_shape, left_kind = runs.at(left_run)
    *_, right_size, right_shape, right_kind = runs.at(right_run)
    after, after_end, after_size, after_shape, after_kind = runs.at(right_run + 1)
    beyond, *_, beyond_shape, beyond_kind = runs.at(right_run + 2)
    reach = np.minimum([ends - first, last - gaps], _LONG_RUN)
    previous, following = chars.codes[ends - 1], chars.codes[gaps]
    listed = _joined(*(marks[gaps] for marks in _abbreviated(chars, abbreviations)))
    dense: list[tuple[Array, ...]] = [(reach[0],), (reach[1],)]
    sparse: list[tuple[Array, ...]] = [
        *((left,), (right,), (both,), (before, left), (right, after), (before, right)),
        *((both, after), (both, before), (both, after_end), (both, before_end)),
        *((both, after_shape), (both, before_shape), (both, after, beyond), (both, left_shape)),
        *((left, reach[1]), (right, reach[0]), (left, following), (previous, right)),
        *((following, *reach), (previous, *reach), (previous, following, reach[0])),
        *((left, right_shape, after_shape), (left_shape, right, after_shape)),
        *((left_size, right_size, *reach), (left_size, right_size, after_size)),
        *((left_size, right_shape, after_shape), (before_shape, left_size, right_size)),
        (before_shape, left_shape, right_shape, after_shape),
        (left_shape, right_shape, after_shape, beyond_shape),
        *((left_kind, right_kind, after_kind), (before_kind, left_kind, right_kind, after_kind)),
        *((left_kind, reach[0], right_kind, after_kind), (right_kind, after_kind, beyond_kind)),
        *((listed, right_kind), (listed, right_kind, after_kind, reach[0])),
    ]
    for lexicon in lexicons:
        matches, known = lexicon.matches(stretches, len(chars)), lexicon(sides)
        ending, (starting, back, ahead) = matches[0, ends], matches[1:, gaps]
        is_known = _joined(*(known > 0))
        dense += [(ending,), (starting,), (back, ahead), *((values,) for values in known)]
        sparse += [
            *((ending, starting, back + ahead), (ending, back), (starting, ahead)),
            *((known[1], known[2]), (known[0], known[2]), (is_known, *reach)),
            *((left, known[1], known[2] > 0), (right, known[0], known[2] > 0)),
            *((previous, starting, ahead > 0), (following, ending, ahead > 0)),
        ]
    columns = np.array([_joined(*parts) for parts in (*dense, *sparse)])
    hashes = np.concatenate(
        [
            columns,
            _grams(stretches, _GRAMS, ends, gaps),
            _grams(Stretches(chars.shapes), _SHAPE_GRAMS, ends, gaps),
            _grams(Stretches(chars.categories), _SHAPE_GRAMS, ends, gaps),
        ]
    ).T
    places = 2 * np.arange(hashes.shape[1]) + spaced[:, None] + 1
    hashes = short(mixed(hashes) + places.astype(np.uint64))
    return Features(hashes, hashes[:, : len(dense)])


def _grams(stretches: Stretches, grams: Array, ends: Array, gaps: Array) -> Array:
    """A space in the gap isn't counted."""
    starts, stops = grams.T[:, :, None]
    return stretches(
        np.where(starts < 0, ends, gaps) + starts, np.where(stops > 0, gaps, ends) + stops
    )


def _joined(*parts: Array) -> Array:
    result = parts[0].astype(np.uint64)
    for part in parts[1:]:
        result = (result ^ (result >> 31)) * 0xD6E8FEB86659FD93 + part.astype(np.uint64)
    return result


def _abbreviated(chars: Characters, lists: Sequence[Container[str]]) -> Array:
    """`[lists, characters]`: whether each goes on an abbreviation of that list."""
    marks = np.zeros((len(lists), len(chars)), bool)
    for match in ABBREVIATION.finditer(chars.text):
        form = match[0]
        for row, known in zip(marks, lists, strict=True):
            row[match.start() + 1 : match.end()] = form in known or form.lower() in known
    return marks
