"""From characters to the label of each gap, by all that was learned."""

import bz2
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ...languages import ANY
from ...ml.network import Network
from ...ml.sharing import shared
from ...ml.weights import arrays_from_bytes, arrays_to_bytes
from ..contractions import Contractions, key_of, recase
from .abbreviations import period_labels
from .characters import INSIDE, SENTENCE, SPACE, TOKEN, WORD, Array, Characters
from .clitics import clitic_labels, verb_and_clitics
from .features import Features, features_of
from .lexicon import Lexicon
from .linear import Linear, salt_of, softmax
from .network import Reading, network_scores, new_network
from .pieces import Transformer

# In characters. A long text is read in windows, each with a margin of context.
_WINDOW, _NETWORK_WINDOW, _MARGIN = 8000, 600, 40
# Log odds. Without evidence, a sign is cut from its neighbours and a space parts two tokens.
_PRIOR = 2.0
_LINEAR_SHARE = 0.3
# Log odds too. A missed boundary spoils as many sentences as a false one, and is more common.
_LEAST_SENTENCE_ODDS = -1.0
# In tokens.
_SHORTEST = 3
_LIST = "words."
_NO_WORDS = Lexicon.of([], [])


@dataclass
class Conventions:
    """Of one language."""

    # The `Characters.kinds` that its treebank labels in more than one way.
    open_kinds: list[int] = field(default_factory=list)
    contractions: Contractions = field(default_factory=Contractions)
    abbreviations: list[str] = field(default_factory=list)
    uses_network: bool = False
    # The language whose rules for clitics, and for periods, its treebank agrees with.
    clitics: str = ""
    periods: str = ""
    # No mark ends its sentences, so the splitter can't find them from the words alone.
    finds_sentences: bool = False

    @cached_property
    def abbreviation_set(self) -> frozenset[str]:
        return frozenset(self.abbreviations)

    def words(self, parts: Sequence[str]) -> list[str]:
        """Of a token that is cut into these."""
        form = "".join(parts)
        if self.clitics and (len(parts) > 1 or "-" in form):
            words = verb_and_clitics(self.clitics, key := key_of(form)) or ()
            if len(words) > 1 and key not in self.contractions.sure:
                return recase(form, list(words))
        return self.contractions.words(parts, len(parts) > 1)

    def open_gaps(self, chars: Characters) -> Array:
        """Those that the classifiers decide."""
        is_between_kinds = (chars.kinds == 0) & ~chars.spaced
        is_open = (chars.kinds[:, None] == np.array(self.open_kinds, np.int64)).any(axis=1)
        return np.flatnonzero(chars.is_gap & (is_between_kinds | is_open))


