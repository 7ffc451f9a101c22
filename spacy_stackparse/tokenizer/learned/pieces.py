"""What a frozen transformer knows of a text: its vocabulary, its pieces and their states."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...errors import InputError
from ...ml.sharing import shared
from ...ml.transformer.checkpoint import Checkpoint
from ...ml.transformer.conversion import converted
from ...ml.transformer.hub import locate
from ...ml.transformer.reader import Reader
from .characters import Array, Characters, folded
from .lexicon import Lexicon

_WORD_START = "▁"


class Pieces(NamedTuple):
    states: Array  # [pieces, width]
    of_char: Array  # each character's piece
    places: Array  # [2, characters]: how far each is from the start and the end of its piece


@dataclass
class Transformer:
    """`depth` layers are converted, so that the encoder's copy serves. `layers` are averaged."""

    name: str
    revision: str | None
    layers: list[int]
    depth: int
    fingerprint: str = ""

    def __post_init__(self) -> None:
        if not self.layers or not 0 < min(self.layers) <= max(self.layers) <= self.depth:
            raise InputError(f"The tokenizer's layers must be from 1 to its depth, {self.depth}.")
        self._reader: Reader | None = None
        self._vocabulary: Lexicon | None = None

    @property
    def reader(self) -> Reader:
        self._reader = self._reader or Reader.already_open(self.fingerprint) or self._open()
        return self._reader

    def _open(self) -> Reader:
        folder, commit = locate(self.name, self.revision)
        reader = Reader(converted(Checkpoint(folder, self.name), self.depth))
        if self.fingerprint not in ("", reader.fingerprint):
            raise InputError(
                f"The transformer found for '{self.name}' has other weights than the one that the "
                "tokenizer was trained on."
            )
        self.fingerprint, self.revision = reader.fingerprint, commit or self.revision
        return reader

    @property
    def vocabulary(self) -> Lexicon:
        if self._vocabulary is None:
            source = self.reader.fingerprint.encode()
            self._vocabulary = shared("pieces", source, self._read_vocabulary)
        return self._vocabulary

    def _read_vocabulary(self) -> Lexicon:
        """A piece's value says how common it is, and whether it starts a word."""
        pieces = self.reader.vocabulary()
        opens = np.array([piece.startswith(_WORD_START) for piece in pieces])
        rarity = np.log2(1 + np.arange(len(pieces)) / 1000).astype(np.uint8)
        order = np.argsort(~opens, kind="stable")
        forms = folded("\n".join(pieces).replace(_WORD_START, "")).split("\n")
        values = 1 + 2 * rarity + opens
        return Lexicon.of([forms[i] for i in order.tolist()], values[order])

    def read(self, chars: Characters) -> Pieces:
        mix = np.zeros((1, max(self.layers)), np.float32)
        mix[0, np.array(self.layers) - 1] = 1 / len(self.layers)
        starts, states = self.reader.read_text(chars.text, mix)
        places = np.arange(len(chars))
        of_char = np.maximum(starts.searchsorted(places, side="right") - 1, 0)
        bounds = np.append(starts, len(chars))
        distances = np.array([places - bounds[of_char], bounds[of_char + 1] - places])
        return Pieces(states, of_char, distances)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_reader": None}
