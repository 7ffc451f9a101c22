"""A tree in characters: a word on each line, and to the left a rail for each head."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from ..options import Options
from ..sentence import Sentence, Word
from .labels import described_confidences, main_tag, printable


def write(sentences: Iterable[Sentence], options: Options) -> Iterator[str]:
    for sentence in sentences:
        words = sentence.words
        columns = [
            _padded([printable(word.form) for word in words]),
            _padded([printable(main_tag(word)) for word in words]),
            _padded([printable(word.deprel) for word in words]),
            [described_confidences(word) for word in words],
        ]
        rows = zip(_rails(words), *columns, strict=True)
        lines = (f"{rails} {'  '.join(cells)}".rstrip() for rails, *cells in rows)
        language = f"  [{code}]" if (code := sentence.comment("language")) else ""
        yield "\n".join([printable(sentence.text() + language), *lines, "\n"])


def _padded(cells: Sequence[str]) -> list[str]:
    width = max(map(cell_len, cells))
    return [cell + " " * (width - cell_len(cell)) for cell in cells]


def _rails(words: Sequence[Word]) -> list[str]:
    dependents = defaultdict(list)
    for i, word in enumerate(words):
        dependents[word.head - 1 if word.head else None].append(i)
    from_the_top = dependents.pop(None, [])
    for head in from_the_top:
        from_the_top += dependents.get(head, ())
    # Each row is built outwards from its word. An arrow ends at the dependent's own rail.
    rows, own_widths = [""] * len(words), [0] * len(words)
    for head in filter(dependents.__contains__, reversed(from_the_top)):
        joined = {head, *dependents[head]}
        first, last = min(joined), max(joined)
        width = max(map(len, rows[first : last + 1])) + 1
        for i in range(first, last + 1):
            if i not in joined:
                rows[i] = rows[i].ljust(width) + "│"
                continue
            row = rows[i].ljust(width).replace(" ", "─").replace("│", "┼")
            if i != head:
                row = row[: own_widths[i]] + "►" + row[own_widths[i] + 1 :]
            rows[i] = row + ("╭" if i == first else "╰" if i == last else "├")
        own_widths[head] = width + 1
    width = max(map(len, rows))
    return [row[::-1].rjust(width) for row in rows]
