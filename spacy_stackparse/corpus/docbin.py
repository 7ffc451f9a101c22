"""spaCy's binary `.spacy` files. The format is one compressed block, so it can't stream."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from spacy.attrs import HEAD
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import InputError
from ..migrations import check_format
from ..syntax.noun_chunks import keep_chunks_in_docbins
from ..syntax.trees import never_reach_a_root
from .docs import SOURCE, restore_boundaries
from .files import Source, read_bytes, source_name
from .options import Options


def read(path: Source, options: Options, vocab: Vocab) -> Iterator[Doc]:
    keep_chunks_in_docbins()
    source = source_name(path)
    with read_bytes(path) as stream:
        content = stream.read()
    try:
        docs = DocBin(store_user_data=True).from_bytes(content)
    except (ValueError, KeyError, TypeError, zlib.error):
        raise InputError(f"{source} is not a .spacy file, or it is damaged.") from None
    for number, doc in enumerate(docs.get_docs(vocab), 1):
        check_format(source, doc.user_data.get(SOURCE, {}).get("version", 0))
        if never_reach_a_root(np.arange(len(doc)) + doc.to_array(HEAD).astype(np.int64)).any():
            raise InputError(f"{source}, Doc {number}: the heads form a cycle.")
        restore_boundaries(doc)
        yield doc


def to_bytes(docs: Iterable[Doc]) -> bytes:
    keep_chunks_in_docbins()
    return DocBin(store_user_data=True, docs=docs).to_bytes()
