"""Running requests away from the event loop, those that wait for one pipeline as one batch."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import islice
from typing import Any, NamedTuple

from fastapi import HTTPException
from spacy.language import Language

from ..batch.in_process import Item, annotate
from ..errors import InputError
from .catalogue import MOST_LOADED, Served

MOST_WAITING = 64
_TRY_AGAIN = {"Retry-After": "1"}
_BATCH_CHARACTERS = 20_000
# The first words are mostly common ones, and making them anew for each batch would be slow.
# Strings are counted, since `len(nlp.vocab)` includes the words that a memory zone has forgotten.
_STRINGS_TO_REMEMBER = 50_000


class Batched(NamedTuple):
    """Items to analyse along with other requests', and what makes the answer of the results."""

    items: Sequence[Item]
    finish: Callable[[list[Any]], Any]


# It gives a `Batched` or the answer itself. No Doc may outlive it.
Work = Callable[[Language], Any]


class _Job(NamedTuple):
    work: Work
    size: int
    answer: asyncio.Future


class Workers:
    """A pipeline is used by one thread at a time."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_LOADED)
        self._queues: dict[str, tuple[deque[_Job], asyncio.Task]] = {}
        self._unanswered: set[asyncio.Future] = set()
        self._room = MOST_WAITING

    @property
    def busy(self) -> bool:
        return bool(self._queues)

    async def run(self, served: Served, work: Work, size: int) -> Any:
        if len(self._unanswered) >= self._room:
            raise HTTPException(503, "The queue is full. Try again soon.", _TRY_AGAIN)
        answer = asyncio.get_running_loop().create_future()
        self._unanswered.add(answer)
        answer.add_done_callback(self._unanswered.discard)
        if served.name not in self._queues:
            self._queues[served.name] = deque(), asyncio.create_task(self._work_off(served))
        self._queues[served.name][0].append(_Job(work, size, answer))
        if isinstance(outcome := await answer, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        self._room = 0
        for answer in self._unanswered:
            _settle(answer, HTTPException(503, "The server is stopping.", _TRY_AGAIN))

    async def _work_off(self, served: Served) -> None:
        queue, _ = self._queues[served.name]
        while queue:
            jobs = [queue.popleft()]
            while queue and sum(job.size for job in [*jobs, queue[0]]) <= _BATCH_CHARACTERS:
                jobs.append(queue.popleft())
            outcomes = await asyncio.wrap_future(self._threads.submit(_outcomes, served, jobs))
            for job, outcome in zip(jobs, outcomes, strict=True):
                _settle(job.answer, outcome)
        del self._queues[served.name]


def _settle(answer: asyncio.Future, outcome: Any) -> None:
    if not answer.done():
        answer.set_result(outcome)


def _outcomes(served: Served, jobs: list[_Job]) -> list[Any]:
    """Each job's answer or error. One that fails takes no other with it."""
    try:
        nlp = served.load()
    except Exception as error:
        refusal = HTTPException(503, str(error)) if isinstance(error, InputError) else error
        return [refusal] * len(jobs)
    try:
        forgets = len(nlp.vocab.strings) > _STRINGS_TO_REMEMBER or jobs[0].size > _BATCH_CHARACTERS
        with nlp.memory_zone() if forgets else nullcontext():
            return _answers(nlp, [job.work(nlp) for job in jobs])
    except Exception as error:
        return [error] if len(jobs) == 1 else [_outcomes(served, [job])[0] for job in jobs]


def _answers(nlp: Language, plans: list[Any]) -> list[Any]:
    items = [item for plan in plans if isinstance(plan, Batched) for item in plan.items]
    results = annotate(nlp, items)
    return [
        plan.finish(list(islice(results, len(plan.items)))) if isinstance(plan, Batched) else plan
        for plan in plans
    ]
