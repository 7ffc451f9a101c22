"""Regenerate `configs/` from the template. A test checks that the two agree."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from spacy.util import CONFIG_SECTION_ORDER
from thinc.api import Config

from spacy_stackparse.languages import ANY, LANGUAGES
from spacy_stackparse.training.configs import VARIANTS, Settings, render_config

FOLDER = Path(__file__).parents[1] / "configs"
NOT_RUN = "# Never run on this corpus, which needs a licence. See docs/training.md.\n"
PEOPLES_DAILY = {"pku": "corpus/peoples-daily.pos"}
ENGLISH = Settings("en", tagsets={"ark": "columns:assets/oct27.train"}, narrow=False)
GERMAN = Settings(
    "de",
    multiword_tokens="merged",
    tagsets={"ibk": "corpus/de-empirist-train.conllu"},
    tag_head="ibk",
    narrow=False,
)
ALL_GERMAN = replace(GERMAN, tagsets={"ibk": "corpus/de-empirist-all.conllu"})
IBK_WEB_TAGS = {"ibk": {"emoji": "EMOIMG", "mention": "ADR", "hashtag": "HST", "link": "URL"}}

ENCODER = "components.stack_encoder.model"
TRANSFORMER = f"{ENCODER}.transformer"
AUGMENTERS = "training.batcher.augmenters"

Changes = dict[str, Any]


def augmenter(name: str, **settings: Any) -> dict[str, Any]:
    return {"@augmenters": f"stackparse.{name}.v1", **settings}


def generated(settings: Settings) -> Config:
    config = Config(section_order=CONFIG_SECTION_ORDER)
    return config.from_str(render_config(settings), interpolate=False)


def edited(config: Config, changes: Changes) -> Config:
    """Each key is the dotted name of a setting or section that the config has."""
    config = config.copy()
    for name, value in changes.items():
        *sections, key = name.split(".")
        section = config
        for part in sections:
            section = section[part]
        assert key in section, f"The template no longer has {name}."
        section[key] = value
    return config


def training(**values: Any) -> Changes:
    return {f"training.{name}": value for name, value in values.items()}


def english_base() -> Config:
    config = generated(ENGLISH)
    augmenters = config["training"]["batcher"]["augmenters"]
    changes = training(dropout=0.3, max_steps=6000, patience=0, eval_frequency=400)
    posts = {"posts": augmenter("social_posts", level=0.08)}
    return edited(config, changes | {AUGMENTERS: posts | augmenters})


def with_posts(config: Config, level: float) -> Config:
    return edited(config, {f"{AUGMENTERS}.posts.level": level})


def student(config: Config, base: str, steps: int) -> Config:
    """It goes on from the pipeline in `paths.base`, which `scripts/narrow.py` makes."""
    config["paths"]["base"], source = base, "${paths.base}"
    copied = {"@callbacks": "spacy.copy_from_base_model.v1", "tokenizer": source, "vocab": None}
    rate = config["training"]["optimizer"]["learn_rate"] | {"peak": 0.002, "warmup_steps": 100}
    changes = {
        "components": {name: {"source": source} for name in config["components"]},
        "initialize.before_init": copied,
        "initialize.components": {},
        "corpora.dev.gold_sentences": True,
        "training.optimizer": {"@optimizers": "stackparse.Muon.v1", "learn_rate": rate},
    }
    changes |= training(frozen_components=["stack_splitter"], dropout=0.1, patience=0)
    return edited(config, changes | training(max_steps=steps, eval_frequency=steps // 4))


def english_student() -> Config:
    # Only the treebank's sentences are dressed as posts, and they are now a fifth.
    return student(with_posts(english_base(), 0.3), "training/en-start", 3400)


def german() -> Config:
    config = generated(GERMAN)
    augmenters = config["training"]["batcher"]["augmenters"]
    augmenters["umlauts"] = augmenter("no_diacritics", level=0.05, spell_out=True)
    augmenters["web"] = augmenters.pop("web") | {"tags": IBK_WEB_TAGS}
    changes = training(max_steps=900, eval_frequency=300)
    return edited(config, changes | {"training.batcher.size": 1000})


def german_student() -> Config:
    changes = {
        "paths.tags_ibk": ALL_GERMAN.tagsets["ibk"],
        "training.batcher.size": 1500,
        f"{AUGMENTERS}.lower.level": 0.15,
    }
    return student(edited(german(), changes), "training/de-start", 1600)


def accurate(settings: Settings, revision: str, changes: Changes) -> Config:
    """`scripts/bundle.py` gives it the tokenizer and the splitter of the compact pipeline."""
    config = generated(replace(settings, frozen=True))
    del config["components"]["stack_splitter"]
    config["nlp"]["pipeline"].remove("stack_splitter")
    shared = {
        f"{TRANSFORMER}.revision": revision,
        "nlp.tokenizer.learn_rules": False,
        "corpora.dev.gold_sentences": True,
        "training.score_weights.sents_f": None,
        "training.optimizer.use_averages": True,
    }
    return edited(config, shared | training(patience=0, eval_frequency=400) | changes)


def with_web_text(clean: Config) -> Config:
    """A short second run, because the transformer must read each augmented sentence anew."""
    config = clean.copy()
    config["paths"]["base"] = "training/en-trf/model-last"
    changes = {
        "components": {name: {"source": "${paths.base}"} for name in config["components"]},
        "initialize.components": {},
        "training.optimizer.learn_rate.peak": 0.0005,
        "training.optimizer.learn_rate.warmup_steps": 30,
        AUGMENTERS: with_posts(english_base(), 0.2)["training"]["batcher"]["augmenters"],
    }
    return edited(config, changes | training(max_steps=600, eval_frequency=300))


def multilingual() -> Config:
    """`scripts/complete_multilingual.py` gives it its tokenizer, splitter and lemmatizer."""
    settings = Settings(ANY, transformer="FacebookAI/xlm-roberta-base", tokenizer="rules")
    folder = {"@readers": "stackparse.TreebankFolder.v1", "sentences_per_doc": 3}
    changes = {
        f"{ENCODER}.@architectures": "stackparse.Encoder.v2",
        f"{ENCODER}.width": 768,
        f"{ENCODER}.state_width": 320,
        f"{TRANSFORMER}.layers": [[2, 3, 4, 5], [6, 7, 8, 9]],
        f"{TRANSFORMER}.dropout": 0.1,
        "components.stack_tagger.tag_head": None,
        "components.stack_tagger.heads": {"upos": 1.0, "feats": 0.6},
        "components.stack_tagger.model.hidden_width": 256,
        "components.stack_parser.model.lstm_width": 384,
        "components.stack_parser.model.arc_width": 224,
        "corpora.train": folder | {"path": "${paths.train}", "balance": 0.4},
        "corpora.dev": folder | {"path": "${paths.dev}"},
        "initialize.after_init": {
            "@callbacks": "stackparse.initialize_on_stream.v1",
            "corpus": "${corpora.train}",
        },
        "training.batcher.size": 1500,
        "training.optimizer.L2": 0.05,
        "training.optimizer.use_averages": False,
        "training.score_weights.lemma_acc": None,
        "training.score_weights.tag_acc": None,
        AUGMENTERS: {
            "lower": augmenter("lower_case", level=0.03),
            "unended": augmenter("no_final_punctuation", level=0.04, rate=0.8),
            "web": augmenter("web_tokens", level=0.1, rate=0.1),
            "unnamed": augmenter("unnamed_treebank", level=0.15),
        },
    }
    changes |= training(dropout=0.2, max_steps=3200, eval_frequency=1600, before_to_disk=None)
    config = accurate(settings, "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089", changes)
    del config["components"]["lemmatizer"]
    config["nlp"]["pipeline"].remove("lemmatizer")
    config["system"]["language"] = ANY
    config["components"]["stack_tagger"]["split_features"] = True
    told = {"treebanks": [ANY, *LANGUAGES], "treebank": "${system.language}"}
    config["components"]["stack_encoder"]["model"] |= told
    return config


def with_short_sentences(first: Config) -> Config:
    """A second run, on the corpus that `scripts/short_sentences.py` makes."""
    config = first.copy()
    config["paths"]["base"] = "training/xx/model-last"
    changes = {
        "components": {name: {"source": "${paths.base}"} for name in config["components"]},
        "initialize.after_init": None,
        "system.seed": 1,
        "training.optimizer.learn_rate.peak": 0.0015,
        "training.optimizer.learn_rate.warmup_steps": 100,
    }
    return edited(config, changes | training(dropout=0.25, max_steps=3800, eval_frequency=1900))


def configs() -> dict[str, str]:
    made = {variant: render_config(Settings("en", variant, narrow=False)) for variant in VARIANTS}
    made["transformer"] = render_config(Settings("en", transformer="google-bert/bert-base-cased"))
    made["zh-basic"] = render_config(Settings("zh", "basic"))
    made["zh-peoples-daily"] = render_config(Settings("zh", tagsets=PEOPLES_DAILY, narrow=False))
    roberta = replace(ENGLISH, transformer="FacebookAI/roberta-base")
    lower_case = {"lower": augmenter("lower_case", level=0.15)}
    two_treebanks = replace(
        ALL_GERMAN,
        transformer="deepset/gbert-base",
        treebanks={name: f"corpus/de-{name}-most.conllu" for name in ("gsd", "pud")},
        treebank_weights={"gsd": 1.5},
    )
    changed = {
        "en-base": english_base(),
        "en-bundled": english_student(),
        "xx": multilingual(),
        "de": german(),
        "de-bundled": german_student(),
        "en-trf": accurate(
            roberta, "e2da8e2f811d1448a5b465c236feacd80ffbac7b", training(dropout=0.22)
        ),
        "de-trf": accurate(
            two_treebanks,
            "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a",
            training(dropout=0.25, max_steps=1200)
            | {
                f"{TRANSFORMER}.layers": [[1, 2, 3], [4, 5, 6], [7, 8, 9, 10]],
                f"{TRANSFORMER}.dropout": 0.25,
                "components.stack_parser.model.lstm_width": 320,
                "components.stack_parser.model.arc_width": 192,
                AUGMENTERS: lower_case,
            },
        ),
    }
    changed["en-trf-web"] = with_web_text(changed["en-trf"])
    changed["xx-short"] = with_short_sentences(changed["xx"])
    made |= {name: config.to_str() + "\n" for name, config in changed.items()}
    made["ptb"] = NOT_RUN + render_config(Settings("en", size="paper"))
    chinese = generated(Settings("zh", size="paper", tagsets=PEOPLES_DAILY))
    # The patience is the paper's 100 epochs, in steps of 5,000 words.
    for name, patience in (("conll2009", 12_000), ("ctb7", 21_000)):
        made[name] = NOT_RUN + edited(chinese, training(patience=patience)).to_str() + "\n"
    return made


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in configs().items():
        (FOLDER / f"{name}.cfg").write_text(text, encoding="utf-8")
