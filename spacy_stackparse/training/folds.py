"""Cutting a corpus into folds, and training on some of them."""

import io
import tempfile
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from thinc.api import Config

from ..corpus import write_docs
from ..errors import InputError
from .folder import BEST, RunFolder
from .from_config import Run

T = TypeVar("T")


def contiguous_folds(items: Sequence[T], folds: int, unit: str) -> list[Sequence[T]]:
    """Neighbours share words and topics, so shuffled folds would flatter the model."""
    if not 2 <= folds <= len(items):
        raise InputError(f"Can't make {folds} folds of {len(items)} {unit}.")
    return [items[a:b] for a, b in pairwise(len(items) * i // folds for i in range(folds + 1))]


def train_quietly(config: Config, train_docs: Iterable[Doc], dev_docs: Iterable[Doc]) -> Language:
    """The best pipeline of a run on these Docs."""
    with tempfile.TemporaryDirectory() as name:
        folder, config = Path(name), config.copy()
        for role, docs in (("train", train_docs), ("dev", dev_docs)):
            config["paths"][role] = str(folder / f"{role}.spacy")
            write_docs(docs, folder / f"{role}.spacy")
        Run(init_nlp(config), RunFolder(folder)).train(io.StringIO(), io.StringIO())
        return spacy.load(folder / BEST)
