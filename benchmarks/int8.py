"""What int8 costs a pipeline with a frozen transformer, against single precision throughout.

usage: int8.py MODEL GOLD
"""

import sys
import tempfile
from unittest.mock import patch

from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation.alignment import Alignment, Side
from spacy_stackparse.evaluation.report import evaluate
from spacy_stackparse.evaluation.systems import as_trained, predict, read_gold
from spacy_stackparse.loading import load_model
from spacy_stackparse.ml.transformer import bert_graph as layers
from spacy_stackparse.ml.transformer import conversion
from spacy_stackparse.training.optimization.fast_path import use_fast_path


def report(name: str, model: str, corpus: str, fast: bool) -> None:
    nlp = load_model(model)
    use_fast_path(nlp, fast)
    gold = as_trained(nlp, read_gold(Corpus(corpus)))
    scores = evaluate(Alignment(Side(gold), Side(predict(nlp, gold, raw=False)))).scores
    print(f"{name}: UPOS {scores['upos']:.2f}, LAS {scores['las']:.2f}", flush=True)


def main(model: str, corpus: str) -> None:
    report("int8", model, corpus, fast=True)
    # Without samples to even it by, a layer's graph is in single precision.
    with (
        tempfile.TemporaryDirectory() as cache,
        patch("huggingface_hub.constants.HF_ASSETS_CACHE", cache),
        patch.object(conversion, "layer_graph", lambda *given: layers.layer_graph(*given[:2])),
    ):
        report("Single precision", model, corpus, fast=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
