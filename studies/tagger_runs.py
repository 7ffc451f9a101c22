"""The runs of the study of Giesbrecht and Evert: which they are, and how one is scored."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import field
from functools import partial
from typing import Annotated

from measuring import words_per_second
from pydantic import ConfigDict, Field, PositiveInt
from pydantic.dataclasses import dataclass
from runner import Job, Result
from spacy.language import Language
from taggers import HMM, STACK_HIDDEN, TAGGERS, Training, self_trained, with_tags

from spacy_stackparse.corpus.options import Options
from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation import analysis
from spacy_stackparse.evaluation.alignment import Alignment, Side
from spacy_stackparse.evaluation.coarse import coarse_mapping
from spacy_stackparse.evaluation.genres import genres
from spacy_stackparse.evaluation.systems import predict, read_gold, read_output
from spacy_stackparse.training.folds import contiguous_folds

CURED = (HMM, STACK_HIDDEN)
SELF_TRAINING = "self-training"

FileName = Annotated[str, Field(pattern=r"^\w[\w .+-]*$")]


@dataclass(config=ConfigDict(extra="forbid"))
class Experiment:
    """A section of web.toml. A cure whose corpus isn't given is skipped."""

    name: FileName
    lang: str
    edited: str
    tests: Annotated[dict[str, str], Field(min_length=1)]
    folds: Annotated[int, Field(ge=2)] = 5
    epochs: PositiveInt = 15
    large_text: str | None = None
    vectors: str | None = None
    unlabelled: str | None = None
    labelled: str | None = None
    outputs: dict[FileName, dict[str, str]] = field(default_factory=dict)  # by tool and test

    def run_name(self, *parts: object) -> str:
        return "_".join(map(str, [self.name, *parts])).lower()

    def untagged(self, corpus: str) -> Corpus:
        return Corpus(corpus, options=Options(lang=self.lang))

    def jobs(self) -> dict[str, Job]:
        jobs: dict[str, Job] = {}
        for tagger in TAGGERS:
            jobs[self.run_name(tagger)] = partial(self.on_the_web, tagger)
            for fold in range(1, self.folds + 1):
                jobs[self.run_name(tagger, "fold", fold)] = partial(self.in_domain, tagger, fold)
        jobs |= {self.run_name(tagger, "cures"): partial(self.cures, tagger) for tagger in CURED}
        return jobs | {self.run_name(tool): partial(self.other_tool, tool) for tool in self.outputs}

    def on_the_web(self, tagger: str) -> Result:
        edited, tests = _read(self.edited), self._read_tests()
        nlp, cost = Training(self.lang, edited, self.epochs).run(tagger)
        text = [sentence for gold in tests.values() for sentence in gold]
        scores = _test(nlp, tests, _forms(edited))
        return cost | {"words_per_second": words_per_second(_tagger(nlp), text), "tests": scores}

    def in_domain(self, tagger: str, fold: int) -> Result:
        parts = contiguous_folds(_read(self.edited), self.folds, "sentences")
        held_out = parts.pop(fold - 1)
        rest = [sentence for part in parts for sentence in part]
        nlp, _ = Training(self.lang, rest, self.epochs).run(tagger)
        return _scores(held_out, predict(nlp, held_out, raw=False), _forms(rest))

    def cures(self, tagger: str) -> Result:
        """Each is added to those before, but labels replace self-training, whose wrong tags for
        the same text would work against them. Known words stay those of the edited text."""
        training = Training(self.lang, _read(self.edited), self.epochs)
        test = partial(_test, tests=self._read_tests(), known=_forms(training.sentences))
        nlp, _ = training.run(tagger, augment=True)
        scores = {"augmentation": test(nlp)}
        if tagger == HMM and self.large_text:
            tagged = predict(nlp, self._text(self.large_text), raw=False)
            nlp, _ = training.run(tagger, augment=True, lexicon=tagged)
            scores["lexicon"] = test(nlp)
        if tagger != HMM and self.vectors:
            nlp, _ = training.run(tagger, augment=True, vectors=self.vectors)
            scores["lexicon"] = test(nlp)
        if self.unlabelled:
            scores[SELF_TRAINING] = test(self_trained(tagger, nlp, self._text(self.unlabelled)))
        if self.labelled:
            scores["labelled web text"] = test(with_tags(tagger, nlp, _read(self.labelled)))
        return scores

    def other_tool(self, tool: str) -> Result:
        tests, known = self._read_tests(), _forms(_read(self.edited))
        scores = {
            test: _scores(gold, read_output(Corpus(self.outputs[tool][test]), gold), known)
            for test, gold in tests.items()
        }
        return {"tests": scores}

    def _text(self, corpus: str) -> list[Sentence]:
        return list(self.untagged(corpus).sentences())

    def _read_tests(self) -> dict[str, list[Sentence]]:
        return {name: _read(corpus) for name, corpus in self.tests.items()}


def _read(corpus: str) -> list[Sentence]:
    return read_gold(Corpus(corpus))


def _forms(sentences: Iterable[Sentence]) -> set[str]:
    return {word.form for sentence in sentences for word in sentence.words}


def _tagger(nlp: Language) -> Language:
    if "stack_parser" in nlp.pipe_names:
        nlp.disable_pipe("stack_parser")
    return nlp


def _test(nlp: Language, tests: dict[str, list[Sentence]], known: Container[str]) -> Result:
    return {name: _scores(gold, predict(nlp, gold, False), known) for name, gold in tests.items()}


def _scores(gold: Sequence[Sentence], output: Iterable[Sentence], known: Container[str]) -> Result:
    alignment = Alignment(Side(gold), Side(list(output)))
    words = [w for w in analysis.outcomes(alignment, "xpos", known, ignore_punct=False) if w.tag]
    coarse = coarse_mapping(None, [word.tag for word in words])
    sentences = analysis.grouped(words, lambda word: word.sentence).values()
    by_genre = analysis.by_genre(words, found, None) if (found := genres(gold)) else []
    return {
        **analysis.tagging(words),
        "coarse": analysis.tagging(words, coarse)["accuracy"] if coarse else None,
        "genres": {row["genre"]: [row["words"], row["accuracy"]] for row in by_genre},
        "confusions": [[*pair, n] for pair, n in analysis.confusions(words).most_common()],
        "sentence_words": [len(sentence) for sentence in sentences],
        "sentence_right": [sum(word.tag_right for word in sentence) for sentence in sentences],
    }
