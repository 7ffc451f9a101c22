"""UDPipe's REST API: `/models` and `/process`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from spacy.language import Language

from .. import __version__
from ..corpus.sentence import BLANK, Sentence, Word
from ..errors import InputError
from .forms import fields_of
from .keeping import annotate_around
from .udpipe_formats import READERS, WRITERS, RawText
from .workers import Batched

_OPTIONS = {"tokenizer": ("presegmented", "ranges"), "tagger": (), "parser": ()}
_COLUMNS = {"tagger": ("lemma", "upos", "xpos", "feats"), "parser": ("head", "deprel")}
_FIELDS = {
    "data": "The text, in UTF-8.",
    "model": "One of `/models`, or a language's English name or ISO code.",
    "tokenizer": "Splits raw text, if present. It may hold `presegmented;ranges`.",
    "tagger": "Gives tags, features and lemmas, if present.",
    "parser": "Gives trees, if present.",
    "input": f"The format of `data` without a tokenizer: {', '.join(READERS)}.",
    "output": f"The format of the result: {', '.join(WRITERS)}.",
}
_PARAMETERS = [
    {"name": name, "in": "query", "description": text, "schema": {"type": "string"}}
    | {"required": name == "data", "allowEmptyValue": True}
    for name, text in _FIELDS.items()
]

router = APIRouter(tags=["UDPipe's API"])


@router.get("/models")
@router.post("/models", include_in_schema=False)
async def models(request: Request) -> dict[str, Any]:
    """The pipelines that are served, and their steps."""
    catalogue = request.app.state.catalogue
    steps = {name: served.steps for name, served in catalogue.served.items()}
    return {"models": steps, "default_model": catalogue.default}


@router.get("/process", openapi_extra={"parameters": _PARAMETERS})
@router.post("/process", include_in_schema=False)
async def process(request: Request) -> Response:
    """Tokenize, tag and parse. POST takes the same fields as a form or as multipart."""
    # Any page can send a form, though it couldn't read the answer.
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise HTTPException(403, "Pages of other sites may not use this server.")
    fields = await fields_of(request)
    for name in fields:
        _check("field", name, _FIELDS)
    if "data" not in fields:
        raise InputError("The field 'data' is missing.")
    served = request.app.state.catalogue.find(fields.get("model", ""))
    for step in _OPTIONS.keys() & fields.keys():
        if step not in served.steps:
            raise InputError(f"The model '{served.name}' has no {step}.")
        for option in _options(fields[step]):
            _check(f"{step} option", option, _OPTIONS[step])
    for name, formats in ("input", READERS), ("output", WRITERS):
        fields[name] = fields.get(name) or "conllu"
        _check(name, fields[name], formats)
    work = partial(_process, served.name, fields)
    return await request.app.state.workers.run(served, work, len(fields["data"]))


def _options(value: str) -> list[str]:
    """As in UDPipe, naming an option is what switches it on."""
    return [option.partition("=")[0].strip() for option in value.split(";") if option.strip()]


def _check(kind: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        choices = f"Choose from {', '.join(known)}." if known else "It has none: leave it empty."
        raise InputError(f"The {kind} '{value[:100]}' isn't supported. {choices}")


def _process(model: str, fields: dict[str, str], nlp: Language) -> Batched | Response:
    wanted = [name for step, names in _COLUMNS.items() if step in fields for name in names]

    def answer(sentences: Sequence[Sentence]) -> Response:
        licence = nlp.meta.get("license") or "no stated licence"
        credits = [f"spacy_stackparse {__version__}", f"The model {model}, under {licence}"]
        result = WRITERS[fields["output"]](sentences)
        return JSONResponse({"model": model, "acknowledgements": credits, "result": result})

    if "tokenizer" in fields:
        options = _options(fields["tokenizer"])
        text = RawText(fields["data"], "presegmented" in options)
        return Batched(
            text.items,
            lambda docs: answer(_only(wanted, text.sentences(docs, "ranges" in options))),
        )
    given = list(READERS[fields["input"]](fields["data"]))
    if not wanted:
        return answer(given)

    def filled_in(analysed: Sequence[Sentence]) -> Response:
        for sentence, new in zip(given, analysed, strict=True):
            for word, other in zip(sentence.words, new.words, strict=True):
                _copy(wanted, other, word)
        return answer(given)

    # As in UDPipe, the parser alone goes by the given tags.
    read = () if "tagger" in fields else _COLUMNS["tagger"]
    items = [
        replace(s, words=[_copy(read, w, Word(w.form, misc=w.spacing())) for w in s.words])
        for s in given
    ]
    if any(word.get(name) != BLANK for s in items for word in s.words for name in read):
        return filled_in(annotate_around(nlp, items))
    return Batched(items, filled_in)


def _only(columns: Sequence[str], sentences: list[Sentence]) -> list[Sentence]:
    for sentence in sentences:
        sentence.words = [_copy(columns, w, Word(w.form, misc=w.misc)) for w in sentence.words]
    return sentences


def _copy(columns: Sequence[str], source: Word, target: Word) -> Word:
    for name in columns:
        setattr(target, name, getattr(source, name))
    return target
