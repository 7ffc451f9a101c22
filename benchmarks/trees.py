"""What UD's rules and projective decoding change: accuracy, valid sentences and time.

usage: trees.py [MODEL]
It parses the gold words and sentences of EWT dev and GUM dev, and needs `udtools`.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from common import ASSETS, use_one_core

SETTINGS = {
    "Without the rules": {"ud_rules": False, "projective": False},
    "With the rules": {"ud_rules": True, "projective": False},
    "With the rules, projective": {"ud_rules": True, "projective": True},
}


def invalid_sentences(path: Path) -> set[str]:
    command = [sys.executable, "-c", "from udtools.cli import main; main()", "--lang", "en"]
    run = subprocess.run([*command, "--max-err", "0", path], capture_output=True, text=True)
    return set(re.findall(r"Sent (\S+?)[ \]].*\[L\d (?!WARNING)", run.stdout + run.stderr))


def main(model: str = "en") -> None:
    use_one_core()
    from spacy_stackparse.corpus import read_docs, write_docs
    from spacy_stackparse.corpus.docs import doc_to_sentences, words_to_doc
    from spacy_stackparse.loading import load_model

    nlp = load_model(model)
    parser, enhancer = nlp.get_pipe("stack_parser"), nlp.create_pipe("stack_enhancer")
    print("| Treebank | Decoding | LAS | Valid sentences | Microseconds a word |")
    for treebank in ("ewt", "gum"):
        docs = read_docs(ASSETS / f"en_{treebank}-ud-dev.conllu")
        gold = [sentence for doc in docs for sentence in doc_to_sentences(doc)]
        words = [word for sentence in gold for word in sentence.words]
        for name, settings in SETTINGS.items():
            for setting, value in settings.items():
                setattr(parser, setting, value)
            inputs = [words_to_doc(nlp.vocab, [sentence]) for sentence in gold]
            start = process_time()
            parsed = list(nlp.pipe(inputs))
            cost = 1e6 * (process_time() - start) / len(words)
            found = [w for doc in parsed for s in doc_to_sentences(doc) for w in s.words]
            right = sum(
                (a.head, a.deprel.partition(":")[0]) == (b.head, b.deprel.partition(":")[0])
                for a, b in zip(words, found, strict=True)
            )
            with TemporaryDirectory() as folder:
                write_docs(parsed, path := Path(folder, "parsed.conllu"))
                valid = 1 - len(invalid_sentences(path)) / len(gold)
            las = 100 * right / len(words)
            print(f"| {treebank} | {name} | {las:.2f} | {valid:.1%} | {cost:.0f} |")
        start = process_time()
        list(enhancer.pipe(parsed))
        cost = 1e6 * (process_time() - start) / len(words)
        print(f"| {treebank} | stack_enhancer | | | {cost:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
