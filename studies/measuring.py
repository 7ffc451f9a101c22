"""Training and timing, alike for both studies."""

import io
import time
import timeit
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import torch
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from spacy_stackparse.corpus.docs import words_to_doc
from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.training.configs import Settings, render_config


def fixed_budget(steps: int, batch_words: int) -> dict[str, Any]:
    """Overrides under which nothing depends on the dev corpus."""
    return {
        "corpora.dev.limit": 5,
        "training.max_steps": steps,
        "training.eval_frequency": steps,
        "training.patience": 0,
        "training.batcher.size": batch_words,
    }


def generated_config(
    settings: Settings, components: list[str], overrides: dict[str, Any], augment: bool = False
) -> Config:
    """What `init-config` writes, with only these components, and the paper's own layers."""
    overrides = overrides | {
        # Runs on different processors must be comparable.
        "system.bfloat16": False,
        "nlp.pipeline": components,
        "corpora.dev.gold_sentences": True,
    }
    text = render_config(replace(settings, narrow=False))
    config = Config().from_str(text, interpolate=False, overrides=overrides)
    config["components"] = {name: config["components"][name] for name in components}
    config["training"].update(score_weights={}, before_to_disk=None)
    if not augment:
        config["training"]["batcher"]["augmenters"] = None
    return config


def last_weights(config: Config) -> tuple[Language, dict[str, Any]]:
    """The pipeline, and what its training cost."""
    start = time.process_time()
    nlp, _ = train(init_nlp(config), stdout=io.StringIO())
    seconds = round(time.process_time() - start)
    return nlp, {"processor": torch.cpu.get_capabilities()["cpu_name"], "training_seconds": seconds}


def words_per_second(nlp: Language, sentences: Sequence[Sentence]) -> int:
    """The best of three passes, from gold words. Processor time leaves out other programs' work."""
    timer = timeit.Timer(
        lambda: list(nlp.pipe(words_to_doc(nlp.vocab, [sentence]) for sentence in sentences)),
        timer=time.process_time,
    )
    return round(sum(len(sentence.words) for sentence in sentences) / min(timer.repeat(3, 1)))
