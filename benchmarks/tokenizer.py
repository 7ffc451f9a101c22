"""Milliseconds to tokenise long runs of characters, beside spaCy's own rules.

usage: tokenizer.py [PIPELINE]
"""

import sys
import time
from collections.abc import Callable

from common import use_one_core

RUNS = {
    "great!!!…Thanks": lambda n: "great" + "!" * n + "Thanks",
    "great!!!…": lambda n: "great" + "!" * n,
    "a?.?.?.…b": lambda n: "a" + "?." * (n // 2) + "b",
    "a...…b": lambda n: "a" + "." * n + "b",
    "a---…b": lambda n: "a" + "-" * n + "b",
    "a)))…": lambda n: "a" + ")" * n,
    "a:::…b": lambda n: "a" + ":" * n + "b",
    "a—a—a—…": lambda n: "a—" * (n // 2),
    "Emoji": lambda n: "😂" * n,
    "Soft hyphens": lambda n: "a\u00ad" * (n // 2),
}
LENGTHS = (2000, 4000)


def milliseconds(tokenizer: Callable, text: str) -> float:
    start = time.process_time()
    tokenizer(text)
    return 1000 * (time.process_time() - start)


def main(name: str = "en") -> None:
    use_one_core()
    import spacy

    import spacy_stackparse

    nlp = spacy_stackparse.load(name) if name in ("en", "de") else spacy.load(name)
    tokenizers = {"Ours": nlp.tokenizer, "spaCy": spacy.blank(nlp.vocab.lang).tokenizer}
    print("| Run |", *(f"{who}, {n:,} |" for who in tokenizers for n in LENGTHS))
    print("|---" * (1 + len(tokenizers) * len(LENGTHS)) + "|")
    for run, make in RUNS.items():
        times = (milliseconds(t, make(n)) for t in tokenizers.values() for n in LENGTHS)
        print(f"| `{run}` |", *(f"{ms:,.0f} |" for ms in times))


if __name__ == "__main__":
    main(*sys.argv[1:])
