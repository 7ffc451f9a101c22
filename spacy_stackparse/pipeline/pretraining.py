"""`init_tok2vec`, which replaces an encoder's lexicon along with its weights."""

import warnings
from pathlib import Path

from spacy.language import Language
from thinc.api import Model

from ..errors import InputError

_MIN_SHARE_OF_CHARACTERS = 0.5


def check_pretrained_lexicon(nlp: Language, name: str, encoder: Model) -> None:
    """Call it once `encoder` has the lexicon of the training data."""
    config = nlp.config.interpolate()
    path, pretraining = config["initialize"].get("init_tok2vec"), config.get("pretraining")
    if not (path and pretraining and pretraining.get("component") == name and Path(path).is_file()):
        return
    own, loaded = encoder.attrs["lexicon"], encoder.copy().from_disk(path).attrs["lexicon"]
    if len(own.chars.keys() & loaded.chars.keys()) < _MIN_SHARE_OF_CHARACTERS * len(own.chars):
        raise InputError(
            f"init_tok2vec would replace the lexicon of '{name}', {len(own.words):,} words, by the "
            f"{len(loaded.words):,} of {path}. `spacy pretrain` can't pretrain this encoder, since "
            "it shows it no corpus to take words from. Use word vectors, a transformer or "
            "`stackparse distill` to learn from raw text."
        )
    if lost := own.words.keys() - loaded.words.keys():
        warnings.warn(
            f"init_tok2vec replaces the lexicon of '{name}' by that of {path}, which lacks "
            f"{len(lost):,} of the training data's {len(own.words):,} words.",
            stacklevel=1,
        )
