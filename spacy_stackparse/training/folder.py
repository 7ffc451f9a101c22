"""The output folder of a run, which knows what run it holds and whether that has finished."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from spacy.language import Language
from thinc.api import Config

from ..corpus.files import write_text
from ..corpus.partial import check_writable, partial_path
from ..errors import InputError
from .checkpoints import Checkpoints
from .identity import named_files

BEST, LAST = "model-best", "model-last"
_RECORD, _CHECKPOINT, _LOCK = "run.json", "checkpoint", ".lock"


class RunFolder:
    def __init__(self, path: Path, identity: str = "") -> None:
        """`identity` is the same for runs that may take one another up."""
        self.path, self._identity = path, identity
        self.checkpoints = Checkpoints(path / _CHECKPOINT)

    @property
    def is_used(self) -> bool:
        return any((self.path / name).exists() for name in (BEST, LAST, _CHECKPOINT))

    @property
    def holds_another_run(self) -> bool:
        return self.is_used and self._record().get("identity") != self._identity

    @property
    def is_finished(self) -> bool:
        # One of the two is often removed to save space.
        is_kept = (self.path / LAST).exists() or (self.path / BEST).exists()
        return is_kept and self._record() == {"identity": self._identity, "finished": True}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keeps other processes out."""
        check_writable(self.path / LAST)
        self.path.mkdir(parents=True, exist_ok=True)
        check_writable(self.path / _CHECKPOINT / "step")
        try:
            lock = FileLock(self.path / _LOCK).acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another process is training in {self.path}.") from None
        with lock:
            yield

    def refuse_own_input(self, config: Config) -> None:
        """A run replaces its pipelines, and couldn't be resumed if it had started from them."""
        own = [(self.path / name).resolve() for name in (BEST, LAST)]
        for _, _, name in named_files(config.interpolate()):
            if any(Path(name).resolve().is_relative_to(folder) for folder in own):
                raise InputError(
                    f"Training would replace {name}, which it reads. Choose another OUT."
                )

    def start(self) -> None:
        """Whatever another run, or a finished one, has left goes."""
        if self.holds_another_run or self.is_finished:
            self.checkpoints.clear()
            for name in (BEST, LAST):
                shutil.rmtree(self.path / name, ignore_errors=True)
        self._write_record(finished=False)

    def save(self, nlp: Language, is_best: bool) -> None:
        with self._replacing(LAST) as partial:
            nlp.to_disk(partial)
        if is_best:
            with self._replacing(BEST) as partial:
                shutil.copytree(self.path / LAST, partial)

    def finish(self) -> None:
        self._write_record(finished=True)
        self.checkpoints.clear()

    @contextmanager
    def _replacing(self, name: str) -> Iterator[Path]:
        with partial_path(self.path / name) as partial:
            yield partial
            if (self.path / name).exists():
                os.replace(self.path / name, partial.with_name("replaced"))

    def _record(self) -> Any:
        try:
            return json.loads((self.path / _RECORD).read_bytes())
        except (OSError, ValueError):
            return {}

    def _write_record(self, finished: bool) -> None:
        record = {"identity": self._identity, "finished": finished}
        write_text(self.path / _RECORD, json.dumps(record))
