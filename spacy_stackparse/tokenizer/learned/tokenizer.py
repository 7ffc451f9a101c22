"""`stackparse.CharacterTokenizer.v1`: tokens and words by classifiers that read characters."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import srsly
from spacy import registry
from spacy.attrs import IS_SPACE
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ...corpus.docs import mark_multiwords
from ...doc import register_extensions
from ...doc.whitespace import INVISIBLE, is_blank
from ...errors import InputError
from ...languages import ANY, LANGUAGES
from ...migrations import FORMAT_VERSION, check_format
from ...ml.encoder.architecture import TREEBANK
from ...ml.guessing import guess, plainly_other
from ..contractions import WrittenToken, pieces_of, readings_of, written_tokens
from ..scoring import score_words
from ..typography import refuse_surrogates
from .characters import plain_characters
from .cutter import Cutter
from .learning import learn_cutter
from .parts import cut
from .pieces import Transformer

_PARAGRAPH_END = re.compile(rf"\n(?:[^\S\n]|[{INVISIBLE}])*\n(?:\s|[{INVISIBLE}]+(?!\S))*")
_OTHER_CODES = {"nb": "no", "nn": "no"}


@registry.tokenizers("stackparse.CharacterTokenizer.v1")
def create_character_tokenizer(
    multiword_tokens: Literal["split", "merged"] | None = None, language: str | None = None
) -> Callable[[Language], "CharacterTokenizer"]:
    """A tokenizer that learns from a treebank's characters at initialisation.

    With a `language` it learns one for each name of `stackparse.Treebanks.v1`, and follows that
    one. For "xx" it guesses each text's.
    """

    def create(nlp: Language) -> CharacterTokenizer:
        # spaCy makes the tokenizer before it fills in the config's variables.
        own = nlp.lang if language == "${system.language}" else language
        return CharacterTokenizer(nlp.vocab, multiword_tokens == "split", own)

    return create


class CharacterTokenizer:
    def __init__(self, vocab: Vocab, rewrites: bool = False, language: str | None = None) -> None:
        register_extensions()
        vocab.add_flag(is_blank, IS_SPACE)
        self.vocab, self.rewrites, self.language = vocab, rewrites, language
        # Loaded from a trained one, as from a base model. Training leaves it alone.
        self.is_copy = False
        # spaCy's readers tokenise before training. Until then it cuts at spaces and signs.
        self.cutter = Cutter.untrained()

    def __call__(self, text: str, language: str | None = None) -> Doc:
        """`language` is one of `languages`, in place of the tokenizer's own or its guess."""
        refuse_surrogates(text)
        told = language or self._known_language()
        language = told or guess(text, self.languages)
        forms: list[str] = []
        spaces: list[bool] = []
        ranges = []
        for words, form in self._tokens(text, language, is_guess=not told):
            pieces = pieces_of(form, words, self.rewrites)
            if len(pieces) > 1:
                ranges.append((len(forms), form, words))
                spaces += ["".join(pieces) != form] * (len(pieces) - 1)
            elif form[0] == " " and forms and not forms[-1].isspace():
                spaces[-1] = True
                if not (pieces := [form[1:]])[0]:
                    continue
            forms += pieces
            spaces.append(False)
        doc = Doc(self.vocab, forms, spaces)
        mark_multiwords(doc, ranges)
        if len(self.languages) > 1 and (language in LANGUAGES or not told):
            doc.user_data[TREEBANK] = language
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    @property
    def languages(self) -> Collection[str]:
        return self.cutter.languages.keys()

    def _known_language(self) -> str | None:
        """None if it has to be guessed."""
        known, code = self.cutter.languages, self.language or ANY
        if len(known) == 1:
            return ANY
        code = code if code in known else _OTHER_CODES.get(code, code)
        return None if code == ANY else code if code in known else ANY

    def _tokens(self, text: str, usual: str, is_guess: bool) -> Iterator[tuple[list[str], str]]:
        """The words and the form of each token, and of each stretch of whitespace."""
        ends = [match.end() for match in _PARAGRAPH_END.finditer(text)]
        for start, end in pairwise([0, *ends, len(text)]):
            paragraph = text[start:end]
            plain, offsets = plain_characters(paragraph)
            is_foreign = is_guess and ends and (usual == ANY or plainly_other(plain, usual))
            language = guess(plain, self.languages) if is_foreign else usual
            spell = self.cutter.languages[language].contractions.words
            for parts in cut(paragraph, offsets, self.cutter.labels(plain, language)):
                yield spell(parts, len(parts) > 1), "".join(parts)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        epochs: int = 12,
        transformer: str | None = None,
        revision: str | None = None,
        layers: list[int] = [3, 4, 5, 6],  # noqa: B006
        depth: int | None = None,
    ) -> None:
        """`epochs` are the network's, which can read the mean of a frozen transformer's `layers`.

        `depth` is how many layers the encoder reads of the same transformer, so that they share it.
        """
        if self.is_copy:
            return
        treebanks: defaultdict[str, list[list[WrittenToken]]] = defaultdict(list)
        for example in get_examples():
            name = self.language and example.predicted.user_data.get(TREEBANK)
            treebanks[name or ANY].append(written_tokens(example.reference))
        if not treebanks:
            raise InputError("The tokenizer has no examples to learn from.")
        read = None
        if transformer:
            read = Transformer(transformer, revision, list(layers), depth or max(layers, default=0))
        self.cutter = learn_cutter(treebanks, self.vocab.lang, read, epochs)

    def learn_more(self, docs: Sequence[Doc]) -> None:
        """Also split the multi-word tokens of these Docs. Where they disagree with it, they win."""
        readings = readings_of(list(map(written_tokens, docs)))
        known = self._known_language()
        guessed = {ANY, *(guess(doc.text, self.languages) for doc in docs)}
        for language in [known] if known else guessed:
            own = self.cutter.languages[language]
            own.contractions = own.contractions.overruled(readings)

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
        return score_words(self, examples)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        learned = self.cutter.to_dict()
        return srsly.msgpack_dumps({"format_version": FORMAT_VERSION, "characters": learned})

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "CharacterTokenizer":
        saved = srsly.msgpack_loads(bytes_data)
        if "characters" not in saved:
            raise InputError(
                "The saved tokenizer has rules, and the config names one that reads characters. "
                "Give both pipelines the same [nlp.tokenizer]."
            )
        check_format("The tokenizer", saved["format_version"])
        try:
            self.cutter = Cutter.from_dict(saved["characters"])
        except (OSError, ValueError) as error:
            raise InputError(f"The tokenizer is damaged: {error}") from None
        self.is_copy = self.cutter.is_trained
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CharacterTokenizer":
        return self.from_bytes(Path(path).read_bytes())
