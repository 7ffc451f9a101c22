"""Running a study's jobs. Each leaves one JSON file, so that the study resumes."""

import json
import multiprocessing
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import Any

from spacy_stackparse.corpus.files import write_text

Result = dict[str, Any]
Job = Callable[[], Result]

RESULTS = Path(__file__).parent / "results"


def run_missing(jobs: Mapping[str, Job], patterns: Sequence[str], folder: Path = RESULTS) -> None:
    """Those that match a pattern, or all: in order, one on each core, each in a new process."""
    paths = {name: folder / f"{name}.json" for name in jobs}
    for pattern in patterns:
        if not any(Path(name).match(pattern) for name in jobs):
            sys.exit(f"No run matches {pattern}. They are: {', '.join(jobs)}.")
    chosen = [name for name in jobs if any(map(Path(name).match, patterns or ["*"]))]
    missing = [name for name in chosen if not paths[name].exists()]
    print(f"{len(chosen) - len(missing)} runs are in {folder}, and {len(missing)} are to do.")
    os.environ["OMP_NUM_THREADS"] = "1"
    failed = 0
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(_cores(), context, max_tasks_per_child=1) as pool:
        started = {pool.submit(_run, jobs[name], paths[name]): name for name in missing}
        for future in as_completed(started):
            # One failure must not cost the hours of the runs behind it.
            failed += future.exception() is not None
            print(f"{started[future]}: {future.exception() or 'done'}", flush=True)
    if failed:
        sys.exit(f"{failed} of the runs failed.")


def load(folder: Path = RESULTS) -> dict[str, Result]:
    return {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}


def _run(job: Job, path: Path) -> None:
    write_text(path, json.dumps(job(), separators=(",", ":"), ensure_ascii=False) + "\n")


def _cores() -> int | None:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
