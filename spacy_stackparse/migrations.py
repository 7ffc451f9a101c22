"""The version of what we save, and all that is needed to open what earlier releases saved."""

from typing import Any

import srsly
from spacy.attrs import IDX, MORPH, ORTH, POS, TAG
from spacy.tokens import Doc

from .errors import InputError

# Components, tokenizers and `.spacy` corpora all carry it. Format 1 is 0.1.0's, and 2 is 0.2.0's.
FORMAT_VERSION = 3


def check_format(what: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{what} was saved in format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy_stackparse."
        )


# Release 0.1.0 saved the first of each pair, which takes quadratic or cubic time on a long run.
_PICTURE = "[\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]"
_SLOW_PATTERNS = {
    r"[.!?]*[!?][.!?]+|\.+[!?]+": r"(?<![.!?])(?=\.*[!?])[.!?]{2,}",
    f"{_PICTURE}*(?:\u200d{_PICTURE}*)*": f"{_PICTURE}{{0,2}}(?:\u200d{_PICTURE}{{0,2}}){{0,5}}",
    "(?:[!?]{2,})$": "(?:(?<![!?])[!?]{2,})$",
    "(?:[-=_*~+]{2,})$": "(?:(?<![-=_*~+])[-=_*~+]{2,})$",
    "(?:<{2,}|>{2,})$": "(?:(?<!<)<{2,}|(?<!>)>{2,})$",
    r"(?:,{2,}|\${2,})$": r"(?:(?<!,),{2,}|(?<!\$)\${2,})$",
}


def upgrade_tokenizer(saved: dict[str, Any]) -> None:
    """Change a saved tokenizer with rules in place. Both earlier releases marked theirs as 1."""
    own = saved["stackparse"]
    if own["format_version"] > 2:
        return
    for name in filter(saved.get, ("prefix_search", "suffix_search", "infix_finditer")):
        for slow, quick in _SLOW_PATTERNS.items():
            saved[name] = saved[name].replace(slow, quick)
    own.setdefault("trained", True)
    tables = own["expander"]
    sure = tables.pop("expansions")
    possible = {form: sure.pop(form) for form in tables["contexts"]}
    tables["contractions"] = {
        "sure": sure,
        "possible": possible,
        "suffixes": tables.pop("suffixes"),
    }


def upgrade_doc_table(doc: Doc, name: str) -> dict[str, Any] | None:
    """Take a table of format 1 out of `doc.user_data`, where its key was its name alone.

    It knew its tokens by their offsets, and is void if the text has changed since.
    """
    if "text_length" not in doc.user_data.get(name, ()):
        return None
    old = doc.user_data.pop(name)
    if not len(doc) or old["text_length"] != len(doc.text):
        return None
    tokens = doc.to_array([IDX, ORTH])
    if "spans" in old:
        return {"tokens": tokens, "spans": old["spans"]}
    rows = old["offsets"].searchsorted(tokens[:, 0], side="right") - 1
    columns = {key: [column[row] for row in rows] for key, column in old["columns"].items()}
    fills = _likely_fills(doc, columns) if name == "stackparse.tags" else {}
    return {"tokens": tokens, "columns": columns, "fills": fills}


def _likely_fills(doc: Doc, columns: dict[str, list[str]]) -> dict[str, str]:
    """Format 1 didn't say which tagset filled an attribute, and tags may have been corrected."""
    attributes = {"upos": POS, "xpos": TAG, "feats": MORPH}
    fills = {slot: slot for slot in columns if slot in attributes}
    agreeing = {
        name: sum(token.tag_ == tag for token, tag in zip(doc, tags, strict=True))
        for name, tags in columns.items()
        if name not in ("upos", "feats")
    }
    likely = [name for name, count in agreeing.items() if name == "xpos" or 2 * count > len(doc)]
    if likely:
        fills["xpos"] = max(likely, key=lambda name: (agreeing[name], name == "xpos"))
    return {slot: name for slot, name in fills.items() if doc.has_annotation(attributes[slot])}


def upgrade_lemma_table(data: bytes) -> dict[str, Any]:
    """In format 2, `stack_lemmatizer` saved JSON, with ranked lemmas in place of their counts."""
    if not data.startswith(b"{"):
        return {"trust": {}, "tags": []} | srsly.msgpack_loads(data)
    old, rows, trust = srsly.json_loads(data), [], {}
    for word_class, forms in old["lemmas"].items():
        for form, edits in forms.items():
            for rank, edit in enumerate(edits.split("\0")):
                cut, _, added = edit.partition(" ")
                lemma = form[: len(form) - int(cut.rstrip("^"))] + added
                lemma = lemma.capitalize() if cut.endswith("^") else lemma
                rows.append((form, word_class, "", len(form), lemma, 1 if rank else 6))
            for tag, lemma in old["by_fine_tag"].get(f"{word_class} {form}", {}).items():
                rows.append((form, word_class, tag, len(form), lemma, 3))
    for word_class, habits in old["habits"].items():
        trust[f"compound {word_class} "] = habits["compounds"]
        trust[f"typo {word_class} "] = 0.7 * old["corrects_typos"]
        trust |= {f"form {word_class} {tag}": 1 - n for tag, n in habits["inflected"].items()}
        trust |= {f"entry {word_class} {context}": n for context, n in habits["right"].items()}
    columns = [*zip(*rows, strict=True)]
    return {"columns": columns, "trust": trust, "weights": [], "tags": old["tags"]}
