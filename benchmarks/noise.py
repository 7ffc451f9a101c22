"""UPOS accuracy and LAS of pipelines on a treebank that is given each fault of web text in turn.

usage: noise.py GOLD MODEL...
"""

import random
import sys

import spacy
from spacy.training import Example

from spacy_stackparse.loading import load_model
from spacy_stackparse.training.data import augmenters
from spacy_stackparse.training.data.readers import create_reader, make_example

FAULTS = {
    "none": augmenters.lower_case(0),
    "lower case": augmenters.lower_case(1),
    "upper case": augmenters.upper_case(1),
    "title case": augmenters.title_case(1),
    "typos in a tenth of the longer words": augmenters.typos(1, 0.1),
    "a tenth of them stretched": augmenters.stretched_letters(1, 0.1),
    "no final punctuation": augmenters.no_final_punctuation(1, 1),
    "other quotes and dashes": augmenters.varied_punctuation(1),
    "emoji, @names and hashtags": augmenters.web_tokens(1, 0.5),
}


def main(gold: str, *models: str) -> None:
    blank = spacy.blank("en")
    clean = list(create_reader(gold)(blank))
    pipelines = [load_model(model) for model in models]
    print("| Fault |", " | ".join(f"{model}: UPOS, LAS" for model in models), "|")
    for name, augment in FAULTS.items():
        random.seed(0)
        noisy = [changed.reference for example in clean for changed in augment(blank, example)]
        cells = []
        for nlp in pipelines:
            docs = nlp.pipe(make_example(reference).predicted for reference in noisy)
            examples = [Example(*pair) for pair in zip(docs, noisy, strict=True)]
            scores = nlp.get_pipe("stack_tagger").score(examples)
            scores |= nlp.get_pipe("stack_parser").score(examples)
            cells.append(f"{100 * scores['pos_acc']:.1f}, {100 * scores['dep_las']:.1f}")
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
