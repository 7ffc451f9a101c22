"""Rules around the splitter's network, for the punctuation that treebanks have too little of."""

import re
from collections.abc import Collection, Iterator, Sequence

from .lines import Paragraph
from .running_text import BLANK_LINE, CLOSING_BRACKETS, NOTHING, QUOTES, RunningText

_NEVER_FIRST = frozenset(",;.!?")
_WIDE = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
_WIDE_BRACKETS = dict(zip("「『《〈【(", "」』》〉】)", strict=True))
# After a name such as けいおん! or a quotation, the sentence goes on.
_PARTICLES = frozenset("と って の は を が に で も や など 的".split())
# In words.
_LONGEST_TITLE = 30
# As in "p.Arg117" and "c.Jones".
_PREFIX = re.compile(r"[a-z]\.")
# An English sentence that starts so still lacks its subject.
_FRONTED = re.compile("(?i)at|by|in|on|from|after|before|around|about|until|since|when|while|if")


def may_end_sentence(form: str) -> bool:
    """Whether the rules should look at the next word, whatever the network says."""
    return form[-1] in ".!?。" or form in QUOTES or form in CLOSING_BRACKETS


def sentence_starts(
    text: RunningText, candidates: Collection[int], line_starts: Sequence[int]
) -> Iterator[int]:
    """Candidates include the words with odds above 0 and the `line_starts`, less the end."""
    by_layout, first = set(), 0
    for n, i in enumerate(line_starts):
        if text.gaps[i] == BLANK_LINE:
            by_layout.add(i)
            if n - first > 1:
                by_layout.update(Paragraph(text, line_starts[first : n + 1]).sentence_starts())
            first = n
    start = 0
    for i in candidates:
        opens = True if i in by_layout else _by_punctuation(text, start, i)
        if opens or (opens is None and text.odds[i] > 0):
            start = i
            yield i


def _by_punctuation(text: RunningText, start: int, i: int) -> bool | None:
    """Whether the sentence that opened at `start` ends before `i`; None where that isn't plain."""
    forms = text.forms
    if text.closes_quote(i) or text.opens_quote(i - 1) or text.is_footnote(i):
        return False
    if text.gaps[i] == NOTHING:
        is_inner_quote = forms[i] in QUOTES and not text.ahead(i + 1)[0].isalnum()
        if forms[i] in _NEVER_FIRST or is_inner_quote or _PREFIX.fullmatch(forms[i - 1]):
            return False
        return _unspaced(text, start, i)
    if i - start <= 3 and text.list_marker(start)[1] == i:
        return False
    if forms[i - 1].isalpha() and forms[i].isdigit() and text.ahead(i + 1) == ".":
        return False
    last, first = text.last_word(i), text.first_word(i)
    mark, is_quoted = forms[last], last < i - 1
    is_attached = mark == "." and text.gaps[last] == NOTHING and not is_quoted
    # Some treebanks set off an abbreviation's period.
    if (
        is_attached
        and not text.usage.openers
        and forms[last - 1] + mark in text.usage.abbreviations
    ):
        return _after_listed(text, start, last - 1, forms[last - 1] + mark, forms[first])
    if not mark.strip(".!?"):
        if forms[first][0].islower():
            # '"Why?" she asked.'
            is_cased = not forms[text.first_word(start)][0].islower()
            return False if is_quoted and (is_cased or mark[-1] != ".") else None
        if is_quoted and mark[-1] != "." and _names_speaker(text, i):
            return False
        if mark == "." or (mark[-1] != "." and forms[i - 1] not in CLOSING_BRACKETS):
            return _after_mark(text, start, i, first)
    elif mark[-1] == "." and mark[-2].isalnum():
        return _after_abbreviation(text, start, last, first)
    return None


