"""The three taggers of the web study, and how each takes the cures. All learn XPOS."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from measuring import fixed_budget, generated_config, last_weights
from spacy.cli.init_config import init_config
from spacy.language import Language
from spacy.util import load_config
from thinc.api import Config

from spacy_stackparse.corpus.docs import sentences_to_doc
from spacy_stackparse.corpus.formats import FORMATS
from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence, passages
from spacy_stackparse.corpus.streams import write
from spacy_stackparse.evaluation.systems import predict
from spacy_stackparse.training.adaptation.tuning import Adaptation
from spacy_stackparse.training.configs import Settings
from spacy_stackparse.training.data.readers import make_example

HMM, STOCK, STACK_HIDDEN = TAGGERS = ("HMM", "spaCy", "Stack-Hidden")

_HMM_CONFIG = Path(__file__).parents[1] / "configs/hmm.cfg"
_BATCH_WORDS = 500
# Small Docs fill so small a batch more evenly.
_SENTENCES_PER_DOC = 4
# The default of `stackparse adapt`.
_ADAPTING_EPOCHS = 4


@dataclass
class Training:
    lang: str
    sentences: Sequence[Sentence]
    epochs: int

    def run(
        self,
        tagger: str,
        augment: bool = False,
        vectors: str | None = None,
        lexicon: Iterator[Sentence] | None = None,
    ) -> tuple[Language, dict[str, Any]]:
        config = self._config(tagger, augment)
        with tempfile.TemporaryDirectory() as folder:
            paths = dict.fromkeys(("train", "dev"), _saved(self.sentences, Path(folder, "train")))
            paths |= {"lexicon": _saved(lexicon, Path(folder, "lexicon"))} if lexicon else {}
            config["paths"].update(paths, vectors=vectors)
            return last_weights(config)

    def _config(self, tagger: str, augment: bool) -> Config:
        """The other two borrow from Stack-Hidden what must be equal."""
        words = [word for sentence in self.sentences for word in sentence.words]
        budget = fixed_budget(max(1, self.epochs * len(words) // _BATCH_WORDS), _BATCH_WORDS)
        budget["corpora.train.sentences_per_doc"] = _SENTENCES_PER_DOC
        components = ["stack_encoder", "stack_tagger", "stack_parser"]
        ours = generated_config(Settings(self.lang), components, budget, augment)
        if tagger == STACK_HIDDEN:
            if all(word.head is None for word in words):
                ours["nlp"]["pipeline"].remove("stack_parser")
                parser = ours["components"].pop("stack_parser")
                ours["components"]["stack_encoder"]["model"]["max_length"] = parser["max_length"]
            return ours
        if tagger == STOCK:
            config = init_config(lang=self.lang, pipeline=["tagger"], silent=True)
            for key in ("max_steps", "eval_frequency", "patience"):
                config["training"][key] = ours["training"][key]
        else:
            config = load_config(_HMM_CONFIG, {"nlp.lang": self.lang})
            # It counts the corpus at initialisation, and in its one epoch the augmented Docs.
            config["training"].update(max_steps=0, eval_frequency=ours["training"]["max_steps"])
        config["training"]["batcher"] = ours["training"]["batcher"]
        config["corpora"] = ours["corpora"]
        return config


def self_trained(tagger: str, nlp: Language, text: Sequence[Sentence]) -> Language:
    if tagger == HMM:
        return with_tags(tagger, nlp, list(predict(nlp, text, raw=False)))
    adaptation = Adaptation(nlp := _copy(nlp))
    adaptation.add_text(text)
    _finish(adaptation)
    return nlp


def with_tags(tagger: str, nlp: Language, tagged: Sequence[Sentence]) -> Language:
    nlp = _copy(nlp)
    if tagger == HMM:
        docs = (sentences_to_doc(nlp.vocab, passage) for passage in passages(tagged))
        nlp.get_pipe("hmm_tagger").update(map(make_example, docs))
    else:
        adaptation = Adaptation(nlp)
        adaptation.add_tagged(tagged, "xpos")
        _finish(adaptation)
    return nlp


def _copy(nlp: Language) -> Language:
    with tempfile.TemporaryDirectory() as folder:
        nlp.to_disk(folder)
        return spacy.load(folder)


def _finish(adaptation: Adaptation) -> None:
    with tempfile.TemporaryDirectory() as folder:
        adaptation.run(_ADAPTING_EPOCHS, 0, Path(folder), say=lambda _: None)


def _saved(sentences: Iterator[Sentence] | Sequence[Sentence], stem: Path) -> str:
    path = stem.with_suffix(".conllu")
    write(sentences, path, FORMATS["conllu"], Options())
    return str(path)
