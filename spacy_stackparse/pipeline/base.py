"""What the components share: bounded batches, the check of the format, and the loss."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Ops

from ..doc import CONFIDENCE, register_extensions, set_columns
from ..errors import InputError
from ..migrations import FORMAT_VERSION, check_format
from ..ml.confidence import fit
from ..ml.network import Array
from ..ml.words import Ints, Words
from .distributions import Choices

MISSING = -1
MIN_CALIBRATION_EXAMPLES = 10
_BATCH_TOKENS = 4000

GetExamples = Callable[[], Iterable[Example]]


class Component:
    """Goes before spaCy's base class. `cfg` starts as `new_cfg()`."""

    cfg: dict[str, Any]
    name: str
    # Each readies a batch for the component, and notes what is to be done afterwards.
    prerequisites: Sequence[Callable[[list[Doc], ExitStack], None]] = ()

    def __call__(self, doc: Doc) -> Doc:
        with ExitStack() as afterwards:
            for prepare in self.prerequisites:
                prepare([doc], afterwards)
            return super().__call__(doc)  # type: ignore[misc]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Batches are also bounded in tokens, so that long texts don't multiply the memory."""
        batch, tokens = [], 0
        for doc in stream:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= _BATCH_TOKENS:
                yield from self._pipe_batch(batch)
                batch, tokens = [], 0
        yield from self._pipe_batch(batch)

    def _pipe_batch(self, docs: list[Doc]) -> list[Doc]:
        with ExitStack() as afterwards:
            for prepare in self.prerequisites:
                prepare(docs, afterwards)
            return list(super().pipe(docs, batch_size=len(docs) or 1))  # type: ignore[misc]

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> Any:
        try:
            return super().from_disk(path, exclude=exclude)  # type: ignore[misc]
        except InputError:
            raise
        except ValueError as error:
            # The libraries' errors don't say which file they were reading.
            raise InputError(f"{path} is damaged, or doesn't fit the config: {error}") from None
        finally:
            # `cfg` is read first, so this also explains a failure to read the weights.
            check_format(f"'{self.name}'", self.cfg["format_version"])

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Any:
        try:
            return super().from_bytes(bytes_data, exclude=exclude)  # type: ignore[misc]
        finally:
            check_format(f"'{self.name}'", self.cfg["format_version"])


def new_cfg(**values: Any) -> dict[str, Any]:
    return {"format_version": FORMAT_VERSION, **values}


def store_confidences(words: Words, docs: Sequence[Doc], per_word: Mapping[str, Array]) -> None:
    """Whitespace, about which nothing is decided, gets 1."""
    register_extensions()
    columns = {name: words.of_tokens(c.astype(np.float32), 1) for name, c in per_word.items()}
    for doc, span, tokens in zip(docs, words.doc_slices, words.table_tokens, strict=True):
        own = {name: column[span].copy() for name, column in columns.items()}
        set_columns(doc, CONFIDENCE, own, tokens=tokens)


def label_keys(ids: Ints, labels: Sequence[str], add: Callable[[str], int]) -> Array:
    """What `Doc.from_array` takes for each id. Only the labels that occur are added."""
    keys = np.zeros(len(labels), np.uint64)
    for i in set(ids.tolist()):
        keys[i] = add(labels[i])
    return keys[ids]


def fit_confidences(
    weights: dict[str, list[float]], batches: Iterable[Mapping[str, tuple[Array, Array]]]
) -> dict[str, int]:
    """Refit each decision's weights on its evidence and outcomes, if there are enough."""
    batches, fitted = list(batches), {}
    for decision in batches[0] if batches else ():
        evidence, right = map(np.concatenate, zip(*(b[decision] for b in batches), strict=True))
        if len(right) >= MIN_CALIBRATION_EXAMPLES:
            weights[decision], fitted[decision] = fit(evidence, right), len(right)
    return fitted


def training_docs(*sources: GetExamples) -> Iterator[Doc]:
    return (example.predicted for source in sources for example in source())


def label_ids(labels: Iterable[str], known: Sequence[str]) -> tuple[Ints, set[str]]:
    """Each label's index in `known` or else MISSING, and the labels that weren't there."""
    labels = list(labels)
    index: Mapping[str, int] = {label: i for i, label in enumerate(known)}
    ids = np.array([index.get(label, MISSING) for label in labels], dtype=np.int64)
    return ids, set(labels).difference(known, [""])


def warn_of_unknown_labels(component: str, kind: str, unknown: set[str]) -> None:
    for label in sorted(unknown):
        warnings.warn(
            f"'{component}' was created without the {kind} '{label}' and can't learn it. "
            "It skips those words; train a new component to include them.",
            stacklevel=1,
        )


def cross_entropy(
    ops: Ops, scores: Array, gold: Ints, taught: Choices | None = None
) -> tuple[float, Array | None]:
    """The loss and its gradient over the rows that have gold; None if no row has.

    Where a teacher has shares for such a row, they are its target.
    Summed, like spaCy's own losses: a mean would be drowned by any stock listener's gradient.
    """
    rows = np.flatnonzero(gold != MISSING)
    if not len(rows):
        return 0.0, None
    ids, shares = gold[rows], np.ones(len(rows), dtype=np.float32)
    if taught is not None:
        totals = taught.shares.sum(axis=1) * (gold != MISSING)
        hard = rows[totals[rows] == 0]
        soft, choice = np.nonzero(taught.shares * totals[:, None])
        rows = np.concatenate([hard, soft])
        ids = np.concatenate([gold[hard], taught.ids[soft, choice]])
        shares = np.concatenate([shares[: len(hard)], taught.shares[soft, choice] / totals[soft]])
    xp = ops.xp
    gradient = xp.exp(scores - scores.max(axis=1, keepdims=True))
    gradient /= gradient.sum(axis=1, keepdims=True)
    targets, shares = (xp.asarray(rows), xp.asarray(ids)), xp.asarray(shares)
    loss = -(shares * xp.log(xp.maximum(gradient[targets], 1e-30))).sum()
    gradient[targets] -= shares
    gradient[xp.asarray(gold == MISSING)] = 0
    return float(loss), gradient
