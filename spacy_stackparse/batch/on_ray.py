"""Running a job's shards on Ray Data."""

import logging
import os
from collections.abc import Iterator, Sequence
from typing import Any
from unittest.mock import patch

from spacy.language import Language

from ..errors import InputError
from .attempts import Attempt
from .job import Job
from .shards import Shard


class Worker:
    """A Ray actor. If it dies, Ray starts another and gives it the unfinished shard.

    Ray Data would do so for ever, and is dropping its setting for that. `Attempt` sets the limit.
    """

    def __init__(self, job: Job, shards: Sequence[Shard]) -> None:
        self._job, self._shards = job, shards
        self._nlp: Language | None = None

    def __call__(self, row: dict[str, Any]) -> dict[str, Any]:
        job, shard = self._job, self._shards[row["item"]]
        try:
            if self._nlp is None:
                loading = Attempt(job.target / job.ATTEMPTS / f".loading-{row['item']}")
                self._nlp = job.pipeline.load()
                loading.finish()
            # Without a zone, every new word would stay in memory for the rest of the run.
            with self._nlp.memory_zone():
                job.process(self._nlp, shard)
        except InputError as error:
            return {"error": str(error)}
        return {"error": ""}


def start(workers: int | None, address: str | None) -> Any:
    """Join a cluster, or start a local Ray that talks to nothing outside. Gives Ray's module."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    if address is None:
        # Despite its name, this keeps a local Ray on the loopback address on Linux too.
        os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        # At Ray's default priority, workers get almost no time on a busy machine.
        os.environ.setdefault("RAY_worker_niceness", "0")
        # Ray Data makes Ray's core log, on every run, that workers can't restart. They do.
        os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
    import ray

    quiet = {"logging_level": logging.ERROR, "log_to_driver": False}
    local: dict[str, Any] = {
        "num_cpus": workers,
        "include_dashboard": False,
        "object_store_memory": 2**27,
    }
    # Ray asks cloud metadata addresses about any TPU that it is left to detect.
    local["resources"] = {"TPU": 0}
    try:
        # Without a dashboard, the API server runs only the usage module, which asks those
        # addresses for the provider even with statistics off. No setting turns that off.
        with patch("ray._private.node.Node.start_api_server"):
            ray.init(address or "local", **quiet, **({} if address else local))
    except Exception as error:  # Ray raises nothing more specific when its start times out.
        raise InputError(f"Can't reach Ray at {address or 'this machine'}: {error}") from None
    return ray


def run(
    job: Job, shards: Sequence[Shard], workers: int | None, address: str | None
) -> Iterator[None]:
    """Yields as each shard is done."""
    ray = start(workers, address)
    try:
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = False
        context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)
        cpus = max(1, int(ray.cluster_resources().get("CPU", 1)))
        size = min(workers or cpus, cpus, len(shards))
        numbers = ray.data.from_items(list(range(len(shards))), override_num_blocks=len(shards))
        done = numbers.map(
            Worker,
            fn_constructor_args=(job, shards),
            compute=ray.data.ActorPoolStrategy(size=size, max_tasks_in_flight_per_actor=2),
            num_cpus=1,
        )
        for row in done.iter_rows():
            if row["error"]:
                raise InputError(row["error"])
            yield None
    finally:
        ray.shutdown()
        job.forget_attempts()
