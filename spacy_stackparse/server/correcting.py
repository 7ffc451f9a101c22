"""What the page asks for. It holds the sentences itself, as CoNLL-U, and the server keeps none."""

from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.docs import doc_to_sentences
from ..corpus.drawing.labels import confidences, pinned
from ..corpus.drawing.page import picture
from ..corpus.drawing.svg import STYLE, direction_of
from ..corpus.sentence import BLANK, Sentence, Word
from ..errors import InputError
from ..pipeline.parser import StackParser
from ..pipeline.roles import HasTagsets
from .json_api import Body
from .keeping import annotate_around
from .udpipe_formats import RawText, read_conllu, write_conllu
from .workers import Batched

_TAGS = {"lemma", "upos", "xpos", "feats"}
_COLUMNS = _TAGS | {"head", "deprel"}

router = APIRouter(prefix="/page", include_in_schema=False)


class Typed(Body):
    model: str
    text: str


class Shown(Body):
    conllu: str
    source: str = "The sentence"
    line: int = 1
    details: bool = False

    def sentence(self) -> Sentence:
        sentences = list(read_conllu(self.conllu, self.source, self.line))
        if len(sentences) != 1:
            raise InputError(f"Expected one sentence, and found {len(sentences)}.")
        return sentences[0]


class Corrected(Shown):
    model: str


@router.get("/tree.css")
async def style() -> Response:
    return Response(STYLE, media_type="text/css")


@router.get("/languages")
async def languages(request: Request) -> list[tuple[str, str]]:
    return [(own.name, own.language[0]) for own in request.app.state.catalogue.served.values()]


@router.post("/labels")
async def labels(body: Typed, request: Request) -> Any:
    return await _run(request, body.model, _labels, 0)


@router.post("/analyse")
async def analyse(body: Typed, request: Request) -> Any:
    def work(nlp: Language) -> Batched:
        return Batched(RawText(body.text).items, _as_conllu)

    return await _run(request, body.model, work, len(body.text))


@router.post("/draw")
def draw(body: Shown) -> dict[str, str]:
    sentence = body.sentence()
    text = sentence.text()
    return {"svg": picture(sentence, body.details), "text": text, "direction": direction_of(text)}


@router.post("/correct")
async def correct(body: Corrected, request: Request) -> Any:
    return await _run(request, body.model, partial(_corrected, body), len(body.conllu))


async def _run(request: Request, model: str, work: Any, size: int) -> Any:
    return await request.app.state.workers.run(request.app.state.catalogue.find(model), work, size)


def _labels(nlp: Language) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    components: list[Any] = [component for _, component in nlp.pipeline]
    for component in components:
        if isinstance(component, HasTagsets):
            found["xpos"] = component.tagsets.get("xpos", [])
        elif isinstance(component, StackParser):
            found["deprel"] = [label for label in component.labels if label != "ROOT"]
    return found


def _as_conllu(docs: list[Doc]) -> str:
    sentences = [sentence for doc in docs for sentence in doc_to_sentences(doc, confidence=True)]
    for word in (word for sentence in sentences for word in sentence.words):
        word.drop_misc("Tag[")
    return write_conllu(sentences)


def _corrected(body: Corrected, nlp: Language) -> str:
    """The sentence analysed again, around the columns that `Pinned=` names in MISC."""
    sentence = body.sentence()
    has_xpos = any(word.xpos != BLANK for word in sentence.words)
    kept = [_kept_columns(word, has_xpos) for word in sentence.words]
    given = [
        Word(word.form, misc=word.spacing(), **{name: getattr(word, name) for name in names})
        for word, names in zip(sentence.words, kept, strict=True)
    ]
    [analysed] = annotate_around(nlp, [replace(sentence, words=given)])
    for word, names, new in zip(sentence.words, kept, analysed.words, strict=True):
        for name in _COLUMNS - names:
            setattr(word, name, getattr(new, name))
        # Confidences and other tagsets' tags are brought up to date, and none are added.
        for key, value in new.misc_values().items():
            if key in word.misc_values():
                word.set_misc(key, value)
    return write_conllu([sentence])


def _kept_columns(word: Word, has_xpos: bool) -> set[str]:
    kept = pinned(word) & _COLUMNS
    if "tag" in confidences(word) or word.upos == word.xpos == BLANK:
        return kept
    # Tags without a confidence may be a person's. The page empties those that a new tag outdates.
    outdated = {name for name in _TAGS if word.get(name) == BLANK and "upos" in kept}
    return kept | (_TAGS - outdated) | (set() if has_xpos else {"xpos"})
