"""What this package keeps in `Doc.user_data`, and the extension attributes that read it.

Values are stored in one table a Doc, because writing an extension costs microseconds a token.
"""

from .columns import (
    attribute_of,
    get_columns,
    read_graph,
    read_tags,
    set_columns,
    set_graph,
    token_values,
)
from .extensions import named_language, register_extensions, sentence_confidence, to_json
from .keys import CONFIDENCE, DISTRIBUTIONS, GRAPH, MULTIWORDS, STATES, TAGS, TAGS_ONLY
from .multiwords import MultiwordSpan, get_multiwords, set_multiwords, text_length
from .tags import NO_FEATURES, TREEBANK_TAGSETS
from .words import Part, Parts, get_parts, respelled_forms, set_parts, token_words

__all__ = [
    "CONFIDENCE",
    "DISTRIBUTIONS",
    "GRAPH",
    "MULTIWORDS",
    "NO_FEATURES",
    "STATES",
    "TAGS",
    "TAGS_ONLY",
    "TREEBANK_TAGSETS",
    "MultiwordSpan",
    "Part",
    "Parts",
    "attribute_of",
    "get_columns",
    "get_multiwords",
    "get_parts",
    "named_language",
    "read_graph",
    "read_tags",
    "register_extensions",
    "respelled_forms",
    "sentence_confidence",
    "set_columns",
    "set_graph",
    "set_multiwords",
    "set_parts",
    "text_length",
    "to_json",
    "token_values",
    "token_words",
]
