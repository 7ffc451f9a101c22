"""Cross-validation that can be interrupted: each fold's scores are saved as it ends."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.tokens import Doc
from thinc.api import Config

from ..batch.digests import digest
from ..corpus import conllu
from ..corpus.blanks import blank
from ..corpus.docs import sentences_to_doc
from ..corpus.files import write_text
from ..corpus.options import Options
from ..corpus.partial import check_writable
from ..corpus.sentence import Sentence, passages
from ..errors import InputError
from ..evaluation.alignment import Alignment, Side
from ..evaluation.report import evaluate
from ..evaluation.systems import as_trained, predict
from .folds import contiguous_folds, train_quietly

COLUMNS = ("accuracy", "known", "unknown", "unknown_rate", "uas", "las")
# The checkpoint is chosen on this share of the training folds, never on the held-out one.
_DEV_SHARE = 0.05


def cross_validate(
    config: Config, sentences: Sequence[Sentence], folds: int, tagset: str | None, state: Path
) -> Iterator[dict[str, Any]]:
    """Each fold's scores. A saved fold counts only for the same config, corpus and folds."""
    if "${paths.train}" not in config.to_str(interpolate=False):
        raise InputError("The config doesn't train on ${paths.train}, so it can't be given folds.")
    parts = contiguous_folds(sentences, folds, "sentences")
    check_writable(state / "fold")
    identity = digest([config.to_str(), f"{folds} {tagset}", *conllu.write(sentences, Options())])
    for number, held_out in enumerate(parts, 1):
        saved = state / f"{identity[:12]}-fold-{number}.json"
        if not saved.exists():
            rest = [sentence for part in parts if part is not held_out for sentence in part]
            scores = {"fold": number, **_score_fold(config, rest, held_out, tagset)}
            write_text(saved, json.dumps(scores))
        yield json.loads(saved.read_text(encoding="utf-8"))


def _score_fold(
    config: Config, rest: list[Sentence], held_out: Sequence[Sentence], tagset: str | None
) -> dict[str, Any]:
    vocab = blank(config.interpolate()["nlp"]["lang"]).vocab
    dev_size = max(1, int(_DEV_SHARE * len(rest)))
    train, dev = rest[:-dev_size] or rest, rest[-dev_size:]

    def docs(sentences: list[Sentence]) -> Iterator[Doc]:
        return (sentences_to_doc(vocab, passage) for passage in passages(sentences))

    nlp = train_quietly(config, docs(train), docs(dev))
    gold = as_trained(nlp, held_out)
    known = {word.form for sentence in as_trained(nlp, train) for word in sentence.words}
    alignment = Alignment(Side(gold), Side(predict(nlp, gold, raw=False)))
    scores = evaluate(alignment, tagset=tagset, known=known).scores
    attachment = {name: scores[name] for name in ("uas", "las")}
    return {**scores["tagging"], "words": len(alignment.gold.words), **attachment}
