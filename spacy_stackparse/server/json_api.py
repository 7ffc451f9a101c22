"""`/parse`: a text's analysis as `to_json` writes it, around the arcs and tags to keep."""

from functools import partial
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from spacy.attrs import DEP, HEAD, SENT_START
from spacy.language import Language
from spacy.parts_of_speech import IDS as UNIVERSAL_TAGS
from spacy.tokens import Doc

from ..corpus.text import Text
from ..doc import to_json
from ..errors import InputError
from ..syntax.trees import never_reach_a_root
from .keeping import annotate_around
from .workers import Batched

Label = Annotated[str, Field(pattern=r"^\S{1,100}$")]
UniversalTag = Annotated[str, Field(pattern=f"^({'|'.join(filter(None, UNIVERSAL_TAGS))})$")]

router = APIRouter(tags=["JSON"])


class Body(BaseModel, extra="forbid", str_max_length=1_000_000):
    """The bound also makes Pydantic refuse half of a surrogate pair, which JSON can spell."""


class Kept(Body):
    """What one token must have, in the terms of the answer's `tokens`."""

    id: int = Field(ge=0)
    head: int | None = Field(None, ge=0, description="A root is its own head.")
    dep: Label | None = None
    pos: UniversalTag | None = None
    tag: Label | None = None


class Parse(Body, json_schema_extra={"examples": [{"text": "I saw her duck.", "keep": []}]}):
    text: str
    model: str = Field("", description="As for `/process`.")
    keep: list[Kept] = []


@router.post("/parse")
async def parse(body: Parse, request: Request) -> Response:
    """The text's `Doc`, as `spacy_stackparse.to_json` writes it, with the confidences."""
    served = request.app.state.catalogue.find(body.model)
    return await request.app.state.workers.run(served, partial(_parse, body), len(body.text))


def _parse(body: Parse, nlp: Language) -> Batched | Response:
    def answer(docs: list[Doc]) -> Response:
        return JSONResponse(to_json(docs[0]))

    if body.keep:
        return answer(annotate_around(nlp, [_with_kept(nlp, body)]))
    return Batched([Text(body.text, "text", 0)], answer)


def _with_kept(nlp: Language, body: Parse) -> Doc:
    # A partial tree would stand in for the boundaries, so they come from a first pass.
    doc, starts = nlp.make_doc(body.text), nlp(body.text).to_array(SENT_START).astype(np.int64)
    if len(starts) != len(doc):
        raise InputError("A pipeline that merges or splits tokens can't keep annotations.")
    own = np.arange(len(doc))
    heads, relations = own.copy(), np.zeros(len(doc), np.uint64)
    for kept in body.keep:
        ends = sorted([kept.id, kept.id if kept.head is None else kept.head])
        for end in ends:
            if end >= len(doc) or doc[end].is_space:
                raise InputError(
                    f"keep: token {end} is not a word of the text's {len(doc)} tokens."
                )
        is_root = kept.head == kept.id
        if kept.dep and kept.head is not None and is_root != (kept.dep.upper() == "ROOT"):
            raise InputError(f"keep: token {kept.id}: ROOT goes with being its own head.")
        token = doc[kept.id]
        token.pos_, token.tag_ = kept.pos or token.pos_, kept.tag or token.tag_
        if kept.head is not None:
            heads[kept.id] = kept.head
            starts[ends[0] + 1 : ends[1] + 1] = -1
        if relation := "ROOT" if is_root else kept.dep:
            relations[kept.id] = doc.vocab.strings.add(relation)
    if looping := np.flatnonzero(never_reach_a_root(heads)).tolist():
        raise InputError(f"keep: the heads of the tokens {looping[:10]} lead into a cycle.")
    doc.from_array([HEAD, DEP], np.column_stack([(heads - own).astype(np.uint64), relations]))
    return doc.from_array([SENT_START], starts.astype(np.uint64))
