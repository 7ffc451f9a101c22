"""Give a trained pipeline's lemmatizer the lemmas and habits of a treebank, without training.

usage: learn_lemmas.py PIPELINE CORPUS...
`spacy train` does the same when it starts. This is for a pipeline that was trained by 0.1.0, or
whose training data had a teacher's lemmas. Only the file `treebank` of the lemmatizer is written.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy

from spacy_stackparse.corpus.docs import sentences_to_doc
from spacy_stackparse.corpus.streams import Corpus
from spacy_stackparse.pipeline.lemmatizer import StackLemmatizer


def main(pipeline: Path, *corpora: Path) -> None:
    nlp = spacy.load(pipeline)
    name, lemmatizer = next((n, c) for n, c in nlp.pipeline if isinstance(c, StackLemmatizer))
    sentences = (sentence for path in corpora for sentence in Corpus(path).sentences())
    docs = (sentences_to_doc(nlp.vocab, [sentence], lossless=False) for sentence in sentences)
    lemmatizer.read_treebank(docs, nlp)
    with TemporaryDirectory() as folder:
        lemmatizer.to_disk(folder, exclude=["vocab", "model"])
        size = (pipeline / name / "treebank").write_bytes(Path(folder, "treebank").read_bytes())
    print(f"Wrote {pipeline / name / 'treebank'}: {size / 1000:.0f} kB.")
    later = nlp.pipe_names[nlp.pipe_names.index(name) :]
    if any("token.pos" in nlp.get_pipe_meta(component).assigns for component in later):
        print(f"In config.cfg, move '{name}' after the tagger, so that it can read the tags.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
