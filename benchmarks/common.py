"""What the benchmarks share. They read their corpora from `assets/`."""

import multiprocessing
import os
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

ASSETS = Path(__file__).parents[1] / "assets"


def use_one_core() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def in_new_process(function: Callable, *arguments: Any) -> Any:
    """So that no cache, and no peak of memory, carries over from one measurement to the next."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def ewt_paragraphs(split: str) -> list[str]:
    return treebank_texts("en_ewt", split)[0]


def treebank_texts(name: str, split: str) -> tuple[list[str], list[str]]:
    """The paragraphs, and the sentences."""
    # A child inherits its parent's peak memory, so the parent must not import spaCy.
    return in_new_process(_read_texts, ASSETS / f"{name}-ud-{split}.conllu")


def _read_texts(path: Path) -> tuple[list[str], list[str]]:
    from spacy_stackparse.corpus.streams import Corpus
    from spacy_stackparse.evaluation.systems import paragraphs, read_gold

    sentences = read_gold(Corpus(path))
    return [p.text for p in paragraphs(sentences)], [sentence.text() for sentence in sentences]
