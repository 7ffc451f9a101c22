"""`stackparse.Tokenizer.v1`: spaCy's tokenizer, trained on a treebank's tokens."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from typing import Any, Literal

import srsly
from spacy import registry
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

from ..annotations import get_multiwords, register_extensions
from ..errors import InputError
from .expander import Expander, WrittenToken
from .rules import learn_rules

FORMAT_VERSION = 1


@registry.tokenizers("stackparse.Tokenizer.v1")
def create_tokenizer(
    multiword_tokens: Literal["split", "merged"] = "split", learn_rules: bool = True
) -> Callable[[Language], Tokenizer]:
    return partial(_create, multiword_tokens == "split", learn_rules)


def _create(expands: bool, learns_rules: bool, nlp: Language) -> Tokenizer:
    register_extensions()
    defaults = nlp.Defaults
    tokenizer = TreebankTokenizer(
        nlp.vocab,
        defaults.tokenizer_exceptions,
        compile_prefix_regex(defaults.prefixes).search if defaults.prefixes else None,
        compile_suffix_regex(defaults.suffixes).search if defaults.suffixes else None,
        compile_infix_regex(defaults.infixes).finditer if defaults.infixes else None,
        defaults.token_match,
        defaults.url_match,
    )
    tokenizer.expands, tokenizer.learns_rules = expands, learns_rules
    return tokenizer


class TreebankTokenizer(Tokenizer):
    expands = True
    learns_rules = True
    # Loaded from a trained one, as by `spacy.copy_from_base_model.v1`. Training leaves it alone.
    is_copy = False
    is_trained = False
    expander = Expander()

    def __call__(self, text: str) -> Doc:
        return self.expander(super().__call__(text))

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        if self.is_copy:
            return
        texts = [_written_tokens(example.reference) for example in get_examples()]
        if self.learns_rules:
            learn_rules(self, _chunks(texts))
        for token in (token for text in texts for token in text if len(token.words) > 1):
            token.by_rule = [t.text for t in super().__call__(token.form)] == token.words
        self.expander = Expander.learn(texts, self.expands)
        self.is_trained = True

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        saved = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        saved["stackparse"] = {
            "format_version": FORMAT_VERSION,
            "expander": asdict(self.expander),
            "trained": self.is_trained,
        }
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "TreebankTokenizer":
        # A stock tokenizer's bytes, which `spacy.copy_from_base_model` passes, have no such part.
        own = srsly.msgpack_loads(bytes_data).get("stackparse", {})
        if own.get("format_version", 0) > FORMAT_VERSION:
            raise InputError("A later release saved this tokenizer. Upgrade spacy_stackparse.")
        super().from_bytes(bytes_data, exclude=exclude)
        self.expander = Expander(**own.get("expander", {}))
        self.is_copy = self.is_trained = own.get("trained", bool(own))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), super().__reduce__()[1], self.__dict__


def _written_tokens(doc: Doc) -> list[WrittenToken]:
    spans = {span.start: span for span in get_multiwords(doc)}
    tokens: list[WrittenToken] = []
    end = 0
    for token in doc:
        if token.is_space:
            for last in tokens[-1:]:
                last.spaced = True
        elif token.idx < end:
            tokens[-1].words.append(token.text)
            tokens[-1].spaced = bool(token.whitespace_)
        else:
            span = spans.get(token.idx)
            form, end = (span.form, span.end) if span else (token.text, 0)
            tokens.append(WrittenToken(form, [token.text], bool(token.whitespace_)))
    return tokens


def _chunks(texts: Iterable[list[WrittenToken]]) -> Counter[tuple[str, ...]]:
    chunks: Counter[tuple[str, ...]] = Counter()
    for text in texts:
        chunk: list[str] = []
        for token in text:
            chunk += token.words if "".join(token.words) == token.form else [token.form]
            if token.spaced or token is text[-1]:
                if not any(char.isspace() for word in chunk for char in word):
                    chunks[tuple(chunk)] += 1
                chunk = []
    return chunks
