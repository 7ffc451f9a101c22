"""`stackparse.Tokenizer.v1`: spaCy's tokenizer, trained on a treebank's tokens."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import accumulate, islice, pairwise
from typing import Any, Literal

import srsly
from spacy import registry
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex

from ..doc import register_extensions
from ..doc.whitespace import is_blank
from ..migrations import FORMAT_VERSION, check_format, upgrade_tokenizer
from ..ml.spelling import is_link
from .contractions import Contractions, WrittenToken, written_tokens
from .edits import Edit, tokenize_edited
from .expander import Expander
from .patterns import LETTERS, MOST_SIGNS, passes_over_letters, with_quick_icons
from .periods import period_edits
from .rules import learn_rules, learn_separators
from .scoring import score_words
from .typography import plain_edits, plain_text, refuse_surrogates, word_around
from .usage import usage_of

# spaCy searches all of a string for each suffix that it takes off, so a long run takes seconds.
_SUFFIX_REACH = 64
_LONG_CHUNK = re.compile(rf"(?<!\S)\S{{{MOST_SIGNS},}}")
_SIGN = re.compile(r"[\W_]")


@registry.tokenizers("stackparse.Tokenizer.v1")
def create_tokenizer(
    multiword_tokens: Literal["split", "merged"] | None = None, learn_rules: bool = True
) -> Callable[[Language], Tokenizer]:
    """spaCy's tokenizer for the language, which learns a treebank's tokens at initialisation."""

    def create(nlp: Language) -> Tokenizer:
        register_extensions()
        nlp.vocab.add_flag(is_blank, IS_SPACE)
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
        tokenizer.rewrites, tokenizer.learns_rules = multiword_tokens == "split", learn_rules
        return tokenizer

    return create


class TreebankTokenizer(Tokenizer):
    # As earlier releases did under "split": the tokens are UD's words, even in other letters.
    rewrites = False
    learns_rules = True
    # Loaded from a trained one, as by `spacy.copy_from_base_model.v1`. Training leaves it alone.
    is_copy = False
    is_trained = False
    expander = Expander()
    # A pattern for what is cut out before the other rules apply, or "".
    separators = ""

    def __call__(self, text: str) -> Doc:
        refuse_surrogates(text)
        edits = [] if text.isascii() else list(plain_edits(text, self.rules))
        return self.expander(tokenize_edited(text, edits, self._tokenize_plain), self.rewrites)

    def _tokenize_plain(self, text: str) -> Doc:
        return tokenize_edited(text, list(_long_run_edits(text)), self._tokenize_short)

    def _tokenize_short(self, text: str) -> Doc:
        edits = list(self._separator_edits(text)) if self.separators else []
        if self.learns_rules:
            edits += period_edits(text, usage_of(self.vocab.lang), self.rules)
        return tokenize_edited(text, sorted(set(edits)), super().__call__)

    def _separator_edits(self, text: str) -> Iterator[Edit]:
        for match in re.finditer(self.separators, text):
            cuts = [i for i in match.span() if 0 < i < len(text)]
            cuts = [i for i in cuts if not (text[i - 1].isspace() or text[i].isspace())]
            if cuts and not self._is_whole(word_around(text, match.start())):
                yield from (Edit(i, i, " ") for i in cuts)

    def _is_whole(self, word: str) -> bool:
        return word in self.rules or is_link(word)

    def find_suffix(self, string: str) -> int:
        search, end = self.suffix_search, string[-_SUFFIX_REACH:]
        if not passes_over_letters(search):
            length = Tokenizer.find_suffix(self, end)
        elif rest := end.lstrip(LETTERS):
            match = search(end, len(end) - len(rest) - 1)
            length = len(match[0]) if match else 0
        else:
            return 0
        return length if 2 * length < _SUFFIX_REACH else Tokenizer.find_suffix(self, string)

    def find_infix(self, string: str) -> list[re.Match[str]]:
        if not passes_over_letters(search := self.infix_finditer):
            return Tokenizer.find_infix(self, string)
        rest = string.lstrip(LETTERS)
        return list(search(string, len(string) - len(rest) - 1)) if rest else []

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        if self.is_copy:
            return
        texts = [written_tokens(example.reference) for example in get_examples()]
        if self.learns_rules:
            chunks = _chunks(texts)
            learn_rules(self, chunks)
            self.separators = learn_separators(chunks)
        self._mark_split_by_rule(texts)
        self.expander = Expander.learn(texts)
        self.is_trained = True

    def learn_more(self, docs: Iterable[Doc]) -> None:
        """Split the multi-word tokens of these Docs as they do, and others as before."""
        texts = list(map(written_tokens, docs))
        self._mark_split_by_rule(texts)
        forms = {t.form for text in texts for t in text if len(t.words) > 1 and not t.by_rule}
        for form in sorted(map(plain_text, forms)):
            # The expander must get it in one piece.
            if len(Tokenizer.__call__(self, form)) > 1 and len(form.split()) == 1:
                self.add_special_case(form, [{"ORTH": form}])
        self.expander = self.expander.overruled(texts)

    def _mark_split_by_rule(self, texts: Iterable[list[WrittenToken]]) -> None:
        for token in (token for text in texts for token in text if len(token.words) > 1):
            token.by_rule = [t.text for t in Tokenizer.__call__(self, token.form)] == token.words

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        return score_words(self, examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        saved = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        saved["stackparse"] = {
            "format_version": FORMAT_VERSION,
            "expander": asdict(self.expander),
            "trained": self.is_trained,
            "separators": self.separators,
        }
        return srsly.msgpack_dumps(saved)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "TreebankTokenizer":
        saved = srsly.msgpack_loads(bytes_data)
        # A stock tokenizer's bytes, which `spacy.copy_from_base_model` passes, have no such part.
        if own := saved.get("stackparse", {}):
            check_format("The tokenizer", own["format_version"])
            upgrade_tokenizer(saved)
        for name in ("prefix_search", "suffix_search", "infix_finditer"):
            if saved.get(name):
                saved[name] = with_quick_icons(saved[name])
        super().from_bytes(srsly.msgpack_dumps(saved), exclude=exclude)
        self.separators = own.get("separators", "")
        self.is_copy = self.is_trained = own.get("trained", False)
        tables = own.get("expander", {})
        self.expander = Expander(Contractions(**tables.pop("contractions", {})), **tables)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), super().__reduce__()[1], self.__dict__


def _long_run_edits(text: str) -> Iterator[Edit]:
    """spaCy reads a chunk again for each affix, and for each colon that may precede a password."""
    for chunk in _LONG_CHUNK.finditer(text):
        signs = islice(_SIGN.finditer(text, *chunk.span()), MOST_SIGNS, None, MOST_SIGNS)
        ends = text[chunk.start()], text[chunk.end() - 1]
        for start, end in pairwise([*(sign.start() for sign in signs), chunk.end()]):
            yield Edit(start, start, " ")
            # Inside a word, a row of one sign is no row of affixes, so it is read as one.
            if text[start] not in ends and not text[start:end].strip(text[start]):
                yield Edit(start + 1, end, "")


def _chunks(texts: Iterable[list[WrittenToken]]) -> Counter[tuple[str, ...]]:
    chunks: Counter[tuple[str, ...]] = Counter()
    for text in texts:
        chunk: list[str] = []
        for token in text:
            chunk += token.words if "".join(token.words) == token.form else [token.form]
            if token.spaced or token is text[-1]:
                if not any(char.isspace() for word in chunk for char in word):
                    chunks[_plain_words(chunk)] += 1
                chunk = []
    return chunks


def _plain_words(words: list[str]) -> tuple[str, ...]:
    """As the rules will see them. The apostrophe of "’s" is one only after another word."""
    plain = plain_text("".join(words))
    if len(plain) != sum(map(len, words)):
        return tuple(map(plain_text, words))
    return tuple(plain[a:b] for a, b in pairwise(accumulate(map(len, words), initial=0)))
