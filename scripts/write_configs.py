"""Regenerate `configs/` from the template. A test checks that the two agree."""

from pathlib import Path

from spacy.util import CONFIG_SECTION_ORDER
from thinc.api import Config

from spacy_stackparse.training.configs import VARIANTS, Settings, render_config

FOLDER = Path(__file__).parents[1] / "configs"
NOT_RUN = "# Never run on this corpus, which needs a licence. See docs/training.md.\n"
PEOPLES_DAILY = {"pku": "corpus/peoples-daily.pos"}


def configs() -> dict[str, str]:
    made = {variant: render_config(Settings("en", variant, narrow=False)) for variant in VARIANTS}
    made["transformer"] = render_config(Settings("en", transformer="google-bert/bert-base-cased"))
    made["zh-basic"] = render_config(Settings("zh", "basic"))
    made["zh-peoples-daily"] = render_config(Settings("zh", tagsets=PEOPLES_DAILY, narrow=False))
    made["ptb"] = NOT_RUN + render_config(Settings("en", size="paper"))
    text = render_config(Settings("zh", size="paper", tagsets=PEOPLES_DAILY))
    chinese = Config(section_order=CONFIG_SECTION_ORDER).from_str(text, interpolate=False)
    # The patience is the paper's 100 epochs, in steps of 5,000 words.
    for name, patience in (("conll2009", 12_000), ("ctb7", 21_000)):
        chinese["training"]["patience"] = patience
        made[name] = NOT_RUN + chinese.to_str() + "\n"
    return made


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in configs().items():
        (FOLDER / f"{name}.cfg").write_text(text, encoding="utf-8")
