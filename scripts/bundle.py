"""Give a trained pipeline its name and scores, and put it into the package.

usage: bundle.py NAME PIPELINE SCORES.json
"""

import json
import shutil
import sys
from pathlib import Path

import spacy
from prepare_multilingual import treebanks

import spacy_stackparse

MAX_MEGABYTES = {"en": 15, "de": 15, "en-trf": 10, "de-trf": 10, "xx": 20}
META = {
    "en": {
        "name": "stackparse_ewt",
        "description": "English sentences, tags, lemmas and Universal Dependencies trees.",
    },
    "de": {
        "name": "stackparse_web",
        "description": "German sentences, STTS-IBK tags, lemmas and Universal Dependencies trees.",
    },
    "en-trf": {
        "name": "stackparse_ewt_trf",
        "description": "English sentences, tags, lemmas and UD trees, on a frozen RoBERTa.",
    },
    "de-trf": {
        "name": "stackparse_web_trf",
        "description": "German sentences, STTS-IBK tags, lemmas and UD trees, on a frozen GBERT.",
    },
    "xx": {
        "name": "stackparse_ud_trf",
        "description": "Tokens, tags, lemmas and UD trees in forty languages, on a frozen XLM-R.",
    },
}
SOURCES = {
    "en": {
        "UD English-EWT 2.16": "CC BY-SA 4.0",
        "CMU ARK Twitter tags 0.3": "CC BY 3.0",
        "Explosion Vectors, from en_core_web_lg 3.8.0": "CC0",
        "RoBERTa-base, in the teacher": "MIT",
        "MASC, as unlabelled text": "Free for commercial use",
        "GAP and GoEmotions, as unlabelled text": "Apache-2.0",
        "OneStopEnglish, NTREX and XQuAD, as unlabelled text": "CC BY-SA 4.0",
        "Disfl-QA, as unlabelled text": "CC BY 4.0",
    },
    "de": {
        "UD German-GSD 2.16, dev split": "CC BY-SA 4.0",
        "UD German-PUD": "CC BY-SA 3.0",
        "EmpiriST corpus 2.0, training split": "CC BY-SA 4.0",
        "de_core_news_lg 3.8.0, for its vectors and its tags of the treebanks": "MIT",
        "deepset's GBERT-base, in the teacher": "MIT",
        "Klexikon and Wikipedia, as unlabelled text": "CC BY-SA",
        "NTREX and XQuAD, as unlabelled text": "CC BY-SA 4.0",
        "Europarl, as unlabelled text": "None stated",
        "Universal Dependency Treebank 2.0, as unlabelled text": (
            "None stated for the text. Its annotation, under CC BY-NC-SA 3.0, is not used."
        ),
    },
    "en-trf": {
        "UD English-EWT 2.16": "CC BY-SA 4.0",
        "CMU ARK Twitter tags 0.3": "CC BY 3.0",
        "RoBERTa-base": "MIT",
    },
    "de-trf": {
        "UD German-GSD 2.16, dev split": "CC BY-SA 4.0",
        "UD German-PUD": "CC BY-SA 3.0",
        "EmpiriST corpus 2.0, training split": "CC BY-SA 4.0",
        "de_core_news_lg 3.8.0, for its tags of the treebanks": "MIT",
        "deepset's GBERT-base": "MIT",
    },
    "xx": {
        **{f"UD {row['name']}": row["licence"] for row in treebanks()},
        "UD English-EWT 2.16": "CC BY-SA 4.0",
        "UD German-GSD 2.16, dev split": "CC BY-SA 4.0",
        "UD German-PUD": "CC BY-SA 3.0",
        "XLM-RoBERTa-base": "MIT",
    },
}
# Each accurate pipeline has the splitter of the compact one.
SPLITTER_TEXT = {
    "en": {
        "GAP, as text for the splitter": "Apache-2.0",
        "OneStopEnglish, as text for the splitter": "CC BY-SA 4.0",
        "Disfl-QA, as text for the splitter": "CC BY 4.0",
        "MASC, as text for the splitter": "Free for commercial use",
    },
    "de": {
        "Klexikon and Wikipedia, as text for the splitter": "CC BY-SA",
        "Universal Dependency Treebank 2.0, as text for the splitter": "None stated for the text",
    },
}
SPACY_NAMES = {
    "pos_acc": "upos",
    "tag_acc": "xpos",
    "morph_acc": "ufeats",
    "lemma_acc": "lemmas",
    "dep_uas": "uas",
    "dep_las": "las",
}


def main(bundled: str, pipeline: Path, scores_path: Path) -> None:
    nlp = spacy.load(pipeline)
    scores = json.loads(scores_path.read_text(encoding="utf-8"))
    licences = SOURCES[bundled] | SPLITTER_TEXT.get(nlp.lang, {})
    sources = [{"name": name, "license": terms} for name, terms in licences.items()]
    nlp.meta.update(META[bundled], sources=sources)
    nlp.meta.update(version=spacy_stackparse.__version__, license="CC BY-SA 4.0")
    nlp.meta["performance"] = {key: round(scores[n] / 100, 4) for key, n in SPACY_NAMES.items()}
    if nlp.get_pipe_config("stack_tagger")["tag_head"] != "xpos":
        # The treebank has another tagset than `token.tag_`.
        del nlp.meta["performance"]["tag_acc"]
    nlp.config["paths"].update(train=None, dev=None)
    # These name files of the build, and `nlp.initialize` reads them when a user adds a component.
    nlp.config["initialize"].update(before_init=None, after_init=None, components={})
    target = Path(spacy_stackparse.__file__).parent / "bundled" / bundled
    shutil.rmtree(target, ignore_errors=True)
    target.parent.mkdir(exist_ok=True)
    nlp.to_disk(target)
    size = sum(path.stat().st_size for path in target.rglob("*") if path.is_file())
    print(f"Wrote {target}: {size / 1e6:.1f} MB.")
    if size > 1e6 * MAX_MEGABYTES[bundled]:
        sys.exit("That is too large. Fold fewer vectors.")


if __name__ == "__main__":
    main(sys.argv[1], *map(Path, sys.argv[2:]))
