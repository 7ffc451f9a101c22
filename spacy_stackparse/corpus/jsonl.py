"""JSON lines: an object for each Doc, with "text" and optionally "id".

Annotation is spelled as by `Doc.to_json`. Tokens also have "tags" for any extra tagsets, and
"multiwords" lists the contractions.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..annotations import (
    CONFIDENCE,
    TAGS,
    TREEBANK_TAGSETS,
    MultiwordSpan,
    get_columns,
    get_multiwords,
    set_columns,
    set_multiwords,
)
from ..decoding.trees import never_reach_a_root
from ..errors import error_at
from .docs import DOC_ID
from .files import Source, read_lines, source_name
from .options import Options
from .text import Text, check_length


def read(path: Source, options: Options, vocab: Vocab) -> Iterator[Text | Doc]:
    source = source_name(path)
    for number, line in read_lines(path, options.encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (json.JSONDecodeError, RecursionError) as error:
            raise error_at(source, number, f"not JSON: {getattr(error, 'msg', error)}.") from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise error_at(source, number, 'expected an object with a string as "text".')
        check_length(len(record["text"]), source, number)
        try:
            # JSON can spell half of a surrogate pair, which no output could hold.
            if "\\ud" in line.lower():
                json.dumps(record, ensure_ascii=False).encode()
            yield (
                _to_doc(record, vocab)
                if "tokens" in record
                else Text(record["text"], source, number, record.get("id"))
            )
        except UnicodeError:
            raise error_at(source, number, "a \\u escape is half of a character.") from None
        except (ValueError, KeyError, TypeError, IndexError, AttributeError) as error:
            raise error_at(source, number, f"not a valid Doc: {error!r}.") from None


def _to_doc(record: dict[str, Any], vocab: Vocab) -> Doc:
    tokens = record["tokens"]
    # spaCy's reader refuses partial trees and derives the boundaries from the roots.
    flat = [{k: v for k, v in token.items() if k not in ("head", "dep")} for token in tokens]
    doc = Doc(vocab).from_json({**record, "tokens": flat})
    starts = doc.to_array(SENT_START)
    if any("head" in token for token in tokens):
        heads = np.array([token.get("head", i) for i, token in enumerate(tokens)], dtype=np.int64)
        if heads.min() < 0 or heads.max() >= len(doc) or never_reach_a_root(heads).any():
            raise ValueError("a head is out of range, or the heads form a cycle")
        relations = np.array([vocab.strings.add(t.get("dep", "")) for t in tokens], dtype=np.uint64)
        offsets = (heads - np.arange(len(doc))).astype(np.uint64)
        doc.from_array([HEAD, DEP], np.column_stack([offsets, relations]))
        if "sents" in record:
            doc.from_array([SENT_START], starts)
    if tagsets := {name for token in tokens for name in token.get("tags", ())}:
        set_columns(doc, TAGS, {n: [t.get("tags", {}).get(n, "") for t in tokens] for n in tagsets})
    set_multiwords(doc, [MultiwordSpan(**span) for span in record.get("multiwords", ())])
    if "id" in record:
        doc.user_data[DOC_ID] = record["id"]
    return doc


def write(docs: Iterable[Doc], options: Options) -> Iterator[str]:
    for doc in docs:
        record = doc.to_json()
        for token, entry in zip(doc, record["tokens"], strict=True):
            if not token.has_dep() and token.head == token:
                # To any reader, a token that is its own head is a root.
                entry.pop("head", None)
                entry.pop("dep", None)
        for name, tags in get_columns(doc, TAGS).items():
            if name not in TREEBANK_TAGSETS:
                for entry, tag in zip(record["tokens"], tags, strict=True):
                    entry.setdefault("tags", {})[name] = tag
        for name, values in get_columns(doc, CONFIDENCE).items() if options.confidence else ():
            if name == "sentence":
                for sentence, entry in zip(doc.sents, record["sents"], strict=True):
                    entry["confidence"] = round(sentence._.confidence, 4)
            else:
                for entry, value in zip(record["tokens"], values, strict=True):
                    entry[f"{name}_confidence"] = round(float(value), 4)
        if spans := get_multiwords(doc):
            record["multiwords"] = [span._asdict() for span in spans]
        if DOC_ID in doc.user_data:
            record = {"id": doc.user_data[DOC_ID], **record}
        yield json.dumps(record, ensure_ascii=False) + "\n"
