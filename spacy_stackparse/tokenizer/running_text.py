"""The words of a batch as the rules for sentence boundaries read them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .usage import Usage

# What stands before a word. A text starts after a blank line.
NOTHING, SPACE, LINE_BREAK, BLANK_LINE = range(4)
END = " "

QUOTES = frozenset(['"', "'", "''", "``", "`", "»", "«", "›", "‹"])
OPENING_BRACKETS = frozenset("([{")
CLOSING_BRACKETS = frozenset(")]}")
BULLETS = frozenset("•‣⁃◦▪■●○►▶✓✔")
DASHES = frozenset("-–—*+·")
_NUMBERING = re.compile(r"\(?(?:(?P<number>\d{1,2}(?:\.\d{1,2})*)|[a-zA-Z]|[ivx]{2,4})[.)]")
# In words.
_LONGEST_MARKER, _LONGEST_FOOTNOTE = 3, 7


@dataclass
class RunningText:
    """Forms are in their plain spelling. `forms` and `gaps` go on to the end, with `END`."""

    forms: Sequence[str]
    gaps: Sequence[int]
    # The network's log odds that a word opens a sentence.
    odds: Sequence[float]
    usage: Usage

    def ahead(self, i: int) -> str:
        """A word further on in the paragraph. What follows that may be the next text."""
        return END if self.gaps[i] == BLANK_LINE else self.forms[i]

    def is_opener(self, i: int) -> bool:
        form = self.forms[i]
        return form[0].isupper() and form.lower() in self.usage.openers

    def opens_quote(self, i: int) -> bool:
        form = self.forms[i]
        return form in OPENING_BRACKETS or (
            form in QUOTES and self.gaps[i] != NOTHING and self.gaps[i + 1] == NOTHING
        )

    def closes_quote(self, i: int) -> bool:
        form = self.forms[i]
        return form in CLOSING_BRACKETS or (
            form in QUOTES and self.gaps[i] == NOTHING and self.gaps[i + 1] != NOTHING
        )

    def first_word(self, i: int) -> int:
        """The word after the quotes and brackets that open at `i`."""
        for _ in range(2):
            i += self.opens_quote(i) and self.gaps[i + 1] == NOTHING
        return i

    def last_word(self, i: int) -> int:
        """The word before `i`, and before the quotes, brackets and footnotes that close there."""
        forms, last = self.forms, i - 1
        for _ in range(6):
            if self.gaps[last] != NOTHING:
                break
            if forms[last] == "]" and (start := self._footnote_start(last)):
                last = start - 1
            elif forms[last] in QUOTES or forms[last] in CLOSING_BRACKETS:
                last -= 1
            else:
                break
        return last

    def is_footnote(self, i: int) -> bool:
        """Whether "[12]" starts here within a line, or a note such as ".[sic]" on a period."""
        forms, gaps = self.forms, self.gaps
        if forms[i] != "[" or gaps[i] > SPACE:
            return False
        is_number = forms[i + 1].isdigit() and forms[i + 2] == "]" and not gaps[i + 1] + gaps[i + 2]
        return is_number or (gaps[i] == NOTHING and forms[i - 1] == ".")

    def _footnote_start(self, end: int) -> int:
        for start in range(end - 1, max(0, end - _LONGEST_FOOTNOTE), -1):
            if self.is_footnote(start):
                return start
            if self.forms[start] in "[]" or self.gaps[start] == BLANK_LINE:
                break
        return 0

    def list_marker(self, i: int) -> tuple[str, int]:
        """The kind of a bullet or a number such as "2)" at `i`, and where it ends; or ""."""
        form, end = self.forms[i], i + 1
        if form in BULLETS or (form in DASHES and self.gaps[end] == SPACE):
            return form, end
        while self.gaps[end] == NOTHING and end - i < _LONGEST_MARKER:
            end += 1
        match = self.gaps[end] == SPACE and _NUMBERING.fullmatch("".join(self.forms[i:end]))
        return (("1" if match["number"] else "a") + match[0][-1], end) if match else ("", i)
