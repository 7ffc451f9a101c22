"""The share of a treebank's errors in the sentences that `review` picks, against chance.

usage: review.py GOLD [MODEL]
An error is a word with a wrong UPOS, head or relation.
"""

import sys

import numpy as np

from spacy_stackparse.corpus.sentence import Word
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.evaluation.review import worth
from spacy_stackparse.evaluation.systems import predict, read_gold
from spacy_stackparse.loading import load_model

DRAWS = 1000


def decisions(word: Word) -> tuple[str, int | None, str]:
    return word.upos, word.head, word.deprel.partition(":")[0]


def main(path: str, model: str = "en") -> None:
    gold = read_gold(Corpus(path))
    parsed = list(predict(load_model(model), gold, raw=False))
    sizes = np.array([len(sentence.words) for sentence in gold])
    pairs = (zip(a.words, b.words, strict=True) for a, b in zip(gold, parsed, strict=True))
    errors = np.array([sum(decisions(a) != decisions(b) for a, b in words) for words in pairs])
    ranking = np.argsort([-worth(sentence) for sentence in parsed])
    generator = np.random.default_rng(0)
    for top in (50, 100, 200):
        words = sizes[ranking[:top]].sum()
        # Errors accumulate along each random order, which is cut at the same number of words.
        orders = (generator.permutation(len(gold)) for _ in range(DRAWS))
        chance = np.mean([np.interp(words, sizes[o].cumsum(), errors[o].cumsum()) for o in orders])
        print(
            f"--top {top}: {words / sizes.sum():.1%} of the words, "
            f"{errors[ranking[:top]].sum() / errors.sum():.1%} of the errors; "
            f"at random {chance / errors.sum():.1%}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
