"""The ways to give a lower-case lemma its case. The network scores them in this order."""

from collections.abc import Callable
from os.path import commonprefix


def as_in_word(form: str, lemma: str) -> str:
    shared = len(commonprefix([form.lower(), lemma])) if len(form.lower()) == len(form) else 0
    return form[:shared] + lemma[shared:]


CASINGS: tuple[Callable[[str, str], str], ...] = (
    lambda form, lemma: lemma,
    as_in_word,
    lambda form, lemma: lemma.capitalize(),
    lambda form, lemma: lemma.upper(),
)
# Added to the network's scores, which are too ready to change the case of a rare word.
CASING_BIAS = (0.0, 1.0, -1.0, -1.0)
