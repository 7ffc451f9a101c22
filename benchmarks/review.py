"""Correcting the sentences that `review` picks, against as many words at random.

usage: review.py POOL DEV [MODEL]
The gold trees of POOL stand for the corrections. MODEL is tuned on them, and scored on DEV.
Each seed has its own four fifths of POOL, so that `review` doesn't pick the same each time.
"""

import random
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from spacy_stackparse.cli import app
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.corpus.streams import Corpus, output_file, write
from spacy_stackparse.evaluation.alignment import Alignment, Side
from spacy_stackparse.evaluation.measures import count_all, f1
from spacy_stackparse.evaluation.systems import predict, read_gold
from spacy_stackparse.loading import load_model

WORDS = 5000
SEEDS = (0, 1, 2)
# Rehearsal would take most of the time, and serves only the model's old genres.
TUNING = ("--rehearsal", 0, "--epochs", 8)


def stackparse(*arguments: object) -> None:
    if app(list(map(str, arguments)), standalone_mode=False):
        sys.exit(1)


def saved(sentences: Iterable[Sentence], path: Path) -> Path:
    write(sentences, *output_file(path), Options())
    return path


def within_budget(sentences: Iterable[Sentence]) -> list[Sentence]:
    taken, words = [], 0
    for sentence in sentences:
        if words + len(sentence.words) <= WORDS:
            taken.append(sentence)
            words += len(sentence.words)
    return taken


def picked_by_review(model: str, pool: list[Sentence], folder: Path) -> list[Sentence]:
    numbered = (replace(s, comments=[f"# sent_id = {i}"]) for i, s in enumerate(pool))
    picks = folder / "picks.conllu"
    picks.unlink(missing_ok=True)
    stackparse("review", model, saved(numbered, folder / "pool.conllu"), picks, "--top", WORDS // 5)
    return within_budget(pool[int(s.comment("sent_id"))] for s in Corpus(picks).sentences())


def las(model: str | Path, gold: list[Sentence]) -> float:
    parsed = predict(load_model(str(model)), gold, raw=False)
    return f1(count_all(Alignment(Side(gold), Side(parsed)))["las"])


def main(pool_path: str, dev_path: str, model: str = "en") -> None:
    pool, dev = read_gold(Corpus(pool_path)), read_gold(Corpus(dev_path))
    print(f"Untuned: LAS {las(model, dev):.2f}", flush=True)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pools = [random.Random(seed).sample(pool, len(pool) * 4 // 5) for seed in SEEDS]
        choices = {
            "review": [picked_by_review(model, shuffled, folder) for shuffled in pools],
            "random": list(map(within_budget, pools)),
        }
        for name, samples in choices.items():
            scores = []
            for seed, sample in zip(SEEDS, samples, strict=True):
                trees, tuned = saved(sample, folder / "trees.conllu"), folder / f"{name}-{seed}"
                stackparse("adapt", model, tuned, "--trees", trees, "--seed", seed, *TUNING)
                scores.append(las(tuned, dev))
                print(
                    f"{name}, seed {seed}: {len(sample)} sentences with "
                    f"{100 - las(model, sample):.1f}% wrong arcs give LAS {scores[-1]:.2f}",
                    flush=True,
                )
            print(f"{name}: mean LAS {mean(scores):.2f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
