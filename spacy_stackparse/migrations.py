"""The version of what we save, and all that is needed to open what earlier releases saved."""

from typing import Any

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
