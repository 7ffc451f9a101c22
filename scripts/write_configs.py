"""Regenerate `configs/` from the template. A test checks that the two agree."""

from pathlib import Path

from spacy_stackparse.training.config import VARIANTS, Settings, render_config

FOLDER = Path(__file__).parents[1] / "configs"
NOT_RUN = "# Never run on this corpus, which needs a licence. See docs/licensed-treebanks.md.\n"
PEOPLES_DAILY = {"pku": "corpus/peoples-daily.pos"}
EMPIRIST = {"ibk": "corpus/de-empirist-train.conllu"}
UMLAUTS = (
    'umlauts = {"@augmenters": "stackparse.no_diacritics.v1", "level": 0.05, "spell_out": true}'
)
POSTS = 'posts = {"@augmenters": "stackparse.social_posts.v1", "level": 0.08}'


def configs() -> dict[str, str]:
    made = {variant: render_config(Settings("en", variant)) for variant in VARIANTS}
    made["transformer"] = render_config(Settings("en", transformer="google-bert/bert-base-cased"))
    made["zh-basic"] = render_config(Settings("zh", "basic"))
    made["zh-peoples-daily"] = render_config(Settings("zh", tagsets=PEOPLES_DAILY))
    made["en-bundled"] = (
        render_config(Settings("en", tagsets={"ark": "columns:assets/oct27.train"}))
        .replace("dropout = 0.25", "dropout = 0.3")
        .replace("max_steps = 4000", "max_steps = 6000")
        .replace("patience = 1600", "patience = 0")
        .replace("eval_frequency = 200", "eval_frequency = 400")
        .replace("\nlower = ", f"\n{POSTS}\nlower = ")
    )
    german = Settings("de", multiword_tokens="merged", tagsets=EMPIRIST, tag_head="ibk")
    made["de"] = (
        render_config(german)
        .replace("max_steps = 4000", "max_steps = 900")
        .replace("eval_frequency = 200", "eval_frequency = 300")
        .replace("size = 2000", "size = 1000")
        .replace("\nweb = ", f"\n{UMLAUTS}\nweb = ")
    )
    made["ptb"] = NOT_RUN + render_config(Settings("en", size="paper"))
    # The patience is the paper's 100 epochs, in steps of 5,000 words.
    for name, patience in (("conll2009", 12_000), ("ctb7", 21_000)):
        config = render_config(Settings("zh", size="paper", tagsets=PEOPLES_DAILY))
        made[name] = NOT_RUN + config.replace("patience = 19000", f"patience = {patience}")
    return made


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in configs().items():
        (FOLDER / f"{name}.cfg").write_text(text, encoding="utf-8")
