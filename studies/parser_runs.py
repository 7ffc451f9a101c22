"""The runs of the study of Zhang et al.: which they are, and how one is trained and scored."""

from dataclasses import dataclass, replace

from measuring import fixed_budget, generated_config, last_weights, words_per_second
from runner import Job, Result
from spacy.language import Language
from thinc.api import Config

from spacy_stackparse.corpus.sentence import Sentence
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation.alignment import Alignment, Side
from spacy_stackparse.evaluation.measures import count_all
from spacy_stackparse.evaluation.systems import predict, read_gold
from spacy_stackparse.training.configs import INPUTS, Settings

MEASURES = ("upos", "uas", "las")
SEEDS = (0, 1, 2)
SPEEDS = "zh_speeds"
JOINT = ("share-loose", "share-tight", "stack-discrete", "stack-hidden")
# The paper's Table 2. Its word and characters together are Basic.
ABLATIONS = (
    ("tag",),
    ("word",),
    ("char",),
    ("word", "tag"),
    ("word", "char", "tag"),
    ("word", "char", "tag", "hetero"),
)


@dataclass(frozen=True)
class Treebank:
    """All runs on a treebank get the same steps, of the same number of its words."""

    name: str
    lang: str
    train: str
    held_out: str  # with {} for dev or test
    tag_corpora: tuple[tuple[str, str], ...]
    steps: int
    batch_words: int


PKU = (("pku", "corpus/peoples-daily.pos"),)
MASC_AND_ARK = (("masc", "corpus/masc.conllu"), ("ark", "columns:assets/oct27.train"))
# About nine epochs each, but twice that on the small ones, which would get too few steps.
CHINESE = Treebank("zh", "zh", "corpus/zh-train.conllu", "corpus/zh-{}.conllu", PKU, 1000, 1000)
SMALL = replace(CHINESE, name="zh500", train="corpus/zh-500.conllu", steps=500, batch_words=500)
LONGER = replace(CHINESE, name="zhlong", steps=3000)
EWT = Treebank(
    "en",
    "en",
    "assets/en_ewt-ud-train.conllu",
    "assets/en_ewt-ud-{}.conllu",
    MASC_AND_ARK,
    2000,
    1000,
)
EWT_2000 = replace(EWT, name="en2000", train="corpus/en-2000.conllu", steps=1300, batch_words=500)


@dataclass(frozen=True)
class Run:
    treebank: Treebank
    variant: str
    hetero: bool = False
    seed: int = 0
    inputs: tuple[str, ...] = INPUTS
    transformer: str | None = None
    tuned: bool = False

    @property
    def name(self) -> str:
        inputs = self.inputs if self.inputs != INPUTS else ()
        flags = ["hetero"] * self.hetero + ["transformer"] * bool(self.transformer)
        flags += ["tuned"] * self.tuned
        return "_".join([self.treebank.name, self.variant, *inputs, *flags, str(self.seed)])

    @property
    def components(self) -> list[str]:
        """As in the paper: no splitter or lemmatizer, and no tagger that the parser ignores."""
        ignores_tagger = self.variant == "basic" or "tag" not in self.inputs
        return ["stack_encoder", "stack_tagger"] * (not ignores_tagger) + ["stack_parser"]

    def config(self) -> Config:
        bank = self.treebank
        settings = Settings(
            bank.lang,
            self.variant,
            tagsets=dict(bank.tag_corpora) if self.hetero else {},
            inputs=self.inputs,
            transformer=self.transformer,
        )
        overrides = fixed_budget(bank.steps, bank.batch_words) | {
            "paths.train": bank.train,
            "paths.dev": bank.held_out.format("dev"),
            "system.seed": self.seed,
        }
        config = generated_config(settings, self.components, overrides)
        if self.transformer:
            model = config["components"][self.components[0]]["model"]
            encoder = model.get("tok2vec", model)
            # The share leaves the last 200 of 1,300 steps.
            tuned, frozen = {"frozen_share": 0.8462}, {"lr_scale": 0, "mask_rate": 0}
            encoder["transformer"].update(tuned if self.tuned else frozen)
        return config

    def __call__(self) -> Result:
        """The last weights are scored, so nothing is chosen on dev or test."""
        dev, test = (read_gold(Corpus(self.treebank.held_out.format(s))) for s in ("dev", "test"))
        nlp, cost = last_weights(self.config())
        return cost | {
            "parameters": _parameters(nlp),
            "dev": _counts(nlp, dev),
            "test": _counts(nlp, test),
        }


def ablation(inputs: tuple[str, ...]) -> Run:
    hetero = "hetero" in inputs
    # Without a tag corpus there is no such input to switch off.
    return Run(CHINESE, "pipeline", hetero, inputs=INPUTS if len(inputs) > 2 else inputs)


def trio(treebank: Treebank, seed: int = 0) -> list[Run]:
    kinds = (("basic", False), ("stack-hidden", False), ("stack-hidden", True))
    return [Run(treebank, variant, hetero, seed) for variant, hetero in kinds]


def with_transformer(tuned: bool = False) -> list[Run]:
    name = "google-bert/bert-base-cased"
    variants = "basic", "stack-hidden"
    return [Run(EWT_2000, variant, transformer=name, tuned=tuned) for variant in variants]


def frameworks() -> list[Run]:
    separate = [Run(CHINESE, variant) for variant in ("basic", "pipeline")]
    return separate + [Run(CHINESE, v, hetero) for hetero in (False, True) for v in JOINT]


def longer() -> list[Run]:
    """Do the gains last, or do tags only make a parser learn sooner?"""
    variants = ("stack-discrete", "stack-hidden")
    stacked = [Run(LONGER, variant, hetero) for hetero in (False, True) for variant in variants]
    return [Run(LONGER, "basic"), *stacked]


def speeds() -> Result:
    """Apart from the runs, so that all are timed in turn on one processor. They learn the small
    treebank first, because the arcs of an untrained parser take longer to make into a tree."""
    trained = {r.name: last_weights(replace(r, treebank=SMALL).config()) for r in frameworks()}
    dev = read_gold(Corpus(SMALL.held_out.format("dev")))
    rounds = [{n: words_per_second(nlp, dev) for n, (nlp, _) in trained.items()} for _ in range(3)]
    return {
        name: {"processor": cost["processor"], "words_per_second": max(r[name] for r in rounds)}
        for name, (_, cost) in trained.items()
    }


def all_runs() -> dict[str, Job]:
    runs = [run for seed in SEEDS for run in trio(CHINESE, seed)]
    runs += [*frameworks(), *longer(), *trio(SMALL), *trio(EWT)]
    runs += [*with_transformer(), *with_transformer(tuned=True)]
    return {run.name: run for run in [*runs, *map(ablation, ABLATIONS)]} | {SPEEDS: speeds}


def _counts(nlp: Language, gold: list[Sentence]) -> dict[str, list[int]]:
    """For each sentence, its words, and how many are right by each measure."""
    counts = count_all(Alignment(Side(gold), Side(predict(nlp, gold, raw=False))))
    right = {measure: counts[measure][:, 0].tolist() for measure in MEASURES}
    return {"words": counts["las"][:, 1].tolist(), **right}


def _parameters(nlp: Language) -> int:
    layers = {layer for _, component in nlp.pipeline for layer in component.model.walk()}
    weights = (
        w for layer in layers for shim in layer.shims for w in shim.trainer.module.parameters()
    )
    return sum(weight.numel() for weight in weights if weight.requires_grad)
