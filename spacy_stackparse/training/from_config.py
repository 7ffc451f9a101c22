"""Training by a config, as `spacy train` does, but resumable and with the last step scored."""

import random
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

from spacy import registry
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import (
    create_before_to_disk_callback,
    create_evaluation_callback,
    update_meta,
)
from spacy.util import resolve_dot_names
from thinc.api import Config

from ..errors import InputError
from .folder import BEST, LAST, RunFolder
from .identity import identity_of
from .loop import Loop, Plan
from .table import Table

Say = Callable[[str], None]  # tells the user how the work is going


def train(config: Config, output: Path, force: bool, gpu_id: int, say: Say) -> None:
    """Start or resume a run. Only `force` replaces a finished run, or another one."""
    folder = RunFolder(output, identity_of(config))
    with folder.held():
        if folder.holds_another_run and not force:
            raise InputError(
                f"{output} holds a run with other settings or data. Choose another folder, or "
                "give --force to replace it."
            )
        if folder.is_finished and not force:
            say(f"This run has already finished in {output}. To repeat it, give --force.")
            return
        folder.refuse_own_input(config)
        nlp = _initialised(config, gpu_id)
        folder.start()
        run = Run(nlp, folder)
        if run.progress.step:
            say(f"Resuming from the checkpoint of step {run.progress.step - 1}.")
        try:
            run.train(sys.stdout, sys.stderr)
        except BrokenPipeError:
            raise InputError("Standard output was closed. The same command resumes.") from None
    say(f"Wrote {output / BEST} and {output / LAST}.")


class Run:
    """`nlp` is initialised from its config. Any checkpoint in the folder is restored into it."""

    def __init__(self, nlp: Language, folder: RunFolder) -> None:
        config = nlp.config.interpolate()
        self._nlp, self._folder = nlp, folder
        self._settings = settings = registry.resolve(
            config["training"], schema=ConfigSchemaTraining
        )
        train, dev = resolve_dot_names(config, [settings["train_corpus"], settings["dev_corpus"]])
        self._evaluate = create_evaluation_callback(nlp, dev, settings["score_weights"])
        self._before_to_disk = create_before_to_disk_callback(settings["before_to_disk"])
        self._logger = settings["logger"]
        if isinstance(self._logger, Table):
            self._logger.warns = False
        elif config["training"]["logger"]["@loggers"].startswith("spacy.ConsoleLogger"):
            self._logger = Table(self._logger)
        epoch = _epochs(nlp, train, settings["batcher"], streams=settings["max_epochs"] < 0)
        shared = {field.name: settings[field.name] for field in fields(Plan)[1:]}
        self._loop = Loop(nlp, Plan(epoch, **shared), folder.checkpoints)
        self.progress = self._loop.progress

    def train(self, stdout: IO, stderr: IO) -> None:
        settings, progress = self._settings, self.progress
        with self._nlp.select_pipes(disable=settings["frozen_components"]):
            log, finalise = self._logger(self._nlp, stdout, stderr)
        try:
            for step in () if self._has_stalled() else self._loop.steps():
                if step % settings["eval_frequency"]:
                    log(None)
                else:
                    log(self._score_and_save())
                if self._has_stalled():
                    break
            if progress.scores[-1][1] != progress.step - 1:
                log(self._score_and_save())
        finally:
            finalise()
        self._folder.finish()

    def _has_stalled(self) -> bool:
        patience, progress = self._settings["patience"], self.progress
        # Of equal scores, the earliest counts.
        best_step = max(progress.scores, key=lambda pair: pair[0], default=(0, progress.step))[1]
        return 0 < patience <= progress.step - 1 - best_step

    def _score_and_save(self) -> dict[str, Any]:
        nlp, settings, progress = self._nlp, self._settings, self.progress
        with nlp.use_params(settings["optimizer"].averages):
            score, others = self._evaluate()
            progress.scores.append((float(score), progress.step - 1))
            row = {
                "epoch": progress.epoch,
                "step": progress.step - 1,
                "score": score,
                "other_scores": others,
                "losses": progress.losses,
                "checkpoints": progress.scores,
                "seconds": int(progress.seconds),
                "words": progress.words,
                "output_path": str(self._folder.path / LAST),
            }
            with nlp.select_pipes(disable=settings["frozen_components"]):
                update_meta(settings, nlp, row)
            self._folder.save(self._before_to_disk(nlp), score >= max(progress.scores)[0])
        progress.losses = {}
        # Last, so that a run which is stopped before it saves the pipelines again.
        self._loop.save()
        return row


def _initialised(config: Config, gpu_id: int) -> Language:
    """It also finds the mistakes that spaCy would meet only once the folder had been cleared."""
    try:
        nlp = init_nlp(config, use_gpu=gpu_id)
        filled = nlp.config.interpolate()
        (dev,) = resolve_dot_names(filled, [filled["training"]["dev_corpus"]])
        next(iter(dev(nlp)), None)
    except (ImportError, KeyError, OSError, ValueError) as error:
        # spaCy numbers the mistakes that it knows, such as a missing language, source or component.
        if re.match(r"\W?\[E\d+\]", str(error)):
            raise InputError(str(error)) from None
        raise
    for name in ("eval_frequency", "accumulate_gradient"):
        if filled["training"][name] < 1:
            raise InputError(f"training.{name} must be at least 1.")
    return nlp


def _epochs(
    nlp: Language, corpus: Callable, batcher: Callable, streams: bool
) -> Callable[[], Iterable[list[Example]]]:
    if streams:
        return lambda: batcher(corpus(nlp))
    examples = list(corpus(nlp))
    return lambda: batcher(random.sample(examples, len(examples)))
