"""The component factories, one module each.

spaCy imports this package for every pipeline, ours or not, so the components load on first use.
"""

from .clearnlp import make_clearnlp
from .encoder import make_encoder
from .enhancer import make_enhancer
from .hmm_tagger import make_hmm_tagger
from .lemmatizer import make_lemmatizer
from .parser import make_parser
from .splitter import make_splitter
from .suffix_lemmatizer import make_suffix_lemmatizer
from .tagger import make_tagger

__all__ = [
    "make_encoder",
    "make_enhancer",
    "make_clearnlp",
    "make_hmm_tagger",
    "make_lemmatizer",
    "make_parser",
    "make_splitter",
    "make_suffix_lemmatizer",
    "make_tagger",
]