def _unspaced(text: RunningText, start: int, i: int) -> bool | None:
    """In Chinese and Japanese a mark ends the sentence, unless it is quoted or in a title."""
    forms = text.forms
    if forms[i] in _WIDE_BRACKETS.values() or forms[i - 1] == "》":
        return False
    if forms[i - 1] in _WIDE_BRACKETS.values() and forms[i] in _PARTICLES:
        return False
    if forms[i - 1].strip("。!?") or not _WIDE.match(forms[i]):
        return None
    before = forms[max(start, i - _LONGEST_TITLE) : i]
    for opening, closing in _WIDE_BRACKETS.items():
        if before.count(opening) > before.count(closing):
            return False if opening == "《" else None
    is_plain = forms[i - 1] == "。" or (forms[i] not in _PARTICLES and _WIDE.match(forms[i - 2]))
    return True if is_plain and not before.count('"') % 2 else None


def _after_listed(text: RunningText, start: int, i: int, form: str, word: str) -> bool | None:
    """Whether `word` opens a sentence after the abbreviation at `i`, by spaCy's stop words."""
    usage = text.usage
    # After a number it may be a unit, as in "1957 г.".
    is_unit = i > start and text.forms[i - 1].isdigit() and form.islower()
    if form in usage.leading_abbreviations and not is_unit:
        return False
    if not word[0].isupper():
        return None if text.forms[start][0].islower() or not word[0].isalnum() else False
    if word.lower() in usage.stop_words and len(word) > 1:
        return True if form in usage.abbreviations else None
    is_initial = len(form) == 2 and form.isupper() and form[0] not in "IVX"
    return False if is_initial or form.lower() in usage.before_names else None


def _names_speaker(text: RunningText, i: int) -> bool:
    """As in '"Stop!" Ann Lee shouted.'"""
    for form in map(text.ahead, range(i, i + 4)) if not text.is_opener(i) else ():
        if not form[0].isupper():
            return form in text.usage.speech_verbs
    return False


def _after_mark(text: RunningText, start: int, i: int, first: int) -> bool | None:
    is_speech = text.forms[i] in QUOTES and first > i and text.forms[first][0].isupper()
    if is_speech or text.is_opener(first):
        return True
    # "on Route 9. Trucks", where the network would expect an item of a list.
    before = text.forms[max(start, i - 3) : i]
    if text.usage.openers and before[-1] == "." and text.forms[i][0].isupper():
        is_number = len(before) == 3 and before[0].isalpha() and before[1].isdigit()
        if text.forms[i] == "I" or (is_number and not text.usage.before_ordinals):
            return True
    # "He said no. 20 minutes later", where it would expect a number.
    if before[1:] == ["no", "."] and before[0] in text.usage.speech_verbs:
        return True
    kind, end = text.list_marker(i)
    return True if kind in ("1.", "1)") and text.is_opener(end) else None


def _after_abbreviation(text: RunningText, start: int, last: int, first: int) -> bool | None:
    forms, usage = text.forms, text.usage
    form, word = forms[last], forms[first]
    if not usage.openers:
        return _after_listed(text, start, last, form, word) if usage.abbreviations else None
    # German spaces "z. B." and "e. V."
    pair = forms[last - 1] + form if last > start else ""
    # "Elm Dr." and "the Dr." have no name to come.
    is_noun = form == "Dr." and last > start + 1 and not usage.before_ordinals
    if (
        is_noun
        and (forms[last - 1] == "the" or forms[last - 1].istitle())
        and text.is_opener(first)
    ):
        return True
    if (pair if pair in usage.abbreviations else form) in usage.leading_abbreviations:
        return False
    if text.is_opener(first):
        return True
    if word == "I":
        # "At 5 p.m. I left."
        return None if _FRONTED.fullmatch(forms[start]) else True
    if not word[0].isupper():
        return None if forms[start][0].islower() or not word[0].isalnum() else False
    is_ordinal = form[0].isdigit() and len(form) <= 4
    is_initial = len(form) == 2 and (last == start or forms[last - 1][0].isupper())
    return False if is_ordinal or (is_initial and not usage.before_ordinals) else None
