"""Regenerate `configs/` from the template. A test checks that the two agree."""

import re
from dataclasses import replace
from pathlib import Path

from spacy_stackparse.configuring.config import VARIANTS, Settings, render_config

FOLDER = Path(__file__).parents[1] / "configs"
NOT_RUN = "# Never run on this corpus, which needs a licence. See docs/licensed-treebanks.md.\n"
PEOPLES_DAILY = {"pku": "corpus/peoples-daily.pos"}
EMPIRIST = {"ibk": "corpus/de-empirist-train.conllu"}
ALL_OF_EMPIRIST = {"ibk": "corpus/de-empirist-all.conllu"}
COMPONENTS = ("stack_splitter", "stack_encoder", "lemmatizer", "stack_tagger", "stack_parser")
IBK_WEB_TAGS = '{"ibk": {"emoji": "EMOIMG", "mention": "ADR", "hashtag": "HST", "link": "URL"}}'
ARK = {"ark": "columns:assets/oct27.train"}
LOWER = 'lower = {"@augmenters": "stackparse.lower_case.v1", "level": 0.15}'
UMLAUTS = (
    'umlauts = {"@augmenters": "stackparse.no_diacritics.v1", "level": 0.05, "spell_out": true}'
)
POSTS = 'posts = {"@augmenters": "stackparse.social_posts.v1", "level": 0.08}'


def edited(config: str, changes: dict[str, str]) -> str:
    for old, new in changes.items():
        config, count = re.subn(old, new, config, flags=re.MULTILINE)
        assert count, f"The template no longer has {old}."
    return config


def teacher(settings: Settings, depth: int, steps: int, augmenters: str) -> str:
    """The transformer is frozen and cached, which a CPU can afford. Augmenters miss the cache."""
    return edited(
        render_config(settings),
        {
            "^width = 672": "width = 800",
            "^width = 256": "width = 384",
            "^mask_rate = .*": "mask_rate = 0.0",
            "^lr_scale = .*": "lr_scale = 0.0",
            "^depth = null": f"depth = {depth}",
            "^cache_mb = .*": "cache_mb = 4000",
            "^dropout = .*": "dropout = 0.2",
            "^max_steps = .*": f"max_steps = {steps}",
            "^eval_frequency = .*": f"eval_frequency = {steps // 3}",
            r"\n\[training.batcher.augmenters\]\n(.+\n)+": augmenters,
        },
    )


def english_student(base: str) -> str:
    """It goes on from the pipeline in `paths.base`, which has the same layers."""
    sources = "".join(f"[components.{name}]\nsource = ${{paths.base}}\n\n" for name in COMPONENTS)
    copied = '@callbacks = "spacy.copy_from_base_model.v1"\ntokenizer = ${paths.base}\nvocab = null'
    return edited(
        base,
        {
            r"(?s)^\[components.stack_splitter\].*?(?=^\[corpora\])": sources,
            "^vectors = null": 'base = "training/en-base-small"\nvectors = null',
            "^before_init = null\n": "",
            r"^\[initialize.tokenizer\]": f"[initialize.before_init]\n{copied}\n\n\\g<0>",
            r"(?s)\n^\[initialize.components.stack_encoder\].*": "",
            "^frozen_components = .*": 'frozen_components = ["stack_splitter"]',
            "^dropout = .*": "dropout = 0.2",
            "^max_steps = .*": "max_steps = 2300",
            "^eval_frequency = .*": "eval_frequency = 1150",
            "^peak = .*": "peak = 0.002",
            # Only the treebank's sentences are dressed as posts, and they are now a third.
            r'(social_posts.v1", "level": )0.08': r"\g<1>0.2",
        },
    )


def configs() -> dict[str, str]:
    made = {variant: render_config(Settings("en", variant)) for variant in VARIANTS}
    made["transformer"] = render_config(Settings("en", transformer="google-bert/bert-base-cased"))
    made["zh-basic"] = render_config(Settings("zh", "basic"))
    made["zh-peoples-daily"] = render_config(Settings("zh", tagsets=PEOPLES_DAILY))
    made["en-base"] = edited(
        render_config(Settings("en", tagsets=ARK)),
        {
            "^dropout = .*": "dropout = 0.3",
            "^max_steps = .*": "max_steps = 6000",
            "^patience = .*": "patience = 0",
            "^eval_frequency = .*": "eval_frequency = 400",
            "^lower = ": f"{POSTS}\nlower = ",
        },
    )
    german = Settings("de", multiword_tokens="merged", tagsets=EMPIRIST, tag_head="ibk")
    made["en-bundled"] = english_student(made["en-base"])
    made["de"] = edited(
        render_config(german),
        {
            "^max_steps = .*": "max_steps = 900",
            "^eval_frequency = .*": "eval_frequency = 300",
            "^size = .*": "size = 1000",
            "^(web = .*)}": f'{UMLAUTS}\n\\1, "tags": {IBK_WEB_TAGS}}}',
        },
    )
    made["de-bundled"] = edited(
        made["de"],
        {
            # Rarer words are left to the folded vectors, at half the bytes.
            "^min_count = .*": "min_count = 6",
            "^dropout = .*": "dropout = 0.2",
            "^max_steps = .*": "max_steps = 4000",
            "^patience = .*": "patience = 0",
            "^eval_frequency = .*": "eval_frequency = 600",
            "^size = .*": "size = 1500",
            r'(lower_case.v1", "level": )0.1': r"\g<1>0.15",
        },
    )
    made["en-teacher"] = teacher(
        Settings("en", tagsets=ARK, transformer="FacebookAI/roberta-base"),
        depth=8,
        steps=2100,
        augmenters="augmenters = null\n",
    )
    made["de-teacher"] = teacher(
        replace(german, transformer="assets/gbert-base", tagsets=ALL_OF_EMPIRIST),
        depth=9,
        steps=750,
        augmenters=f"\n[training.batcher.augmenters]\n{LOWER}\n",
    )
    made["ptb"] = NOT_RUN + render_config(Settings("en", size="paper"))
    # The patience is the paper's 100 epochs, in steps of 5,000 words.
    for name, patience in (("conll2009", 12_000), ("ctb7", 21_000)):
        config = render_config(Settings("zh", size="paper", tagsets=PEOPLES_DAILY))
        made[name] = NOT_RUN + edited(config, {"^patience = .*": f"patience = {patience}"})
    return made


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in configs().items():
        (FOLDER / f"{name}.cfg").write_text(text, encoding="utf-8")
