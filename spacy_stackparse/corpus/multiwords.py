"""From UD's words to the tokens of the text as it is written.

A multi-word token whose letters divide into its words gives a token for each, as "dá|me|lo" does.
Any other is fused, like "zum", and stays one token.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from unicodedata import combining, normalize

from spacy.language import Language

from ..doc.words import MAIN, Part, Parts
from .sentence import BLANK, ENTS, Multiword, Sentence, Word

# Whether a multi-word token's words are to be the tokens, even if that changes the text.
SpellsOut = Callable[[Sentence, Multiword], bool]

# Tagsets that have a tag of their own for a contraction.
_FUSED_TAGS = {"APPR+ART": "APPRART"}
_JOINERS = "-\u2010\u2011\u200c"
_SHORTEST_HOST = 3


def spelling_of(nlp: Language) -> SpellsOut | None:
    """The pipelines of earlier releases could have all words as tokens."""
    return (lambda *_: True) if getattr(nlp.tokenizer, "rewrites", False) else None


def divide(form: str, words: Sequence[str]) -> list[str] | None:
    """The letters of each word, or None if the form is fused. A hyphen goes with what follows.

    One word, the host, may be spelled a little differently.
    """
    if "".join(words) == form:
        return list(words)
    for host, word in enumerate(words):
        clitics = [re.escape(other).replace("'", "['’]") for other in words]
        clitics[host] = f".*?[^{_JOINERS}]"
        pattern = "".join(f"([{_JOINERS}]?{clitic})" for clitic in clitics)
        if match := re.fullmatch(pattern, form, re.IGNORECASE):
            is_set_off = any(piece[0] in _JOINERS for piece in match.groups())
            if _is_host(_bare(match[host + 1]), _bare(word), is_set_off):
                return list(match.groups())
    return None


def _bare(text: str) -> str:
    letters = normalize("NFD", text.lower().replace("’", "'").lstrip(_JOINERS))
    return "".join(letter for letter in letters if not combining(letter))


def _is_host(written: str, word: str, is_set_off: bool) -> bool:
    """Like "vámo" of "vámonos", but not "dal" of "dalla" or "ste" of "deste"."""
    if written == word or is_set_off:
        return written[:1] == word[:1]
    # In scripts without capitals, as in Arabic, a clitic can swallow its host's first letter.
    starts_alike = written[:1] == word[:1] or word == word.upper()
    fits = starts_alike and _SHORTEST_HOST <= len(written) <= len(word)
    return fits and SequenceMatcher(None, written, word).ratio() > 0.6


def as_tokens(
    sentence: Sentence, spells_out: SpellsOut | None = None, joins_tags: bool = True
) -> tuple[Sentence, dict[int, Parts]]:
    """A sentence with a word for each token, and what it takes to get its words back.

    Unless it `joins_tags`, a fused form has the extra tags of its main word, so they stay as given.
    """
    words, fused = sentence.words, {}
    pieces: dict[int, str] = {}
    for token in sentence.multiwords:
        forms = [word.form for word in words[token.start : token.end]]
        if "".join(forms) != token.form and not (spells_out and spells_out(sentence, token)):
            if divided := divide(token.form, forms):
                pieces.update(enumerate(divided, token.start))
            else:
                fused[token.start] = token
    if not (fused or pieces):
        return sentence, {}
    tokens: list[Word] = []
    mains: list[int] = []
    places: list[tuple[int, int]] = []  # of each word: its token, and its number in that
    while (start := len(places)) < len(words):
        if whole := fused.get(start):
            mains.append(_main_word(sentence, whole))
            places += [(len(tokens), i) for i in range(whole.end - start)]
            tokens.append(_joined(whole, words[start : whole.end], words[mains[-1]], joins_tags))
        else:
            mains.append(start)
            places.append((len(tokens), 0))
            tokens.append(replace(words[start], form=pieces.get(start, words[start].form)))
    parts: dict[int, list[Part]] = {}
    for i, (word, (at, _)) in enumerate(zip(words, places, strict=True)):
        head, head_word = places[word.head - 1] if word.head else (at, MAIN)
        head_word = MAIN if word.head == mains[head] + 1 else head_word
        is_fused = i - places[i][1] in fused
        if is_fused or head_word != MAIN or word.form != tokens[at].form:
            cells = (word.lemma, word.upos, word.xpos, word.feats, word.deprel)
            known = ["" if cell == BLANK or not is_fused else cell for cell in cells]
            part = Part._make((word.form, *known, head - at, head_word, i == mains[at]))
            parts.setdefault(at, []).append(part)
    for token_word in tokens:
        # The enhanced graph refers to the words' numbers.
        token_word.head = token_word.head and places[token_word.head - 1][0] + 1
        token_word.deps = BLANK
    ranges = [
        replace(token, start=places[token.start][0], end=places[token.end - 1][0] + 1)
        for token in sentence.multiwords
        if token.start not in fused
    ]
    lines = [sentence.lines[main] for main in mains] if sentence.lines else ()
    joined = replace(sentence, words=tokens, multiwords=ranges, empty_nodes=[], lines=lines)
    return joined, dict(parts)


def _main_word(sentence: Sentence, token: Multiword) -> int:
    """The one nearest the root. In "lors du" it is "de", so that "du" is tagged as elsewhere."""
    depths = {i: _depth(sentence, sentence.words[i]) for i in range(token.start, token.end)}
    first = sentence.words[token.start]
    if first.deprel == "fixed" and (first.head or 0) <= token.start:
        depths[token.start] -= 1
    return min(depths, key=depths.__getitem__)


def _joined(token: Multiword, words: Sequence[Word], main: Word, joins_tags: bool) -> Word:
    """It has the head, relation, lemma and UPOS of the main word, and the features of all."""
    features = {
        item.partition("=")[0]: item
        for word in (*words, main)
        for item in word.feats.split("|")
        if item != BLANK
    }
    joined = replace(
        main,
        form=token.form,
        xpos=_joined_tag(words, "xpos") or BLANK,
        feats="|".join(sorted(features.values(), key=str.lower)) or BLANK,
        misc=token.misc,
    )
    for tagset, tag in main.extra_tags().items():
        joined.set_tag(tagset, (joins_tags and _joined_tag(words, tagset)) or tag)
    joined.set_tag(ENTS, next((tag for word in words if (tag := word.get(ENTS)) != "O"), "O"))
    return joined


def _joined_tag(words: Sequence[Word], tagset: str) -> str | None:
    tags = [word.get(tagset) for word in words]
    return None if BLANK in tags else _FUSED_TAGS.get(joined := "+".join(tags), joined)


def _depth(sentence: Sentence, word: Word) -> int:
    depth = 0
    while word.head:
        word, depth = sentence.words[word.head - 1], depth + 1
    return depth
