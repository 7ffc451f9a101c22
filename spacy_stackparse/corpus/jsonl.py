"""JSON records, one a line or in a list: an object for each Doc, with "text" and any other keys.

Annotation is spelled as by `Doc.to_json`. Tokens also have "tags" for any extra tagsets and "deps"
for an enhanced graph. Those that aren't one word as written have "words", and "multiwords" lists
the runs of tokens that were written as one.
"""

import json
import re
from collections.abc import Iterable, Iterator
from math import isnan
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..doc import (
    CONFIDENCE,
    TAGS,
    TREEBANK_TAGSETS,
    MultiwordSpan,
    Part,
    get_columns,
    get_multiwords,
    get_parts,
    named_language,
    read_graph,
    sentence_confidence,
    set_columns,
    set_graph,
    set_multiwords,
    set_parts,
    token_words,
)
from ..errors import InputError, error_at, warn
from ..syntax.noun_chunks import offer_chunks
from ..syntax.trees import never_reach_a_root
from .docs import root_labels, set_root_labels
from .files import Source, read_lines, source_name
from .options import Options
from .origin import keep_record, record_of, with_language
from .text import Text, check_length

_DOC_KEYS = {"tokens", "sents", "ents", "cats", "spans", "multiwords"}
_SPACE = re.compile(r"\s*")


def read(path: Source, options: Options, vocab: Vocab) -> Iterator[Text | Doc]:
    source = source_name(path)
    for number, line in read_lines(path, options.encoding):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise error_at(source, number, _not_json(error)) from None
        yield _to_item(record, line, source, number, options, vocab)


def read_list(path: Source, options: Options, vocab: Vocab) -> Iterator[Text | Doc]:
    """Objects without a list around them are read too: JSON lines are often named `.json`."""
    source, decoder = source_name(path), json.JSONDecoder()
    data = "\n".join(line for _, line in read_lines(path, options.encoding, limit=-1))
    at = _skip_space(data, 0)
    in_list = data.startswith("[", at)
    at, counted, number = _skip_space(data, at + in_list), 0, 1
    try:
        while not data.startswith("]", at) if in_list else at < len(data):
            record, end = decoder.raw_decode(data, at)
            number, counted = number + data.count("\n", counted, at), at
            item = record, data[at:end], source, number
            at = _skip_space(data, end)
            if in_list and not data.startswith((",", "]"), at):
                raise json.JSONDecodeError("Expecting ',' or ']'", data, at)
            at = _skip_space(data, at + (in_list and data[at] == ","))
            yield _to_item(*item, options, vocab)
        if in_list and (at := _skip_space(data, at + 1)) < len(data):
            raise json.JSONDecodeError("Extra data", data, at)
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise error_at(source, getattr(error, "lineno", number), _not_json(error)) from None


def _skip_space(data: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(data, at)) else at


def _not_json(error: Exception) -> str:
    return f"not JSON: {getattr(error, 'msg', error)}."


def _to_item(
    record: Any, written: str, source: str, number: int, options: Options, vocab: Vocab
) -> Text | Doc:
    wanted = options.text_column or "text"
    if not isinstance(record, dict):
        raise error_at(source, number, f'expected an object with a string as "{wanted}".')
    key = next((k for k in (wanted, *record) if k in record and k.lower() == wanted.lower()), None)
    if key is None:
        cause = f'the object has no "{wanted}". It has: {", ".join(list(record)[:10])}.'
        raise error_at(source, number, f"{cause} Name the key with --text-column.")
    # Python's own `json` writes an empty cell of pandas as NaN.
    if record[key] is None or (isinstance(record[key], float) and isnan(record[key])):
        record[key] = ""
    if not isinstance(record[key], str):
        raise error_at(source, number, f'expected an object with a string as "{key}".')
    check_length(len(record[key]), source, number)
    # JSON can spell half of a surrogate pair, which no output could hold.
    if "\\ud" in written.lower() and re.search(
        "[\ud800-\udfff]", json.dumps(record, ensure_ascii=False)
    ):
        raise error_at(source, number, "a \\u escape is half of a character.")
    text, name = record.pop(key), record.pop("id", None)
    if not _are_a_docs(record.get("tokens"), text):
        return Text(text, source, number, name, record)
    own = {key: record.pop(key) for key in _DOC_KEYS & record.keys()}
    try:
        doc = _to_doc({**own, "text": text}, vocab)
    except (ValueError, KeyError, TypeError, IndexError, AttributeError, OverflowError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise error_at(source, number, f"not a valid Doc: {cause}.") from None
    keep_record(doc, name, record)
    return doc


def _are_a_docs(tokens: Any, text: str) -> bool:
    """Whether `Doc.to_json` wrote them. Any other "tokens" are a key like the rest."""
    if not isinstance(tokens, list):
        return False
    keys = {"id", "start", "end"}
    return all(isinstance(t, dict) and t.keys() >= keys for t in tokens) if tokens else not text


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
    set_parts(
        doc, {i: _parts(t["words"], i, len(doc)) for i, t in enumerate(tokens) if "words" in t}
    )
    if any("deps" in token for token in tokens):
        graph = [[(int(head), str(name)) for head, name in t.get("deps", ())] for t in tokens]
        if any(not 0 <= head < len(doc) for arcs in graph for head, _ in arcs):
            raise ValueError('a head in "deps" is out of range')
        set_graph(doc, graph)
    set_root_labels(doc, [token.get("root_label", "") for token in tokens])
    offer_chunks(doc)
    return doc


def _parts(words: list[dict[str, Any]], token: int, size: int) -> list[Part]:
    parts = [Part(**word | {"head": word["head"] - token}) for word in words]
    if any(list(map(type, part)) != list(map(type, Part(""))) or not part.form for part in parts):
        raise ValueError('a value in "words" is empty or of the wrong type')
    if sum(part.is_main for part in parts) != 1:
        raise ValueError('a token needs one main word among its "words"')
    if any(not 0 <= token + part.head < size for part in parts):
        raise ValueError('a head in "words" is out of range')
    return parts


def write(docs: Iterable[Doc], options: Options) -> Iterator[str]:
    for doc in docs:
        record = doc.to_json()
        for token, entry, label in zip(doc, record["tokens"], root_labels(doc), strict=True):
            if label and token.dep_ == "ROOT":
                entry["root_label"] = label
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
                    if (confidence := sentence_confidence(sentence)) is not None:
                        entry["confidence"] = round(confidence, 4)
            else:
                for entry, value in zip(record["tokens"], values, strict=True):
                    if not isnan(value):
                        entry[f"{name}_confidence"] = round(float(value), 4)
        for entry, arcs in zip(record["tokens"], read_graph(doc) or (), strict=False):
            entry["deps"] = [[int(head), relation] for head, relation in arcs]
        for i, parts in get_parts(doc).items():
            record["tokens"][i]["words"] = [
                word._asdict() | {"head": word.head.i, "is_main": part.is_main}
                for word, part in zip(token_words(doc[i]), parts, strict=True)
            ]
        if spans := get_multiwords(doc):
            record["multiwords"] = [span._asdict() for span in spans]
        given = with_language(record_of(doc), named_language(doc))
        for key in sorted(given.keys() & record.keys()):
            warn(f"The input's \"{key}\" is replaced by the analysis's key of that name.")
        yield json.dumps(given | record, ensure_ascii=False) + "\n"


def write_list(docs: Iterable[Doc], options: Options) -> Iterator[str]:
    yield "["
    for number, line in enumerate(write(docs, options)):
        yield "," * bool(number) + "\n" + line.removesuffix("\n")
    yield "\n]\n"
