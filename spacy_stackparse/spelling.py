"""The plain spelling under which the networks and dictionaries know a word."""

import unicodedata

_PLAIN_PUNCTUATION = str.maketrans("‘’‚“”„", "'''\"\"\"")


def normalise(form: str) -> str:
    """Curly quotes, ligatures and styled letters read as the plain ones that treebanks have."""
    if form.isascii():
        return form
    return unicodedata.normalize("NFKC", form).translate(_PLAIN_PUNCTUATION)
