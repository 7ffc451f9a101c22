"""Which line breaks end a sentence: those of lists and headings, and not those of a hard wrap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .running_text import BULLETS, DASHES, NOTHING, RunningText

# In characters. Nobody wraps lines wider, or writes a longer heading.
_WIDEST_WRAP, _LONGEST_HEADING = 140, 70
# Shorter lines are often of one length by chance.
_NARROWEST_WRAP = 40
# Proportional type and careless hands leave a wrapped line this much shorter than the longest.
_RAGGED = 0.75
# The network doesn't see line breaks. Below these log odds, it is too sure that a sentence goes on.
_LEAST_ODDS, _LEAST_ODDS_OF_OPENER = -7.0, -11.0
_LEAST_ODDS_AFTER_WIDEST = -3.0


class Paragraph:
    """`bounds` has the first word of each line, and the end."""

    def __init__(self, text: RunningText, bounds: Sequence[int]) -> None:
        self._text, self._starts = text, bounds[:-1]
        self._widths = [self._width(start, end) for start, end in pairwise(bounds)]
        self._widest = max(self._widths)
        markers = (text.list_marker(start)[0] for start in self._starts)
        self._markers = ["-" if marker in DASHES else marker for marker in markers]
        self._marker_counts = Counter(self._markers)
        self._is_wrapped = self._widest <= _WIDEST_WRAP and any(
            not marker
            and (text.forms[start].islower() or text.forms[start - 1] in text.usage.linking_words)
            for start, marker in zip(self._starts[1:], self._markers[1:], strict=True)
        )

    def sentence_starts(self) -> Iterator[int]:
        """The first words of the lines that open a sentence by their layout."""
        text = self._text
        # For each kind of marker that has opened an item: the latest item's first word.
        lists, stands_alone = {self._markers[0]: text.forms[self._starts[0]]}, True
        for line, i in enumerate(self._starts[1:], 1):
            last = text.forms[text.last_word(i)]
            is_closed = last[-1] in ".!?:" and last not in text.usage.leading_abbreviations
            opens = bool(self._markers[line]) and self._is_item(line, is_closed, lists)
            if opens:
                lists[self._markers[line]] = text.forms[i]
            elif self._may_end_line(last) and self._is_capital(i):
                opens = self._follows_heading(line, stands_alone)
            stands_alone = opens or is_closed
            if opens:
                yield i

    def _is_item(self, line: int, after_closed: bool, lists: dict[str, str]) -> bool:
        marker, form = self._markers[line], self._text.forms[self._starts[line]]
        is_one_of_several = self._marker_counts[marker] > 1
        if marker == "a." and not is_one_of_several:
            # An initial.
            return False
        if marker in BULLETS or after_closed or (marker == "-" and self._follows_short(line)):
            return True
        if marker in lists:
            # A wrap can also put "3. Mai" first.
            number, latest = form.rstrip("."), lists[marker].rstrip(".")
            is_counted = number.isdecimal() and latest.isdecimal()
            return not is_counted or int(number) - int(latest) == 1 or self._follows_short(line)
        starts_count = form.rstrip(".") in ("1", "a", "A", "i", "(")
        return is_one_of_several and (
            self._follows_short(line) or starts_count or (line == 1 and not self._is_wrapped)
        )

    def _follows_heading(self, line: int, stands_alone: bool) -> bool:
        """Whether the line before, which has no final mark, is a heading, an item or the like."""
        text, i, width = self._text, self._starts[line], self._widths[line - 1]
        is_item = self._markers[line - 1] and stands_alone and not self._is_wrapped
        if self._follows_short(line) or is_item:
            return True
        if width > _WIDEST_WRAP:
            return not text.forms[i][0].isdigit()
        if self._is_wrapped:
            return False
        if text.is_opener(text.first_word(i)):
            return text.odds[i] > _LEAST_ODDS_OF_OPENER
        # A heading is seldom longer than its text, and a wrapped line often is.
        is_full = width >= _NARROWEST_WRAP and self._width_with_next_word(line) > self._widest
        least = _LEAST_ODDS_AFTER_WIDEST if is_full or width == self._widest else _LEAST_ODDS
        return stands_alone and width <= _LONGEST_HEADING and text.odds[i] > least

    def _follows_short(self, line: int) -> bool:
        """Whether wrapping would have left its first word on the line before."""
        return self._width_with_next_word(line) < _RAGGED * self._widest

    def _width_with_next_word(self, line: int) -> int:
        """Of the line before, if it had this one's first word too."""
        start = end = self._starts[line]
        while end == start or self._text.gaps[end] == NOTHING:
            end += 1
        return self._widths[line - 1] + 1 + self._width(start, end)

    def _may_end_line(self, last: str) -> bool:
        usage = self._text.usage
        # "Appendix A" has no article.
        is_linking = (last.lower() if len(last) > 1 else last) in usage.linking_words
        return not is_linking and last[-1] not in ",;.!?-–—/&("

    def _is_capital(self, i: int) -> bool:
        first = self._text.forms[self._text.first_word(i)][0]
        return first.isalnum() and not first.islower()

    def _width(self, start: int, end: int) -> int:
        return sum(map(len, self._text.forms[start:end])) + sum(self._text.gaps[start + 1 : end])
