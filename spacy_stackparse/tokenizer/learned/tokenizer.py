"""`stackparse.CharacterTokenizer.v1`: tokens and words by classifiers that read characters."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

import srsly
from spacy import registry
from spacy.attrs import IS_SPACE, NAMES, intify_attr
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ...corpus.docs import give_words, mark_multiwords
from ...doc import register_extensions
from ...doc.keys import TREEBANK
from ...doc.whitespace import INVISIBLE, is_blank
from ...errors import InputError
from ...languages import ANY, LANGUAGES
from ...migrations import FORMAT_VERSION, check_format
from ...ml.guessing import guess, plainly_other
from ..contractions import WrittenToken, pieces_of, readings_of, written_tokens
from ..scoring import score_words
from ..typography import refuse_surrogates
from .characters import SENTENCE, plain_characters
from .cutter import Cutter
from .learning import learn_cutter
from .parts import cut, special_tokens
from .pieces import Transformer

_PARAGRAPH_END = re.compile(rf"\n(?:[^\S\n]|[{INVISIBLE}])*\n(?:\s|[{INVISIBLE}]+(?!\S))*")
_OTHER_CODES = {"nb": "no", "nn": "no"}
_UNMARKED = re.compile(r"[\w\u0e00-\u0eff] ?\Z")


class _Token(NamedTuple):
    form: str
    words: list[str]
    norm: str | None
    opens_sentence: bool | None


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
        self.rules: dict[str, list[dict[str, str]]] = {}

    def __call__(self, text: str, language: str | None = None) -> Doc:
        """`language` is one of `languages`, in place of the tokenizer's own or its guess."""
        refuse_surrogates(text)
        told = language or self._known_language()
        language = told or guess(text, self.languages)
        forms: list[str] = []
        spaces: list[bool] = []
        ranges, fused, norms, openings = [], {}, {}, {}
        for form, words, norm, opens in self._tokens(text, language, is_guess=not told):
            pieces, i = pieces_of(form, words, self.rewrites), len(forms)
            if len(pieces) > 1:
                ranges.append((i, form, words))
                spaces += ["".join(pieces) != form] * (len(pieces) - 1)
            elif len(words) > 1:
                fused[i] = words
            elif form[0] == " " and forms and not forms[-1].isspace():
                spaces[-1] = True
                if not (pieces := [form[1:]])[0]:
                    continue
            if norm:
                norms[i] = norm
            if opens is not None:
                openings[i] = opens
            forms += pieces
            spaces.append(False)
        starts = list(map(openings.get, range(len(forms)))) if openings else None
        doc = Doc(self.vocab, forms, spaces, sent_starts=starts and [True, *starts[1:]])
        mark_multiwords(doc, ranges)
        give_words(doc, fused)
        for i, norm in norms.items():
            doc[i].norm_ = norm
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

    def _tokens(self, text: str, usual: str, is_guess: bool) -> Iterator[_Token]:
        """Each token, and each stretch of whitespace."""
        ends = [match.end() for match in _PARAGRAPH_END.finditer(text)]
        for start, end in pairwise([0, *ends, len(text)]):
            paragraph = text[start:end]
            plain, offsets = plain_characters(paragraph)
            is_foreign = is_guess and ends and (usual == ANY or plainly_other(plain, usual))
            language = guess(plain, self.languages) if is_foreign else usual
            own, labels = self.cutter.languages[language], self.cutter.labels(plain, language)
            decides = own.finds_sentences and self.cutter.sentence_network
            openings = set(offsets[labels == SENTENCE].tolist()) if decides else set()
            special = special_tokens(paragraph, self.rules)
            for at, parts in cut(paragraph, offsets, labels, special):
                form, opens = "".join(parts), None
                # Punctuation and line breaks are left to the splitter.
                if decides and not form.isspace() and _UNMARKED.search(paragraph, at - 2, at):
                    opens = at in openings
                if at in special:
                    yield _Token(form, [form], special[at].get("NORM"), opens)
                else:
                    yield _Token(form, own.words(parts), None, opens)

    def add_special_case(self, string: str, substrings: Iterable[dict[str | int, str]]) -> None:
        """As in spaCy: always cut `string` into these tokens, each an ORTH and perhaps a NORM."""
        tokens = list(substrings)
        # spaCy's own refuses a case that would change the text.
        Tokenizer(Vocab()).add_special_case(string, tokens)
        named = [{NAMES[intify_attr(key)]: value for key, value in t.items()} for t in tokens]
        if not named or any(t["ORTH"] != t["ORTH"].strip() or not t["ORTH"] for t in named):
            raise InputError(
                f"In the special case '{string}', a token is empty or has outer spaces."
            )
        self.rules[string] = named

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
        word_lists: dict[str, list[str]] | None = None,
    ) -> None:
        """`epochs` are the network's, which can read the mean of a frozen transformer's `layers`.

        `depth` is how many layers the encoder reads of the same transformer, so that they share it.
        `word_lists` have more words for a treebank of that name, or under "xx" for the only one.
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
        self.cutter = learn_cutter(treebanks, self.vocab.lang, read, epochs, word_lists or {})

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
        saved = {"characters": self.cutter.to_dict(), "special_cases": self.rules}
        return srsly.msgpack_dumps({"format_version": FORMAT_VERSION, **saved})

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
        self.rules = saved.get("special_cases", {})
        self.is_copy = self.cutter.is_trained
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "CharacterTokenizer":
        return self.from_bytes(Path(path).read_bytes())
