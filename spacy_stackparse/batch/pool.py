"""Annotating a stream in several processes, so that any stop ends them all at once.

spaCy's `n_process` waits for ever for a worker that died. So does `ProcessPoolExecutor` if the
worker was sending its result, because all share one pipe. Here each has its own, which closes.
"""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..corpus.sentence import Sentence
from ..errors import InputError
from .in_process import Item, in_batches
from .pipeline_choice import PipelineChoice

Work = Callable[[Language, Iterable[Item]], Iterable[Sentence | Doc]]

_BATCH_CHARACTERS = 100_000
# How far the workers may run ahead of the oldest unfinished batch, in batches for each.
_LEAD = 3


@contextmanager
def in_processes(
    nlp: Language,
    choice: PipelineChoice,
    work: Work,
    items: Iterable[Item],
    count: int,
    batch_size: int,
) -> Iterator[Iterator[Sentence | Doc]]:
    """The results of `work` on batches of the items, in order. `nlp` was loaded from `choice`."""
    # A fork server would gain nothing, as each worker has to load the model.
    forks = multiprocessing.get_start_method() == "fork"
    context: Any = multiprocessing.get_context("fork" if forks else "spawn")
    workers: dict[Connection, Any] = {}
    try:
        with _ctrl_c_ignored():
            for _ in range(count):
                ours, theirs = context.Pipe()
                arguments = theirs, nlp if forks else choice, work
                process = context.Process(target=_serve, args=arguments, daemon=True)
                process.start()
                workers[ours] = process
                theirs.close()
        yield _results(workers, in_batches(items, _BATCH_CHARACTERS, batch_size), nlp.vocab)
    finally:
        for process in workers.values():
            process.kill()
        for pipe, process in workers.items():
            process.join()
            pipe.close()


def _results(
    workers: dict[Connection, Any], batches: Iterator[list[Any]], vocab: Vocab
) -> Iterator[Sentence | Doc]:
    # Only an idle worker is sent a batch, so the two ends never both wait to write.
    idle = list(workers)
    busy: dict[Any, int] = {}
    finished: dict[int, list[Any] | Exception] = {}
    sent = due = 0
    while True:
        while idle and sent - due < _LEAD * len(workers) and (batch := next(batches, None)):
            pipe = idle.pop()
            with _noticing_death(workers[pipe]):
                pipe.send(list(map(_packed, batch)))
            busy[pipe], sent = sent, sent + 1
        if due == sent:
            return
        if due in finished:
            result, due = finished.pop(due), due + 1
            if isinstance(result, Exception):
                raise result
            yield from (_unpacked(item, vocab) for item in result)
            continue
        ready: list[Any] = wait(list(workers))
        for pipe in ready:
            with _noticing_death(workers[pipe]):
                result = pipe.recv()
            finished[busy.pop(pipe)] = result
            idle.append(pipe)


@contextmanager
def _noticing_death(process: Any) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        process.join(5)
        raise InputError(
            f"A worker process died, with status {process.exitcode}. If memory ran out, give a "
            "smaller --n-process or --batch-size."
        ) from None


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    """Workers inherit this. The terminal signals them too, but the parent decides."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Connection, model: Language | PipelineChoice, work: Work) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while batch := pipe.recv():
            result: list[Any] | Exception
            try:
                model = model.load() if isinstance(model, PipelineChoice) else model
                items = [_unpacked(item, model.vocab) for item in batch]
                result = list(map(_packed, work(model, items)))
            except (InputError, MemoryError) as error:
                result = error
            except Exception:
                result = RuntimeError(f"In a worker process:\n{traceback.format_exc()}")
            pipe.send(result)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _packed(item: Item) -> Any:
    """A pickled Doc would bring the whole vocabulary."""
    if not isinstance(item, Doc):
        return item
    return item.to_bytes(exclude=["tensor", "user_data"]), item.user_data


def _unpacked(item: Any, vocab: Vocab) -> Any:
    if not isinstance(item, tuple):
        return item
    doc = Doc(vocab).from_bytes(item[0])
    doc.user_data = item[1]
    return doc
