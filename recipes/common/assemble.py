"""Join a trained network with its tokenizer and splitter, and make it small and fast."""

import shutil
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import numpy as np
import spacy
import typer
from corpora import read
from pruning import pruned
from rare_fused_forms import add_rare_forms
from score import stackparse
from spacy.language import Language

from spacy_stackparse.corpus.docs import sentences_to_doc
from spacy_stackparse.doc.keys import TREEBANK
from spacy_stackparse.languages import ANY
from spacy_stackparse.ml.network import network_of
from spacy_stackparse.ml.weights import Weights
from spacy_stackparse.training.data.readers import create_reader
from spacy_stackparse.training.data.treebanks import create_treebank_folder

EARLIER_SHARE = 0.3


def join(nlp: Language, parts: Language) -> None:
    """Give it the other pipeline's tokenizer and components, in the place of its own."""
    nlp.config["nlp"]["tokenizer"] = parts.config["nlp"]["tokenizer"]
    nlp.tokenizer = parts.tokenizer
    # spaCy warns that the parts lack the network's vectors, which they don't read.
    warnings.filterwarnings("ignore", r"\[W113\]")
    for name in parts.pipe_names:
        if name in nlp.pipe_names:
            nlp.remove_pipe(name)
        place = {"first": True} if name == "stack_splitter" else {"after": "stack_tagger"}
        nlp.add_pipe(name, source=parts, **place)
        # Sourcing fills in the variables, among them the language that a component is told.
        nlp.get_pipe_config(name).update(parts.get_pipe_config(name))


def blend_in(nlp: Any, earlier: Any) -> None:
    """Average the networks with an earlier state of theirs, which undoes some of their drift."""
    for name in ("stack_encoder", "stack_tagger", "stack_parser"):
        network, old = (network_of(each.get_pipe(name).model) for each in (nlp, earlier))
        arrays = dict(network.weights.in_precision(np.float32).arrays)
        for key, array in old.weights.arrays.items():
            if array.dtype.kind == "f":
                arrays[key] = arrays[key] + EARLIER_SHARE * (array - arrays[key])
        network.weights = Weights(network.sizes, arrays)


def learn_lemmas(nlp: Any, treebanks: list[Path]) -> None:
    sentences = (sentence for path in treebanks for sentence in read(path))
    docs = (sentences_to_doc(nlp.vocab, [sentence], lossless=False) for sentence in sentences)
    nlp.get_pipe("lemmatizer").read_treebank(docs, nlp)


def learn_words(nlp: Any, treebank: Path) -> None:
    """A folder has a treebank for each language, which also says what features a UPOS has."""
    if "stack_words" in nlp.pipe_names:
        nlp.remove_pipe("stack_words")
    is_folder = treebank.is_dir()
    table = nlp.add_pipe("stack_words", config={"language": ANY if is_folder else None})
    examples = list((create_treebank_folder if is_folder else create_reader)(treebank)(nlp))
    table.initialize(lambda: examples)
    for name, forms in table.tables.items():
        docs = (
            eg.reference for eg in examples if eg.predicted.user_data.get(TREEBANK, ANY) == name
        )
        add_rare_forms(forms, name if is_folder else nlp.lang, docs)
    if is_folder:
        nlp.get_pipe_config("stack_words")["language"] = "${system.language}"
        nlp.get_pipe("stack_tagger").learn_features(examples)


def main(
    network: Path,
    out: Path,
    blend: Annotated[Path | None, typer.Option(help="An earlier state, to average with.")] = None,
    tokens: Annotated[Path | None, typer.Option(help="The tokenizer and splitter.")] = None,
    settings: Annotated[
        Path | None, typer.Option(help="The config that the components were first trained by.")
    ] = None,
    lemmas: Annotated[
        list[Path] | None, typer.Option(help="A treebank whose lemmas to remember. Repeatable.")
    ] = None,
    words: Annotated[
        Path | None, typer.Option(help="The treebank, or folder of them, that spells fused forms.")
    ] = None,
    fold_vectors: Annotated[int, typer.Option(help="How many static vectors to keep.")] = 1,
    prune: Annotated[
        Path | None, typer.Option(help="Narrow the tagger and parser, to fit this treebank.")
    ] = None,
    calibrate: Annotated[Path | None, typer.Option(help="Gold data that it hasn't seen.")] = None,
) -> None:
    """The options take effect in this order. OUT is replaced."""
    nlp = spacy.load(network)
    if blend:
        blend_in(nlp, spacy.load(blend))
    if tokens:
        join(nlp, spacy.load(tokens))
    if settings:
        for name, section in spacy.util.load_config(settings)["components"].items():
            nlp.get_pipe_config(name).update(section)
    if lemmas:
        learn_lemmas(nlp, lemmas)
    if words:
        learn_words(nlp, words)
    with TemporaryDirectory(dir=out.parent) as folder:
        joined, small = Path(folder, "joined"), Path(folder, "small")
        nlp.to_disk(joined)
        stackparse("optimize", joined, small, "--fold-vectors", fold_vectors)
        if prune:
            pruned(spacy.load(small), prune).to_disk(small)
        if calibrate:
            stackparse("calibrate", small, calibrate)
        shutil.rmtree(out, ignore_errors=True)
        small.rename(out)


if __name__ == "__main__":
    typer.run(main)
