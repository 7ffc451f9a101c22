"""Trying out a student's config. Labelling can take hours, so its mistakes must show first."""

from itertools import islice
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.util import load_model_from_config, resolve_dot_names
from thinc.api import Config

from ...corpus.tagsets import mostly_among
from ...doc import read_tags
from ...errors import InputError
from ...languages import ANY
from ...ml.tagger.split_features import values_in
from ...pipeline.parser import StackParser
from ...pipeline.tagger import StackTagger
from .teacher import told_language

_SAMPLE_DOCS = 100


class TrialStudent:
    """A pipeline that is initialised on the start of its gold corpus, and never trained."""

    def __init__(self, config: Config) -> None:
        self._nlp = nlp = load_model_from_config(config, auto_fill=True)
        if not _of_type(nlp, (StackTagger, StackParser)):
            raise InputError("A student needs a stack_tagger or a stack_parser.")
        # A pipeline's config has the defaults filled in, but forgets which components had a source.
        self.config = Config({**nlp.config, "components": config["components"]}).copy()
        self.config.is_interpolated = False
        filled = nlp.config.interpolate()
        training = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
        names = [training["train_corpus"], training["dev_corpus"]]
        # Jack-knifing would train its taggers: read the corpus inside it.
        if "corpus" in filled["corpora"].get("train", {}) and names[0] == "corpora.train":
            filled["corpora"]["train"] = filled["corpora"]["train"]["corpus"]
        train, dev = resolve_dot_names(filled, names)
        next(iter(dev(nlp)), None)
        self._sample = list(islice(train(nlp), _SAMPLE_DOCS))
        try:
            nlp.initialize(lambda: self._sample)
        except OSError as error:
            raise InputError(str(error)) from None

    def check_teacher(self, teacher: Language) -> None:
        takes_any = teacher.lang == ANY and not told_language(teacher)
        if teacher.lang != self._nlp.lang and not takes_any:
            raise InputError(
                f"The teacher's language is '{teacher.lang}', and the config's '{self._nlp.lang}'. "
                "`init-config` takes it as --lang."
            )
        ways = [getattr(nlp.tokenizer, "expands", None) for nlp in (teacher, self._nlp)]
        if set(ways) == {True, False}:
            raise InputError(
                "The teacher and the config differ in their multi-word tokens. Make the config "
                f"with --multiword-tokens {'split' if ways[0] else 'merged'}."
            )
        taught = _labels(teacher)
        for kind, own in _labels(self._nlp).items():
            gold, known = self._running_labels(kind) or list(own), taught.get(kind, set())
            if kind == "feats tags":
                # Either side may have bundles or single features, and some languages have none.
                gold = [value for bundle in gold for value in bundle.split("|") if "=" in value]
                known = values_in(known)
            if gold and known and not mostly_among(gold, known):
                raise InputError(
                    f"Most of the gold {kind} aren't among the teacher's, so the student would "
                    "learn a mixture. Train a teacher on the student's corpora."
                )

    def _running_labels(self, kind: str) -> list[str]:
        docs = [example.reference for example in self._sample]
        if kind == "relations":
            return [token.dep_ for doc in docs for token in doc if token.dep_]
        return [tag for doc in docs for tag in read_tags(doc, kind.removesuffix(" tags")) if tag]


def with_tokens_of(teacher: Language, config: Config) -> Config:
    """A teacher that keeps contractions whole can't show a student how to split them."""
    config = config.copy()
    tokenizer = config["nlp"].get("tokenizer", {})
    if "multiword_tokens" in tokenizer and not getattr(teacher.tokenizer, "expands", True):
        tokenizer["multiword_tokens"] = "merged"
    return config


def _of_type(nlp: Language, types: Any) -> list[Any]:
    return [component for _, component in nlp.pipeline if isinstance(component, types)]


def _labels(nlp: Language) -> dict[str, set[str]]:
    taggers = _of_type(nlp, StackTagger)
    found = {f"{name} tags": set(tags) for t in taggers for name, tags in t.tagsets.items()}
    for parser in _of_type(nlp, StackParser):
        found["relations"] = set(parser.labels)
    return found