@dataclass
class Cutter:
    """`languages` always has `ANY`, which is all that one treebank gives."""

    languages: dict[str, Conventions]
    lexicon: Lexicon
    linear: Linear
    network: Network | None = None
    transformer: Transformer | None = None
    # By language: words from beyond its treebank.
    word_lists: dict[str, Lexicon] = field(default_factory=dict)
    sentence_network: Network | None = None

    @classmethod
    def untrained(cls) -> "Cutter":
        no_weights = Linear(np.zeros((1, 2), np.int8))
        return cls({ANY: Conventions()}, _NO_WORDS, no_weights)

    @property
    def is_trained(self) -> bool:
        return len(self.linear.weights) > 1

    def labels(self, text: str, language: str) -> Array:
        """For each of these plain characters, the label of the gap before it."""
        labels, own = np.zeros(len(text), np.int8), self.languages[language]
        size = _NETWORK_WINDOW if own.uses_network else _WINDOW
        size = -(-len(text) // max(1, round(len(text) / size)))
        for start in range(0, len(text), size or 1):
            first = max(0, start - _MARGIN)
            chars = Characters(text[first : start + size + _MARGIN])
            labels[start : start + size] = self._window(chars, language)[start - first :][:size]
        periods = period_labels(own.periods, own.abbreviation_set, text) if own.periods else ()
        for gap, label in (*clitic_labels(own.clitics, text), *periods):
            labels[gap] = label
        return labels

    def features(self, chars: Characters, gaps: Array, language: str, words: Lexicon) -> Features:
        own, anywhere = self.languages[language], self.languages[ANY]
        lexicons = [words, self.transformer.vocabulary] if self.transformer else [words]
        if self.word_lists:
            lexicons.append(self.word_lists.get(language, _NO_WORDS))
        return features_of(chars, gaps, lexicons, [own.abbreviation_set, anywhere.abbreviation_set])

    def reading(self, chars: Characters, gaps: Array, language: str, dense: Array) -> Reading:
        pieces = self.transformer.read(chars) if self.transformer else None
        return Reading.of(language, chars, gaps, dense, pieces)

    def _window(self, chars: Characters, language: str) -> Array:
        own = self.languages[language]
        labels = np.where(chars.spaced & (chars.codes != SPACE), TOKEN, INSIDE)
        if not len(gaps := own.open_gaps(chars)):
            return labels
        features = self.features(chars, gaps, language, self.lexicon)
        scores = self.linear(features.sparse, salt_of(language)) + priors(chars, gaps)
        reading = None
        if self.network and own.uses_network and chars.kinds[gaps].any():
            reading = self.reading(chars, gaps, language, features.dense)
            scores += (1 - _LINEAR_SHARE) * (network_scores(self.network, reading)[gaps] - scores)
        shares = softmax(scores)
        is_inner = (shares[:, WORD] > shares[:, TOKEN]) & ~chars.spaced[gaps]
        labels[gaps] = np.where(shares[:, INSIDE] > 0.5, INSIDE, np.where(is_inner, WORD, TOKEN))
        if reading and self.sentence_network and own.finds_sentences:
            starts = np.append(0, np.flatnonzero(labels == TOKEN))
            scores = network_scores(self.sentence_network, reading.of_tokens(chars, starts))
            opens = scores[:, 1] - scores[:, 0] > _LEAST_SENTENCE_ODDS
            # Without a space, a word or two are no sentence.
            has_room = np.minimum(steps := np.arange(len(starts)), len(starts) - steps) >= _SHORTEST
            labels[starts[opens & (has_room | chars.spaced[starts])]] = SENTENCE
        return labels

    def to_dict(self) -> dict[str, Any]:
        arrays = {"key_steps": self.lexicon.to_steps(), "weights": self.linear.weights.T}
        arrays |= {_LIST + code: words.to_steps() for code, words in self.word_lists.items()}
        languages = {code: asdict(own) for code, own in self.languages.items()}
        return {
            "languages": bz2.compress(json.dumps(languages, ensure_ascii=False).encode()),
            "arrays": bz2.compress(arrays_to_bytes(arrays)),
            "network": self.network and self.network.to_bytes(),
            "sentence_network": self.sentence_network and self.sentence_network.to_bytes(),
            "transformer": self.transformer and asdict(self.transformer),
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Cutter":
        arrays = arrays_from_bytes(bz2.decompress(saved["arrays"]))
        languages = {}
        for code, own in json.loads(bz2.decompress(saved["languages"])).items():
            # Release 0.2.0 guessed a text's language by this.
            own.pop("profile", None)
            own["contractions"] = Contractions(**own["contractions"])
            languages[code] = Conventions(**own)
        lists = {key.removeprefix(_LIST): arrays[key] for key in arrays if key.startswith(_LIST)}
        sentences = saved.get("sentence_network")
        return cls(
            languages,
            Lexicon.from_steps(arrays["key_steps"]),
            shared("gaps", saved["arrays"], lambda: Linear(arrays["weights"].T.copy())),
            saved["network"] and new_network().from_bytes(saved["network"]),
            saved["transformer"] and Transformer(**saved["transformer"]),
            {code: Lexicon.from_steps(steps) for code, steps in lists.items()},
            new_network().from_bytes(sentences) if sentences else None,
        )


def priors(chars: Characters, gaps: Sequence[int] | Array) -> Array:
    scores = np.zeros((len(gaps), 3), np.float32)
    scores[:, TOKEN] = _PRIOR * (chars.kinds[gaps] <= 0)
    return scores
