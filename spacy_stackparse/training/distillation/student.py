"""Trying out a student's config. Labelling can take hours, so its mistakes must show first."""

from itertools import islice
from typing import Any

from spacy import registry
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.tokens import Doc
from spacy.util import load_model_from_config, resolve_dot_names
from thinc.api import Config

from ...corpus.multiwords import spelling_of
from ...corpus.tagsets import mostly_among
from ...doc import get_parts
from ...doc.multiwords import original_text
from ...errors import InputError
from ...languages import ANY
from ...ml.tagger.split_features import values_in
from ...pipeline.distributions import RELATIONS
from ...pipeline.ner import StackNER
from ...pipeline.parser import StackParser
from ...pipeline.tagger import StackTagger
from ..adaptation.corrections import labels_of

_SAMPLE_DOCS = 100


def tried_out(config: Config, teacher: Language) -> Config:
    """With its defaults filled in, once it has made a student from the start of its corpus."""
    nlp = load_model_from_config(config, auto_fill=True)
    if not any(isinstance(c, StackTagger | StackParser) for _, c in nlp.pipeline):
        raise InputError("A student needs a stack_tagger or a stack_parser.")
    # A pipeline's config has the defaults filled in, but forgets which components had a source.
    config = Config({**nlp.config, "components": config["components"]}).copy()
    config.is_interpolated = False
    filled = nlp.config.interpolate()
    training = registry.resolve(filled["training"], schema=ConfigSchemaTraining)
    names = [training["train_corpus"], training["dev_corpus"]]
    # Jack-knifing would train its taggers: read the corpus inside it.
    if "corpus" in filled["corpora"].get("train", {}) and names[0] == "corpora.train":
        filled["corpora"]["train"] = filled["corpora"]["train"]["corpus"]
    train, dev = resolve_dot_names(filled, names)
    next(iter(dev(nlp)), None)
    sample = list(islice(train(nlp), _SAMPLE_DOCS))
    # In the real run they come with the teacher's text.
    for student in _recognizers(nlp):
        for label in (label for ner in _recognizers(teacher) for label in ner.labels):
            student.add_label(label)
    try:
        nlp.initialize(lambda: sample)
    except OSError as error:
        raise InputError(str(error)) from None
    _check_fit(nlp, teacher, [example.reference for example in sample])
    return config


def with_tokens_of(teacher: Language, config: Config) -> Config:
    """A student that learns from the teacher alone must have fused forms as the teacher has."""
    config = config.copy()
    tokenizer = config["nlp"].get("tokenizer", {})
    if "multiword_tokens" in tokenizer or (spelling_of(teacher) and "stackparse" in str(tokenizer)):
        tokenizer["multiword_tokens"] = "split" if spelling_of(teacher) else None
    return config


def _check_fit(student: Language, teacher: Language, docs: list[Doc]) -> None:
    takes_any = teacher.lang == ANY and teacher.config["system"].get("language", ANY) == ANY
    if teacher.lang != student.lang and not takes_any:
        raise InputError(
            f"The teacher's language is '{teacher.lang}', and the config's '{student.lang}'. "
            "`init-config` takes it as --lang."
        )
    theirs, ours = ("split" if spelling_of(nlp) else "null" for nlp in (teacher, student))
    if theirs != ours and any(get_parts(doc) or doc.text != original_text(doc) for doc in docs):
        raise InputError(
            "The teacher and the config differ in their multi-word tokens. "
            f"Give --nlp.tokenizer.multiword_tokens {theirs}."
        )
    taught = _labels(teacher)
    for kind, own in _labels(student).items():
        gold = [label for doc in docs for label in labels_of(doc, kind) if label] or list(own)
        known = taught.get(kind, set())
        if kind == "feats":
            # Either side may have bundles or single features, and some languages have none.
            gold = [value for bundle in gold for value in bundle.split("|") if "=" in value]
            known = values_in(known)
        if gold and known and not mostly_among(gold, known):
            raise InputError(
                f"Most of the gold {'relations' if kind == RELATIONS else f'{kind} tags'} aren't "
                "among the teacher's, so the student would learn a mixture. Train a teacher on "
                "the student's corpora."
            )


def _recognizers(nlp: Language) -> list[Any]:
    return [component for _, component in nlp.pipeline if isinstance(component, StackNER)]


def _labels(nlp: Language) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for _, component in nlp.pipeline:
        if isinstance(component, StackTagger):
            found |= {name: set(tags) for name, tags in component.tagsets.items()}
        elif isinstance(component, StackParser):
            found[RELATIONS] = set(component.labels)
    return found
