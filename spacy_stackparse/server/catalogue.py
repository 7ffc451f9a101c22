"""The pipelines that are served, by the names that a request may use."""

import gc
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.resources import files
from pathlib import Path

from spacy.language import Language
from spacy.util import LANG_ALIASES

from ..errors import InputError
from ..languages import LANGUAGES
from ..loading import EN_SPACY, bundled_names, load_model

MOST_LOADED = 4
_STEPS = {"tagger": {"token.tag", "token.pos"}, "parser": {"token.dep"}}
# A row is a language's English name and its ISO 639 codes.
_ROWS = files(__package__).joinpath("languages.tsv").read_text("utf-8").splitlines()
_NAMES = {code: row for row in map(str.split, _ROWS) for code in row[1:]}
# As in english-ewt-ud-2.15-241121 and en_ewt.
_UDPIPE_NAME = re.compile(r"([a-z]{4,})[_-][\w.-]+|([a-z]{2,3})_[a-z]+")


@dataclass(frozen=True)
class Served:
    name: str
    language: Sequence[str]  # its English name, then its codes
    steps: Sequence[str]
    load: Callable[[], Language]


class Catalogue:
    def __init__(self, sources: Sequence[str] = ()) -> None:
        """Without `sources` it has all bundled pipelines. Those are loaded at their first use."""
        bundled = ["en", *bundled_names(), EN_SPACY, *LANGUAGES]
        load = lru_cache(len(sources) or MOST_LOADED)(_load)
        self.served: dict[str, Served] = {}
        for source in dict.fromkeys(sources or bundled):
            # A folder's path is nobody else's business.
            name = Path(source).resolve().name if Path(source).is_dir() else source
            name += f"-{len(self.served) + 1}" * (name in self.served)
            if source in bundled:
                language, steps = _NAMES[source.partition("-")[0]], list(_STEPS)
            else:
                language, steps = _described(load(source))
            self.served[name] = Served(name, language, ["tokenizer", *steps], partial(load, source))
        self.default = next(iter(self.served))
        self._by_language = {
            name.lower(): own.name
            for own in reversed(self.served.values())
            for name in own.language
        }

    def find(self, name: str) -> Served:
        udpipe = _UDPIPE_NAME.fullmatch(name.lower())
        language = udpipe[1] or udpipe[2] if udpipe else name.lower()
        found = self.served.get(name or self.default)
        found = found or self.served.get(self._by_language.get(language, ""))
        if found is None:
            raise InputError(
                f"The model '{name[:100]}' isn't served. /models lists those that are."
            )
        return found


def _load(source: str) -> Language:
    # A pipeline has cycles, so one that was dropped stays in memory until they are collected.
    gc.collect()
    return load_model(source)


def _described(nlp: Language) -> tuple[list[str], list[str]]:
    assigned = {name for pipe in nlp.pipe_names for name in nlp.get_pipe_meta(pipe).assigns}
    code = nlp.meta["lang"]
    language = _NAMES.get(code) or [type(nlp).__name__, code, *LANG_ALIASES.get(code, ())]
    return language, [step for step, attributes in _STEPS.items() if attributes & assigned]
