"""spaCy's training steps, in a loop that can be stopped and taken up again."""

import sys
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.training.loop import train_while_improving
from thinc.api import Optimizer, fix_random_seed

from ..errors import InputError
from .checkpoints import Checkpoints, Progress

_SECONDS_BETWEEN_CHECKPOINTS = 300


@dataclass
class Plan:
    """The names are those of a config's `[training]`."""

    epoch: Callable[[], Iterable[list[Example]]]  # one epoch's batches, drawn with `random`
    optimizer: Optimizer
    dropout: Any
    seed: int | None
    max_steps: int = 0
    max_epochs: int = 0
    accumulate_gradient: int = 1
    frozen_components: Sequence[str] = ()
    annotating_components: Sequence[str] = ()
    before_update: Callable[[Language, dict[str, Any]], None] | None = None


class Loop:
    def __init__(self, nlp: Language, plan: Plan, checkpoints: Checkpoints) -> None:
        self._nlp, self._plan, self._checkpoints = nlp, plan, checkpoints
        self.progress: Progress = checkpoints.restore(nlp, plan.optimizer)
        self._saved_at = time.monotonic()

    def steps(self) -> Iterator[int]:
        """Yields each step's number once it is done. As in spaCy, `max_steps` is the last."""
        plan, progress = self._plan, self.progress
        dropout: Any = plan.dropout
        is_constant = isinstance(dropout, int | float)
        dropout = float(dropout) if is_constant else islice(dropout, progress.step, None)
        updates = train_while_improving(
            self._nlp,
            plan.optimizer,
            self._batches(),
            # It counts steps from 0 in every sitting, so evaluating and stopping are the caller's.
            lambda: (0.0, {}),
            eval_frequency=sys.maxsize,
            patience=0,
            max_steps=0,
            dropout=dropout,
            accumulate_gradient=plan.accumulate_gradient,
            exclude=list(plan.frozen_components),
            annotating_components=list(plan.annotating_components),
            before_update=self._before_update if plan.before_update else None,
        )
        began = time.monotonic() - progress.seconds
        for batch, info, _ in updates:
            for name, loss in info["losses"].items():
                progress.losses[name] = progress.losses.get(name, 0.0) + float(loss)
            info["losses"].clear()
            progress.words += sum(map(len, batch))
            progress.seconds = time.monotonic() - began
            progress.step += 1
            yield progress.step - 1
            if time.monotonic() - self._saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
                self.save()

    def save(self) -> None:
        self._checkpoints.save(self._nlp, self._plan.optimizer, self.progress)
        self._saved_at = time.monotonic()

    def _batches(self) -> Iterator[tuple[int, list[Example]]]:
        """Each step has a seed of its own, so a resumed run draws its epoch's batches again."""
        plan, progress = self._plan, self.progress
        *earlier, step = progress.epoch_starts
        for start in earlier:
            # A batcher can remember what it drew, as that of a teacher's labels does.
            self._seed(start)
            next(iter(plan.epoch()), None)
        first_epoch = progress.epoch
        for epoch in (
            range(first_epoch, plan.max_epochs) if plan.max_epochs > 0 else count(first_epoch)
        ):
            start = step
            self._seed(step)
            for batch in plan.epoch():
                if 0 < plan.max_steps < step:
                    return
                if step == progress.step:
                    progress.epoch_starts[epoch:] = [start]
                    yield epoch, batch
                step += 1
                self._seed(step)
            if step == start:
                raise InputError("The training corpus gave no batch.")

    def _seed(self, step: int) -> None:
        if self._plan.seed is not None:
            fix_random_seed(zlib.crc32(f"{self._plan.seed} {step}".encode()))

    def _before_update(self, nlp: Language, info: dict[str, Any]) -> None:
        assert self._plan.before_update is not None
        self._plan.before_update(nlp, info | {"step": self.progress.step})
