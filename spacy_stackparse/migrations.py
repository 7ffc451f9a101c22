"""The version of what we save, and all that is needed to open what earlier releases saved."""

from .errors import InputError

# Components, tokenizers and `.spacy` corpora all carry it. Format 1 is 0.1.0's, and 2 is 0.2.0's.
FORMAT_VERSION = 3


def check_format(what: str, version: int) -> None:
    if version > FORMAT_VERSION:
        raise InputError(
            f"{what} was saved in format {version}, and this release reads up to "
            f"{FORMAT_VERSION}. Upgrade spacy_stackparse."
        )
