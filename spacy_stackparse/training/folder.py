"""The output folder of a run, which knows what run it holds and whether that has finished."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from spacy.language import Language
from thinc.api import Config

from ..corpus.files import write_text
from ..corpus.partial import check_writable, partial_path
from ..errors import InputError
from .checkpoints import Checkpoints

BEST, LAST = "model-best", "model-last"
_RECORD, _CHECKPOINT, _LOCK = "run.json", "checkpoint", ".lock"


class RunFolder:
    def __init__(self, path: Path, identity: str) -> None:
        """`identity` is the same for runs that may take one another up."""
        self.path, self._identity = path, identity
        self.checkpoints = Checkpoints(path / _CHECKPOINT)

    @property
    def holds_another_run(self) -> bool:
        is_used = any((self.path / name).exists() for name in (BEST, LAST, _CHECKPOINT))
        return is_used and self._record().get("identity") != self._identity

    @property
    def is_finished(self) -> bool:
        is_whole = (self.path / LAST).exists() and (self.path / BEST).exists()
        return is_whole and self._record() == {"identity": self._identity, "finished": True}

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

    def start(self) -> None:
        """Whatever another run, or a finished one, has left goes."""
        if self.holds_another_run or self.is_finished:
            self.checkpoints.clear()
            for name in (BEST, LAST):
                shutil.rmtree(self.path / name, ignore_errors=True)
        self._write_record(finished=False)

    def set_aside(self) -> Path:
        """Move another run's pipelines into a folder of their own."""
        target = next(p for n in count(1) if not (p := self.path / f"earlier-{n}").exists())
        target.mkdir()
        for name in (BEST, LAST, _CHECKPOINT, _RECORD):
            if (self.path / name).exists():
                os.replace(self.path / name, target / name)
        return target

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


def identity_of(config: Config) -> str:
    """Of the settings, and of the content of the corpora that `[paths]` names."""
    filled = config.interpolate()
    named = [value for value in filled.get("paths", {}).values() if isinstance(value, str)]
    # A corpus can be named as FORMAT:PATH.
    paths = [Path(text) for name in named for text in (name, name.partition(":")[2]) if text]
    return digest([filled.to_str()], paths)


def digest(texts: Iterable[str], paths: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for text in texts:
        total.update(text.encode(errors="surrogatepass"))
    for top in filter(os.path.exists, paths):
        for path in filter(Path.is_file, [top, *sorted(top.rglob("*"))]):
            if not _is_output(path, top):
                with path.open("rb") as stream:
                    total.update(hashlib.file_digest(stream, "sha256").digest())
    return total.hexdigest()[:24]


def _is_output(path: Path, top: Path) -> bool:
    """A run's own folder may lie inside the folder of its corpus."""
    folders = [top / parent for parent in path.relative_to(top).parents]
    return path.name == _LOCK or any((folder / _RECORD).exists() for folder in folders)
